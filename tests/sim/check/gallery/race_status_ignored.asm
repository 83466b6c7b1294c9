; Reads HEAR_BUSY, and takes no decision on it until too late.
        .include "lib/each_frame.asm"

        .section shared
half:   .space HOP, q23
        .chain halve, interrupt=0
        scale input=frame, output=half, count=HOP, factor=q(0.5)
        .endchain

        .function process
        set_register HEAR_LAUNCH, halve
        loop #200, @later
        nop
@later:
@busy:  ld x0, x:[HEAR_BUSY]
        .if !FAULTY
        tst x0
        jne @busy
        .endif
        ld y0, x:[half]                         ; finds race half
        st x:[result], y0
        tst x0
        jne @busy
        ret
        .endfunction
