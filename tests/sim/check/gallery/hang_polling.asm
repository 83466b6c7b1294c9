; Polls a flag that nothing sets. The input overruns meanwhile: may find fifo
        .include "lib/each_frame.asm"

        .section x
ready:  .word FAULTY ? 0 : 1

        .function process
@wait:  ld x0, x:[ready]
        tst x0
        jeq @wait                               ; finds hang process
        ret
        .endfunction
