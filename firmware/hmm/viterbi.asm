; The classifier: a Viterbi search over a loop of HMMs, one for each class. Scores are natural
; logarithms in Q SCORE_BITS. Leaving a class costs the insertion penalty, even to enter it again.

        .include "likelihoods.asm"

        .section x
scores: .repeat ALL_STATES                      ; of the best path to each state; the best is 0
        .q{SCORE_BITS} SCORE_FLOOR / (1 << SCORE_BITS)
        .endrepeat
between_classes:                                ; of the best path that has just left a class
        .zero 1, SCORE_BITS
decision:
        .word -1
        .section program

        .if TUNED
        .include "search_tuned.asm"
        .else
        .include "search.asm"
        .endif

; classify: takes one feature vector through the search.
; In:   features
; Out:  decision
; Uses: all data registers and accumulators, r0 to r5, n0, n1
        .function classify, viterbi
        call score_gaussians
        .if MIXTURES > 1
        call add_mixtures
        .endif
        call search
        .probe features, features
        .probe likelihoods, likelihoods
        .decision decision
        ret
        .endfunction
