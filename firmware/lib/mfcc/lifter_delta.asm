; The lifter, and deltas over the DELTA_WINDOW frames on each side of a frame:
;       delta[t] = sum over k of delta_weights[k - 1] * (c[t + k] - c[t - k])
;
; HISTORY_FIFO is kept full, as a circular buffer of the last 2 * DELTA_WINDOW frames of liftered
; cepstra. A frame takes the place of the oldest.

HISTORY = HISTORY_FIFO * FIFO_STRIDE            ; added to FIFO 0's registers
HISTORY_WORDS = 2 * DELTA_WINDOW * STATICS

        .section y
lifter_delta_weights:                           ; in the order in which lifter_delta takes them
        .repeat STATICS, order
        .word lifter_weights[order]
        .repeat DELTA_WINDOW, i
        .word -delta_weights[DELTA_WINDOW - 1 - i]
        .endrepeat
        .repeat DELTA_WINDOW, i
        .word delta_weights[(DELTA_WINDOW - 1 + i) % DELTA_WINDOW]
        .endrepeat
        .endrepeat

        .if DELTA_WINDOW > 0
        .section shared
history:
        .space HISTORY_WORDS, FEATURE_BITS
        .section program

; fill_history: sets up the FIFO as if all earlier frames had been like this one, as HTK does.
; In:   cepstra
; Uses: x0, y0, a0, r0, r1, r4, n0
        .function fill_history, lifter_delta
        mov r1, #history
        st x:[FIFO0_START + HISTORY], r1
        mov x0, #HISTORY_WORDS
        st x:[FIFO0_SIZE + HISTORY], x0
        mov n0, #2 * DELTA_WINDOW + 1
        loop #2 * DELTA_WINDOW, @end
        mov r0, #cepstra
        mov r4, #lifter_delta_weights
        loop #STATICS, @end
        ld x0, x:[r0]+ || ld y0, y:[r4]+n
        mpy a0, x0, y0
        st x:[r1]+, a0
@end:   mov x0, #HISTORY_WORDS
        st x:[FIFO0_PRODUCE + HISTORY], x0
        ret
        .endfunction
        .endif

; lifter_delta: takes in one more frame, one cepstrum a pass.
; In:   cepstra, Q CEPSTRUM_BITS
; Out:  features, Q FEATURE_BITS: the vector of the frame DELTA_WINDOW before this one
; Uses: x0, x1, y0, a0, a1, r0 to r4, n1, b1, l1
        .function lifter_delta
        mov r0, #cepstra
        mov r2, #features
        mov r4, #lifter_delta_weights
        .if DELTA_WINDOW == 0
        loop #STATICS, @end
        ld x0, x:[r0]+ || ld y0, y:[r4]+
        mpy a0, x0, y0
        st x:[r2]+, a0
@end:   ret
        .else
        mov r3, #features + STATICS
        mov b1, #history
        mov l1, #HISTORY_WORDS
        mov n1, #STATICS
        ld r1, x:[FIFO0_READ + HISTORY]
        loop #STATICS, @end
        clr a0 || ld x0, x:[r0]+ || ld y0, y:[r4]+
        mpy a1, x0, y0 || ld x0, x:[r1]+n% || ld y0, y:[r4]+    ; lifter the newest; load the oldest
        .repeat DELTA_WINDOW - 1
        mac a0, x0, y0 || ld x0, x:[r1]+n% || ld y0, y:[r4]+
        .endrepeat
        mac a0, x0, y0 || ld x1, x:[r1]+n% || ld y0, y:[r4]+    ; the middle one is the feature
        st x:[r2]+, x1
        mov x0, a1
        .repeat DELTA_WINDOW - 1
        mac a0, x0, y0 || ld x0, x:[r1]+n% || ld y0, y:[r4]+
        .endrepeat
        mac a0, x0, y0 || st x:[r1]+%, a1                       ; r1 is back at the oldest
        st x:[r3]+, a0
@end:   st x:[FIFO0_CONSUME + HISTORY], n1
        st x:[FIFO0_PRODUCE + HISTORY], n1
        ret
        .endif
        .endfunction
