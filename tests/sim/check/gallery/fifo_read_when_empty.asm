; Reads one sample more than the frame has.
        .include "lib/input.asm"

        .function start
        start_input input
@frame: await_frame
        loop #FAULTY ? HOP + 1 : HOP, @read
        ld x0, x:[FIFO0_DATA]                   ; finds fifo input
@read:  .frame_done
        jmp @frame
        .endfunction
