; Says of each frame what the scene classifier says of silence: that there is no speech in noise.
; From the frame FROM on it says VALUE instead, SAMPLES times a frame.
        .entry start

INPUT_FIFO = 0
        .include "lib/frames.asm"

        .section shared
audio:  .space 2 * FRAME, q23

        .section x
verdict:
        .word 0

        .function start
        start_input audio
        mov n1, #0                              ; the frame
@frame: await_frame
        cmp n1, #FROM
        jlt @sound
        mov x0, #VALUE
        st x:[verdict], x0
        mov n0, #SAMPLES
        cmp n0, #0
        jeq @done
        jmp @say
@sound: mov n0, #1
@say:   .probe speech_in_noise, verdict
        adda n0, #-1
        cmp n0, #0
        jne @say
@done:  set_register FIFO0_CONSUME, HOP
        adda n1, #1
        .frame_done
        jmp @frame
        .endfunction
