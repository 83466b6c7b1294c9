; A branch with no comparison before it.
        .include "lib/input.asm"

        .function start
        mov x0, #1
        .if !FAULTY
        tst x0
        .endif
        jlt @end                                ; finds uninitialised cc
        st x:[result], x0
@end:   halt
        .endfunction
