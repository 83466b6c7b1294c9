; Clears a chain's input while the chain may still be reading it.
        .include "lib/each_frame.asm"

        .section shared
half:   .space HOP, q23
        .chain halve, interrupt=0
        scale input=frame, output=half, count=HOP, factor=q(0.5)
        .endchain

        .function process
        set_register HEAR_LAUNCH, halve
        .if FAULTY
        st x:[frame + 3], x0                    ; finds race frame
        .endif
@busy:  ld x0, x:[HEAR_BUSY]
        tst x0
        jne @busy
        st x:[frame + 3], x0
        ret
        .endfunction
