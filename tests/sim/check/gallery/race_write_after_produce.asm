; Hands a block to the output first, and fills it afterwards.
        .include "lib/input.asm"

        .section shared
output: .zero 4 * HOP, q23

        .function start
        open_fifo 4, output
        set_register FIFO4_PRODUCE, HOP
        start_input input
        set_register IOC_ENABLE, IOC_INPUT0 | IOC_OUTPUT
@frame: await_frame
        ld r0, x:[FIFO4_WRITE]
        .if FAULTY
        set_register FIFO4_PRODUCE, HOP
        .endif
        loop #HOP, @copied
        ld x0, x:[FIFO0_DATA]
        st x:[r0]+, x0                          ; finds race output
@copied:
        .if !FAULTY
        set_register FIFO4_PRODUCE, HOP
        .endif
        .frame_done
        jmp @frame
        .endfunction
