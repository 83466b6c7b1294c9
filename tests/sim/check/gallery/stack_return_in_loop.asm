; Returns from inside a hardware loop.
        .include "lib/each_frame.asm"

        .function process
        loop #4, @end
        .if FAULTY
        ret                                     ; finds stack process
        .else
        break
        .endif
@end:
        ret
        .endfunction
