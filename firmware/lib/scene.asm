; The scene classifier, for any firmware with a model of kind `scene`. The includer defines
;   SCENE_FIFO        a FIFO of 16 kHz audio
;   CHAIN_INTERRUPT   the HEAR interrupt, 0 to 3, that these chains raise
;   run_chain CHAIN   a macro that launches a chain and waits for its end. It may use any register
; and calls scene_frame whenever the FIFO holds 512 samples. lib/frames.asm has the last two.
        .include "lib/math.asm"
        .include "lib/network.asm"
        .include "lib/scene_levels.asm"
        .include "lib/scene_features.asm"
        .assert NETWORK_INPUTS == SCENE_FEATURES

SCENE_CLASSES = NETWORK_OUTPUTS - 1             ; the last output is speech in noise
SCENE_SILENT_LEVEL = 4                          ; log2, in every band: white noise at -87 dBFS
SCENE_EVIDENCE = 4                              ; the limit on logits, so that switching stays quick

        .section x
scene_class:                                    ; an index into the model's labels, or negative
        .word UNDECIDED
scene_speech_in_noise:                          ; 0 or 1
        .word 0
scene_scores:
        .zero NETWORK_OUTPUTS, q16
scene_patience:                                 ; silent frames that it takes to end this sound
        .word 0

; scene_smooth: moves the score at r1 toward the logit at r0, less a3, by the share y0.
; The logit is held between y1 and x1. Both pointers move on, and the score is left in a1.
; Uses: x0, a0
        .macro scene_smooth
        ld a0, x:[r0]+
        sub a0, a3 || ld a1, x:[r1]
        min a0, a0, x1
        max a0, a0, y1
        sub a0, a1
        mov x0, a0
        mac a1, x0, y0
        st x:[r1]+, a1
        .endmacro

; scene_decide: runs the network, smooths its logits, and takes the best class.
; In:   scene_features, Q16
; Out:  scene_scores, Q16; scene_class, scene_speech_in_noise
; Uses: all data registers, a0, a1, a3, r0 to r2, r4, n1, n2
        .function scene_decide, network
        mov r2, #scene_features
        call network
        find_largest network_outputs, SCENE_CLASSES
        mov r0, #network_outputs
        mov r1, #scene_scores
        mov x1, #q(SCENE_EVIDENCE, 16)
        mov y1, #q(-SCENE_EVIDENCE, 16)
        mov y0, #SCENE_GAIN
        loop #SCENE_CLASSES, @classes_done
        scene_smooth
@classes_done:
        clr a3
        scene_smooth
        rnd a1, a1
        max a1, a1, #0
        min a1, a1, #1
        st x:[scene_speech_in_noise], a1
        find_largest scene_scores, SCENE_CLASSES
        st x:[scene_class], n1
        ret
        .endfunction

; scene_frame: takes 512 samples out of SCENE_FIFO. It sleeps while HEAR works.
; Out:  scene_class, scene_speech_in_noise
; Uses: all data registers and accumulators, r0 to r5, n0 to n2
        .function scene_frame, scene_control
        run_chain scene_spectrum
        mov x0, #SCENE_FRAME
        st x:[FIFO{SCENE_FIFO}_CONSUME], x0
        run_chain scene_magnitudes
        run_chain scene_logarithms
        find_largest scene_levels, SCENE_BANDS
        ld a2, x:[scene_patience]
        cmp a3, #q(SCENE_SILENT_LEVEL, SCENE_LEVEL_BITS)
        jlt @silent
        tst a2 || mov x0, #SCENE_WINDOW_FRAMES
        st x:[scene_patience], x0
        jne @heard
        call scene_new_sound
@heard: mov r3, #scene_sums
        call scene_modulation
        call scene_rhythm
        call scene_tonality
        ld a0, x:[scene_phase]
        and a0, a0, #SCENE_BLOCK_FRAMES - 1
        tst a0
        jne @advance
        call scene_close_block
        call scene_decide
@advance:
        ld a0, x:[scene_phase]
        add a0, #1
        and a0, a0, #SCENE_WINDOW_FRAMES - 1
        st x:[scene_phase], a0
        ret

        ; A pause shorter than the window is passed over, since gated speech is still speech.
@silent:
        add a2, #-1
        max a2, a2, #0
        st x:[scene_patience], a2
        tst a2 || mov x1, #SILENT
        jgt @end
        st x:[scene_class], x1
        st x:[scene_speech_in_noise], a2
        clear_words scene_scores
@end:   ret
        .endfunction
