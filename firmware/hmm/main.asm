; The sound classifier of Dong, Hermann, Cornu and Chau (2007).
;
; All work is done in interrupt handlers, which do not nest. The loop that they interrupt only
; sleeps, so they have no registers to save.

AUDIO_FIFO = 0                                  ; the handlers name its registers, as FIFO0_...
HISTORY_FIFO = 1
SPECTRUM_INTERRUPT = 0
CEPSTRUM_INTERRUPT = 1
USE_HEAR = PLACEMENT != PLACEMENT_CFX_ONLY
MEL_ON_HEAR = PLACEMENT == PLACEMENT_MEL_ON_HEAR

AUDIO_WORDS = FRAME + FIFO_HOPS * HOP
; Every frame must end on a block, so a block is the greatest common divisor of FRAME and HOP.
        .repeat HOP, i
        .if FRAME % (i + 1) == 0 && HOP % (i + 1) == 0
        .set AUDIO_BLOCK = i + 1
        .endif
        .endrepeat

        .entry boot

        .section shared
audio:  .space AUDIO_WORDS, q23
        .section x
frames_to_go:                                   ; until the first feature vector is complete
        .word DELTA_WINDOW + 1
        .section program

        .include "lib/registers.asm"
        .include "lib/mfcc.asm"
        .include "viterbi.asm"

; classify_vector: classifies the feature vector, unless there is none yet.
; Uses: what classify does
        .macro classify_vector
        ld a0, x:[frames_to_go]
        tst a0
        jne @none
        call classify
@none:
        .endmacro

; next_vector: takes `cepstra` into the next feature vector.
; Uses: what fill_history and lifter_delta do
        .macro next_vector
        ld a0, x:[frames_to_go]
        tst a0
        jeq @steady
        add a0, #-1
        st x:[frames_to_go], a0
        .if DELTA_WINDOW > 0
        cmp a0, #DELTA_WINDOW
        jne @steady
        call fill_history
        .endif
@steady:
        call lifter_delta
        .endmacro

; mark_frame: the marks that end a frame's work.
        .macro mark_frame
        .probe log_mel, log_mel
        .probe cepstra, cepstra
        .frame_done
        .endmacro

        .if USE_HEAR
        .include "pipeline.asm"
        .else
        .include "cfx_only.asm"
        .endif

; boot: starts the input, and then only sleeps.
        .function boot, control
        open_fifo AUDIO_FIFO, audio
        set_register FIFO0_THRESHOLD, FRAME
        set_register IOC_BLOCK, AUDIO_BLOCK
        set_register IRQ_ENABLE, INTERRUPTS
        set_register IOC_ENABLE, IOC_INPUT0
        ei
@idle:  sleep
        jmp @idle
        .endfunction

; drain: after the last frame, classifies those that still wait for their deltas. As in HTK, the
; last frame stands in for the ones that never come. Ends the handler that jumps here.
        .function drain, control
        set_register IRQ_ENABLE, 0
        ld a0, x:[frames_to_go]
        cmp a0, #DELTA_WINDOW + 1
        jeq @end                                ; there was no frame at all
        .if DELTA_WINDOW > 0
        loop #DELTA_WINDOW, @last
        classify_vector
        next_vector
        .endif
@last:  call classify
@end:   reti
        .endfunction
