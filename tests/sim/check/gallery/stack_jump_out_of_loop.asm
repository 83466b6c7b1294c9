; Leaves a hardware loop by a jump, again and again.
        .include "lib/each_frame.asm"

        .function process
        mov n0, #12
@again: loop #4, @end                           ; finds stack process
        .if FAULTY
        jmp @out
        .else
        break
        .endif
@end:   nop
@out:   adda n0, #-1
        cmp n0, #0
        jne @again
        ret
        .endfunction
