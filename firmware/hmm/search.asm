; The Viterbi search, written plainly. search_tuned.asm is the quick form. All scores are in
; Q SCORE_BITS.

        .section y
        .table arrivals         ; for each state: from outside its class, then from each state
        .table exits
        .section x
new_scores:
        .space ALL_STATES, SCORE_BITS

; extend_paths: one step of the Viterbi recursion, over the full transition matrix. No path
; arrives with less than SCORE_FLOOR, so losing scores cannot fall for ever.
; In:   scores, between_classes, likelihoods
; Out:  new_scores
; Uses: all data registers, a0, a1, r0 to r4
        .function extend_paths, viterbi
        mov r1, #new_scores
        mov r2, #likelihoods
        mov r3, #scores                         ; the first of this class
        mov r4, #arrivals
        mov x1, #SCORE_FLOOR
        ld y1, x:[between_classes]
        loop #CLASSES, @end
        loop #STATES, @class_done
        ld y0, y:[r4]+
        add a0, y1, y0 || mov r0, r3
        max a0, a0, x1
        loop #STATES, @arrived
        ld x0, x:[r0]+ || ld y0, y:[r4]+
        add a1, x0, y0
        max a0, a0, a1
@arrived:
        ld x0, x:[r2]+
        add a0, x0
        st x:[r1]+, a0
@class_done:
        adda r3, #STATES
@end:   ret
        .endfunction

; choose_class: finds the best state; of equals, the first.
; In:   new_scores
; Out:  decision, the class that owns it; a3, its score
; Uses: x0, r0, n0, n1
        .function choose_class, viterbi
        mov r0, #new_scores
        mov a3, #q(-1)
        mov n0, #0                              ; this class
        mov n1, #0                              ; the best so far
        loop #CLASSES, @end
        loop #STATES, @class_done
        ld x0, x:[r0]+
        cmp x0, a3
        max a3, a3, x0 || movgt n1, n0
@class_done:
        adda n0, #1
@end:   st x:[decision], n1
        ret
        .endfunction

; normalise_scores: makes the best score 0, and finds the best path out of any class.
; In:   new_scores; a3, the best of them
; Out:  scores, between_classes
; Uses: x0, y0, a0 to a2, r0, r1, r4
        .function normalise_scores, viterbi
        mov r0, #new_scores
        mov r1, #scores
        mov r4, #exits
        mov a2, #SCORE_FLOOR
        loop #ALL_STATES, @end
        ld x0, x:[r0]+ || ld y0, y:[r4]+
        sub a0, x0, a3
        add a1, a0, y0 || st x:[r1]+, a0
        max a2, a2, a1
@end:   mov y0, #q(PENALTY, SCORE_BITS)
        add a2, y0
        st x:[between_classes], a2
        ret
        .endfunction

; search: one frame of the Viterbi search.
; In:   likelihoods
; Out:  decision; scores and between_classes move on a frame
; Uses: all data registers and accumulators, r0 to r4, n0, n1
        .function search, viterbi
        call extend_paths
        call choose_class
        jmp normalise_scores
        .endfunction
