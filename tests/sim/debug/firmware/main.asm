; Each frame, HEAR copies a block out of FIFO 0 and the CFX counts it. Tests name lines by number.
        .include "lib/registers.asm"
        .entry boot
        .vector IRQ_FIFO0, on_block
        .vector IRQ_HEAR0, on_copied

        .section shared
ring:   .space 2 * HOP, q23
block:  .zero HOP, q23
spare:  .zero HOP, q23
        .section x
count:  .word 0
        .section y
gains:  .q15 1.5, -0.25

        .chain fetch, interrupt=0
        copy input=fifo_read_view(0), output=block, count=HOP
        copy input=block, output=spare, count=HOP
        .endchain

        .section program
        .function boot
        mov r4, #gains + 1
        open_fifo 0, ring
        set_register FIFO0_THRESHOLD, HOP
        set_register IOC_BLOCK, HOP
        set_register IRQ_ENABLE, (1 << IRQ_FIFO0) | (1 << IRQ_HEAR0)
        set_register IOC_ENABLE, IOC_INPUT0
        ei
@idle:  sleep
        jmp @idle
        .endfunction

        .function on_block
        set_register HEAR_LAUNCH, fetch
        reti
        .endfunction

        .function on_copied
        set_register FIFO0_CONSUME, HOP
        call tally
        mov y0, #q(0.5)
        .frame_done
        reti
        .endfunction

        .function tally
        ld r1, x:[count]
        cmp r1, #FAULT_FRAME
        jeq @wrong
        adda r1, #1
        st x:[count], r1
        ret
@wrong: reti
        .endfunction
