; The main loop of ann, wann and dhmm. The includer defines
;   WINDOW     how many blocks its classifier sees
;   classify   a function from `window` to `decision`; it may use any register
;   SCORES, SCORE_BITS, CLASSES   where that leaves a score for each class, and their format
        .entry start

INPUT_FIFO = 0
        .include "lib/kates.asm"
        .assert FRAME == KATES_FRAME && HOP == KATES_FRAME // 2

        .section shared
audio:  .space FRAME + 8 * HOP, q23             ; room for the latency that firmware.yaml allows

        .section x
window: .space WINDOW * KATES_FEATURES, q16     ; the oldest block first
decision:
        .word UNDECIDED
place:  .word 0                                 ; of the next frame in its block

; start: each frame adds to its block. The last of a block also closes it, and decides.
        .function start, control
        start_input audio
@frame: await_frame
        ld n3, x:[place]
        cmp n3, #KATES_SPECTRA
        jeq @between_blocks
        call kates_add_frame
        set_register FIFO{INPUT_FIFO}_CONSUME, HOP
        adda n3, #1
        st x:[place], n3
        cmp n3, #KATES_SPECTRA
        jne @done
        call kates_close_block
        call slide_window
        call classify
@done:  .probe features, kates_features
        .probe scores, SCORES, CLASSES, SCORE_BITS
        .decision decision
        .frame_done
        jmp @frame

@between_blocks:                                ; this frame lies half in each
        set_register FIFO{INPUT_FIFO}_CONSUME, HOP
        mov n3, #0
        st x:[place], n3
        jmp @done
        .endfunction

; slide_window: moves the new features in. The first block fills the whole window.
; Uses: x0, r0, r1, n0
        .function slide_window, control
        mov n0, #1
        ld x0, x:[decision]
        cmp x0, #UNDECIDED
        jeq @first
        copy_words window, window + KATES_FEATURES, (WINDOW - 1) * KATES_FEATURES
        jmp @append
@first: mov r1, #window
        mov n0, #WINDOW
@append:
        .bound WINDOW
        loop n0, @end
        mov r0, #kates_features
        loop #KATES_FEATURES, @end
        ld x0, x:[r0]+
        st x:[r1]+, x0
@end:   ret
        .endfunction
