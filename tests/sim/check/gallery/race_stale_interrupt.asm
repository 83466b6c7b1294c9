; Never clears the line of HEAR, so from the second frame on it proves nothing.
        .include "lib/input.asm"

        .section shared
frame:  .zero HOP, q23
half:   .space HOP, q23
        .chain halve, interrupt=0
        scale input=frame, output=half, count=HOP, factor=q(0.5)
        .endchain

        .function start
        start_input input
        set_register IRQ_ENABLE, 1 << IRQ_HEAR0
@frame: ld x0, x:[FIFO0_LEVEL]
        cmp x0, #HOP
        jlt @frame
        set_register FIFO0_CONSUME, HOP
        .if !FAULTY
        set_register IRQ_PENDING, 1 << IRQ_HEAR0
        .endif
        set_register HEAR_LAUNCH, halve
        loop #200, @later
        nop
@later: sleep
        ld x0, x:[half]                         ; finds race half
        st x:[result], x0
        .frame_done
        jmp @frame
        .endfunction
