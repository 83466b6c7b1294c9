; Launches a buffer in place of a chain.
        .include "lib/each_frame.asm"

        .section shared
half:   .space HOP, q23
        .chain halve, interrupt=0
        scale input=frame, output=half, count=HOP, factor=q(0.5)
        .endchain
blank:  .word -1

        .function process
        mov x0, #FAULTY ? blank : halve
        st x:[HEAR_LAUNCH], x0                  ; finds illegal process
@busy:  ld x0, x:[HEAR_BUSY]
        tst x0
        jne @busy
        ret
        .endfunction
