; The results of search.asm, bit for bit, from straight code that the assembler writes for this
; model. A transition that cannot happen scores SCORE_FLOOR, so it never beats the floor that every
; path is given anyway, and gets no code.

        .assert STATES <= 16, "the tuned search takes up to 16 states a class; leave out tuned"

        .section y
possible_arrivals:
        .repeat size(arrivals), i
        .if arrivals[i] > SCORE_FLOOR
        .word arrivals[i]
        .endif
        .endrepeat
        .word 0                                 ; the pipeline reads one word ahead
new_scores:
        .zero ALL_STATES + 1, SCORE_BITS        ; here too

; Sets NEXT_SOURCE to the first state of its class, from `first` on, that can pass to `state`;
; STATES if there is none.
        .macro find_source state, first
        .set NEXT_SOURCE = STATES
        .repeat STATES, source
        .if source >= first && arrivals[state * (STATES + 1) + 1 + source] > SCORE_FLOOR
        .set NEXT_SOURCE = min(NEXT_SOURCE, source)
        .endif
        .endrepeat
        .endmacro

; Takes the arrival whose score is `from` + y0 into a0, the best so far for `state`. Meanwhile it
; loads x0 with the score of the next source from `first` on, or at last with the likelihood.
        .macro arrive from, state, first
        find_source state, first
        .if NEXT_SOURCE < STATES
        add a1, from, y0 || ld x0, x:[r0+NEXT_SOURCE]
        .else
        add a1, from, y0 || ld x0, x:[r2]+
        .endif
        .if ARRIVALS_TAKEN == 0
        max a0, x1, a1 || ld y0, y:[r4]+
        .else
        max a0, a0, a1 || ld y0, y:[r4]+
        .endif
        .set ARRIVALS_TAKEN = ARRIVALS_TAKEN + 1
        .endmacro

; Stores the new score of `state`, and keeps the best of its class in a2.
        .macro extend_state state
        .set ARRIVALS_TAKEN = 0
        find_source state, 0
        .if arrivals[state * (STATES + 1)] > SCORE_FLOOR
        arrive y1, state, 0
        .elif NEXT_SOURCE < STATES
        ld x0, x:[r0+NEXT_SOURCE]
        .else
        copy a0, x1 || ld x0, x:[r2]+
        .endif
        .repeat STATES, source
        .if arrivals[state * (STATES + 1) + 1 + source] > SCORE_FLOOR
        arrive x0, state, source + 1
        .endif
        .endrepeat
        add a0, x0
        .if state % STATES == 0
        copy a2, a0 || st y:[r5]+, a0
        .else
        max a2, a2, a0 || st y:[r5]+, a0
        .endif
        .endmacro

; search: as in search.asm.
; Uses: all data registers and accumulators, r0, r2, r4, r5, n0, n1
        .function search, viterbi
        mov r0, #scores                         ; the first of this class
        mov r2, #likelihoods
        mov r4, #possible_arrivals
        mov r5, #new_scores
        mov x1, #SCORE_FLOOR
        ld y1, x:[between_classes]
        ld y0, y:[r4]+
        ; a3 is the best score so far, and n1 the class that owns it.
        .repeat CLASSES, class
        .repeat STATES, member
        extend_state class * STATES + member
        .endrepeat
        .if class == 0
        copy a3, a2 || mov n1, #0
        adda r0, #STATES
        .else
        mov n0, #class
        cmp a2, a3 || adda r0, #STATES
        max a3, a3, a2 || movgt n1, n0
        .endif
        .endrepeat
        st x:[decision], n1

        ; Normalise. Each score is stored while the next is worked out; a2 is the best exit.
        mov r0, #scores
        mov r5, #new_scores
        copy a2, x1 || ld y0, y:[r5]+
        .repeat ALL_STATES, state
        .if state == 0
        sub a0, y0, a3 || ld y0, y:[r5]+
        .else
        sub a0, y0, a3 || st x:[r0]+, a0 || ld y0, y:[r5]+
        .endif
        .if exits[state] > SCORE_FLOOR
        add a1, a0, #exits[state]
        max a2, a2, a1
        .endif
        .endrepeat
        mov y0, #q(PENALTY, SCORE_BITS)
        add a2, y0 || st x:[r0], a0
        st x:[between_classes], a2
        ret
        .endfunction
