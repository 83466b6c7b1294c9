; The scene classifier by itself.
        .entry start

INPUT_FIFO = 0
SCENE_FIFO = INPUT_FIFO
        .include "lib/frames.asm"
        .include "lib/scene.asm"
        .assert FRAME == SCENE_FRAME && HOP == SCENE_FRAME

        .section shared
audio:  .space 2 * FRAME, q23

; start: classifies frame after frame, and sleeps in between.
        .function start, scene_control
        start_input audio
@frame: await_frame
        call scene_frame
        .probe features, scene_features
        .probe scores, scene_scores
        .probe speech_in_noise, scene_speech_in_noise
        .decision scene_class
        .decision scene_speech_in_noise, speech_in_noise
        .frame_done
        jmp @frame
        .endfunction
