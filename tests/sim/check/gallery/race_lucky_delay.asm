; Waits by counting. The count happens to be long enough, so every result is right.
        .include "lib/each_frame.asm"

        .section shared
half:   .space HOP, q23
        .chain halve, interrupt=0
        scale input=frame, output=half, count=HOP, factor=q(0.5)
        .endchain

        .function process
        .if FAULTY
        set_register HEAR_LAUNCH, halve
        loop #200, @later
        nop
@later:
        .else
        run_chain halve
        .endif
        ld x0, x:[half]                         ; finds race half
        st x:[result], x0
@busy:  ld x0, x:[HEAR_BUSY]
        tst x0
        jne @busy
        ret
        .endfunction
