; The handler always runs in time, but the main program never looks at its flag.
        .include "lib/input.asm"

        .vector IRQ_HEAR0, on_chain

        .section x
done:   .word 0
        .section shared
frame:  .zero HOP, q23
half:   .space HOP, q23
        .chain halve, interrupt=0
        scale input=frame, output=half, count=HOP, factor=q(0.5)
        .endchain

        .function on_chain
        mov y1, #1
        st x:[done], y1
        reti
        .endfunction

        .function start
        start_input input
        set_register IRQ_ENABLE, 1 << IRQ_HEAR0
        ei
@frame: ld x0, x:[FIFO0_LEVEL]
        cmp x0, #HOP
        jlt @frame
        set_register FIFO0_CONSUME, HOP
        set_register done, 0
        set_register HEAR_LAUNCH, halve
        loop #200, @later
        nop
@later:
        .if !FAULTY
@wait:  ld x0, x:[done]
        tst x0
        jeq @wait
        .endif
        ld x0, x:[half]                         ; finds race half
        st x:[result], x0
        .frame_done
        jmp @frame
        .endfunction
