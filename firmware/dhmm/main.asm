; Freeman et al.'s discrete HMMs: the forward algorithm over the symbols of the last five blocks.
; Probabilities are held as log2, in Q5.
WINDOW = 5
        .include "lib/kates_main.asm"

CLASSES = DHMM_CLASSES
SCORES = scores
SCORE_BITS = 5

; dhmm_costs has a row for each symbol: for each class and state, minus log2 of the emission in Q3,
; three bytes to a word, the lowest first. Its size grows as CODEBOOK^4, so the rows that Y cannot
; hold go to X.
COST_BITS = 3
ROW_WORDS = (CLASSES * STATES + 2) // 3
ROW_COSTS = 3 * ROW_WORDS
Y_WORDS = 4096                                  ; of the default chip
ROOM_IN_Y = Y_WORDS - KATES_BINS - size(dhmm_borders) - size(dhmm_transitions) - STATES
COSTS_IN_Y = min(size(dhmm_costs), ROOM_IN_Y // ROW_WORDS * ROW_WORDS)
COSTS_IN_X = size(dhmm_costs) - COSTS_IN_Y
FAR_APART = 209                                 ; from here on, the smaller term adds nothing

        .section y
        .table dhmm_borders                     ; for each feature, the values between its levels
        .table dhmm_transitions                 ; for each class: initial; then into each state
certain:
        .zero STATES, SCORE_BITS
low_costs:
        .table dhmm_costs, 0, COSTS_IN_Y

        .section shared
log_sum_table:                                  ; log2(1 + 2^-difference)
        .repeat FAR_APART + 1, i
        .q5 log2(1 + pow(2, -i / (1 << SCORE_BITS)))
        .endrepeat
costs:  .space WINDOW * ROW_COSTS, SCORE_BITS   ; the rows of the window's symbols, unpacked

        .section x
        .if COSTS_IN_X > 0
high_costs:
        .table dhmm_costs, COSTS_IN_Y, COSTS_IN_X
        .endif
alphas: .space STATES, SCORE_BITS
next_alphas:
        .space STATES, SCORE_BITS
scores: .zero CLASSES, SCORE_BITS

; find_row: quantises one block's features. Their levels are the digits of its symbol.
; In:   r0, the features, Q16
; Out:  a1, the offset of the symbol's row in dhmm_costs; r0, at the next block
; Uses: all data registers, r4
        .function find_row, codebook
        mov r4, #dhmm_borders
        clr a1 || mov y0, #CODEBOOK
        mov y1, #ROW_WORDS
        loop #KATES_FEATURES, @end
        mov x1, a1
        mpyi a1, x1, y0 || ld x0, x:[r0]+
        loop #CODEBOOK - 1, @end
        ld x1, y:[r4]+
        cmp x0, x1
        addgt a1, y1
@end:   ret
        .endfunction

; unpack_row: from the row at r1 in `space` to a word for each cost from r3 on. Both move on.
; Uses: a0, a1
        .macro unpack_row space
        loop #ROW_WORDS, @end
        ld a0, space:[r1]+
        loop #3, @end
        and a1, a0, #0xFF
        asl a1, a1, #SCORE_BITS - COST_BITS
        asr a0, a0, #8 || st x:[r3]+, a1
@end:
        .endmacro

; look_up_costs: the emissions of the window's symbols in every state.
; In:   window
; Out:  costs
; Uses: all data registers, a0, a1, r0, r1, r3, r4
        .function look_up_costs, codebook
        mov r0, #window
        mov r3, #costs
        loop #WINDOW, @end
        call find_row
        mov r1, a1
        .if COSTS_IN_X > 0
        cmp a1, #COSTS_IN_Y
        jlt @low
        adda r1, r1, #high_costs - COSTS_IN_Y
        unpack_row x
        jmp @end
        .endif
@low:   adda r1, r1, #low_costs
        unpack_row y
@end:   ret
        .endfunction

; log_sum: the probability of arriving from any state.
; In:   alphas; r4, the transition from each state
; Out:  a0; r4, past the transitions
; Uses: x0, y0, a1, a2, r0, r6
        .function log_sum, forward
        mov r0, #alphas
        ld x0, x:[r0]+ || ld y0, y:[r4]+
        add a0, x0, y0
        loop #STATES - 1, @end
        ld x0, x:[r0]+ || ld y0, y:[r4]+
        add a1, x0, y0
        sub a2, a0, a1
        abs a2, a2
        min a2, a2, #FAR_APART
        max a0, a0, a1 || mov r6, a2
        ld x0, x:[r6+log_sum_table]
        add a0, x0
@end:   ret
        .endfunction

; forward: the probability of the window under one class's HMM.
; In:   r5, its transitions; r3, its first cost
; Out:  a0; r5, at the next class
; Uses: x0, y0, a1, a2, r0, r1, r3, r4, r6
        .function forward
        mov r1, #alphas
        loop #STATES, @started
        ld x0, x:[r3]+ || ld a0, y:[r5]+
        sub a0, x0
        st x:[r1]+, a0
@started:
        loop #WINDOW - 1, @last
        adda r3, r3, #ROW_COSTS - STATES
        mov r4, r5
        mov r1, #next_alphas
        loop #STATES, @stepped
        call log_sum
        ld x0, x:[r3]+
        sub a0, x0
        st x:[r1]+, a0
@stepped:
        copy_words alphas, next_alphas, STATES
@last:  mov r5, r4
        mov r4, #certain
        call log_sum
        ret
        .endfunction

; classify: the class under which the window is likeliest.
; In:   window, Q16
; Out:  decision, scores
; Uses: all data registers and accumulators, r0 to r7, n1, n2
        .function classify, forward
        call look_up_costs
        mov r5, #dhmm_transitions
        mov r2, #scores
        mov r7, #costs
        loop #CLASSES, @scored
        mov r3, r7
        call forward
        st x:[r2]+, a0
        adda r7, #STATES
@scored:
        find_largest scores, CLASSES
        st x:[decision], n1
        ret
        .endfunction
