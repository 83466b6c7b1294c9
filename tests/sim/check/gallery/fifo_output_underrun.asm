; Gives the output one sample too few in each frame.
        .include "lib/input.asm"

        .section shared
output: .zero 4 * HOP, q23

        .function start
        open_fifo 4, output
        set_register FIFO4_PRODUCE, HOP
        start_input input
        set_register IOC_ENABLE, IOC_INPUT0 | IOC_OUTPUT
@frame: await_frame
        set_register FIFO0_CONSUME, HOP
        mov x0, #FAULTY ? HOP - 1 : HOP
        st x:[FIFO4_PRODUCE], x0                ; finds fifo output
        .frame_done
        jmp @frame
        .endfunction
