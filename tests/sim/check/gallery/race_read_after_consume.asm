; Reads a sample after giving its word back to the IOC.
        .include "lib/input.asm"

        .function start
        start_input input
@frame: await_frame
        ld r0, x:[FIFO0_READ]
        .if FAULTY
        set_register FIFO0_CONSUME, HOP
        .endif
        ld y0, x:[r0]                           ; finds race input
        st x:[result], y0
        .if !FAULTY
        set_register FIFO0_CONSUME, HOP
        .endif
        .frame_done
        jmp @frame
        .endfunction
