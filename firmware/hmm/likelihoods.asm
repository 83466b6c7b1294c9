; How likely the feature vector is in each state of each class.

ALL_STATES = CLASSES * STATES
GAUSSIANS = ALL_STATES * MIXTURES

        .section x
likelihoods:
        .space ALL_STATES, SCORE_BITS
        .if MIXTURES > 1
gaussian_scores:
        .space GAUSSIANS, SCORE_BITS
        .else
gaussian_scores = likelihoods
        .endif
        .section program

        .if TUNED
        .include "gaussians_tuned.asm"
        .else
        .include "gaussians.asm"
        .endif

        .if MIXTURES > 1
        .section y
        .table log_add

; add_mixtures: each state's likelihood is the log of the sum of its Gaussians' densities, taken
; two at a time as ln(e^a + e^b) = max(a, b) + log_add[|a - b|].
; In:   gaussian_scores
; Out:  likelihoods; both Q SCORE_BITS
; Uses: x0, y0, a0, a1, r0, r1, r4, n0
        .function add_mixtures, viterbi
        mov r0, #gaussian_scores
        mov r1, #likelihoods
        mov r4, #log_add
        loop #ALL_STATES, @end
        ld a0, x:[r0]+
        loop #MIXTURES - 1, @added
        ld x0, x:[r0]+
        sub a1, a0, x0
        abs a1, a1
        asr a1, a1, #SCORE_BITS - LOG_ADD_BITS
        min a1, a1, #size(log_add) - 1
        max a0, a0, x0 || mov n0, a1            ; the move rounds to the nearest entry
        ld y0, y:[r4+n]
        add a0, y0
@added: st x:[r1]+, a0
@end:   ret
        .endfunction
        .endif
