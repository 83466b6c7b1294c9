; Takes audio from the input, through `process`, to the output, a block of HOP samples at a time.

        .include "lib/registers.asm"
        .entry boot
        .vector IRQ_FIFO0, on_block

        .section shared                         ; FIFOs keep their rings here
input_ring:
        .space 2 * HOP, q23
output_ring:
        .zero 2 * HOP, q23

        .section x
block:  .space HOP, q23

; process: scales a block.
; In:   block, Q23
; Out:  block, Q23
; Uses: x0, y0, a0, r1
        .function process
        mov r1, #block
        mov y0, #q(GAIN)
        loop #HOP, @done
        ld x0, x:[r1]
        mpy a0, x0, y0
        st x:[r1]+, a0
@done:  ret
        .endfunction

; on_block: the interrupt of FIFO 0. It saves no register, since the idle loop uses none.
        .function on_block, transfer
        mov r1, #block
        loop #HOP, @taken
        ld x0, x:[FIFO0_DATA]
        st x:[r1]+, x0
@taken: call process
        mov r1, #block
        loop #HOP, @given
        ld x0, x:[r1]+
        st x:[FIFO4_DATA], x0
@given: .probe output, block
        .frame_done
        reti
        .endfunction

        .function boot, control
        open_fifo 0, input_ring
        open_fifo 4, output_ring
        set_register FIFO0_THRESHOLD, HOP
        set_register FIFO4_PRODUCE, HOP         ; silence, to play while the first block is in work
        set_register IOC_BLOCK, HOP
        set_register IRQ_ENABLE, 1 << IRQ_FIFO0
        set_register IOC_ENABLE, IOC_INPUT0 | IOC_OUTPUT
        ei
@idle:  sleep
        jmp @idle
        .endfunction
