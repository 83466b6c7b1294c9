; Calls itself deeper than the call stack goes.
        .include "lib/each_frame.asm"

        .function process
        mov n0, #FAULTY ? 20 : 10
        call descend
        ret
        .endfunction

        .function descend
        adda n0, #-1
        cmp n0, #0
        jeq @end
        call descend                            ; finds stack descend
@end:   ret
        .endfunction
