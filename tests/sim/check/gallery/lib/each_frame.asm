; Calls `process` for each frame, whose samples are then in `frame`. Interrupts stay disabled.
        .include "input.asm"

        .section shared
frame:  .space HOP, q23

        .function start
        start_input input
@frame: await_frame
        mov r0, #frame
        loop #HOP, @copied
        ld x0, x:[FIFO0_DATA]
        st x:[r0]+, x0
@copied:
        call process
        .frame_done
        jmp @frame
        .endfunction
