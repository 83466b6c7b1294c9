; Sleeps until a line that its chain does not raise. The input overruns: may find fifo
        .include "lib/each_frame.asm"

        .section shared
half:   .space HOP, q23
        .chain halve, interrupt=0
        scale input=frame, output=half, count=HOP, factor=q(0.5)
        .endchain

        .function process
        set_register IRQ_ENABLE, 1 << (FAULTY ? IRQ_HEAR1 : IRQ_HEAR0)
        set_register HEAR_LAUNCH, halve
        sleep                                   ; finds hang process
        set_register IRQ_PENDING, 1 << IRQ_HEAR0
        set_register IRQ_ENABLE, WAKING_LINES
        ret
        .endfunction
