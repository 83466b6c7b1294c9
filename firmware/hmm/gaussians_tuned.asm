; The results of gaussians.asm, bit for bit, at two cycles a term.
;
; A multiplier cannot read an accumulator, and a move from one takes both transfer slots. So the
; deviations go through memory instead. One pass works them out feature by feature, as
; feature * scale - mean * scale, which is exact; a second squares and sums them. Gaussians go in
; pairs, the even one on unit 0 and through Y memory, the odd one on unit 1 and through X.

PAIRS = (GAUSSIANS + 1) // 2

; Word `offset` of every Gaussian. The last is repeated if it has no partner.
        .macro word_of_each_gaussian offset
        .repeat 2 * PAIRS, g
        .word gaussians[min(g, GAUSSIANS - 1) * (2 * FEATURES + 1) + offset]
        .endrepeat
        .endmacro

        .section y
means_and_peaks:
        .repeat FEATURES + 1, feature
        word_of_each_gaussian 2 * feature
        .endrepeat
even_deviations:
        .zero FEATURES * PAIRS + 1              ; the pipeline reads one word ahead

        .section x
scales: .repeat FEATURES, feature
        word_of_each_gaussian 2 * feature + 1
        .endrepeat
        .word 0                                 ; read ahead
odd_deviations:
        .zero 1 + FEATURES * PAIRS + 1          ; and it writes one word before it has filled

; Sums a pair's squared deviations, the first of which are in y0 and x0. Leaves the even Gaussian's
; score in a0, and the odd one's floored sum in a2.
        .macro sum_squares
        .repeat FEATURES - 1
        msu a0, y0, y0 || msu a2, x0, x0 || ld x0, x:[r1]+n || ld y0, y:[r5]+n
        .endrepeat
        msu a0, y0, y0 || msu a2, x0, x0 || adda r1, x1
        max a0, a0, a3 || adda r5, x1
        max a2, a2, a3 || ld y1, y:[r4]+
        asl a0, a0, #DISTANCE_SHIFT
        add a0, y1
        .endmacro

; score_gaussians: as in gaussians.asm.
; Uses: all data registers and accumulators, r0 to r5, n1
        .function score_gaussians, viterbi
        mov r0, #scales
        mov r1, #odd_deviations
        mov r2, #features
        mov r4, #means_and_peaks
        mov r5, #even_deviations
        clr a2 || mov x1, #0
        mov y1, x1
        ld y0, x:[r0]+
        ; x0 is the feature, y0 and x1 the even and the odd scale, y1 each mean in turn.
        loop #FEATURES, @deviated
        ld x0, x:[r2]+
        loop #PAIRS, @deviated
        mpy a0, x0, y0 || msu a2, y1, x1 || ld x1, x:[r0]+ || ld y1, y:[r4]+
        msu a0, y1, y0 || mpy a2, x0, x1 || st x:[r1]+, a2 || ld y1, y:[r4]+
        ld y0, x:[r0]+ || st y:[r5]+, a0
@deviated:
        msu a2, y1, x1
        clr a0 || clr a2 || st x:[r1], a2

        mov r1, #odd_deviations + 1
        mov r3, #gaussian_scores
        mov r5, #even_deviations
        mov n1, #PAIRS
        mov x1, #1 - FEATURES * PAIRS           ; from beyond a pair's last term to the next pair
        mov a3, #SCORE_FLOOR
        asr a3, a3, #DISTANCE_SHIFT || ld x0, x:[r1]+n || ld y0, y:[r5]+n
        loop #GAUSSIANS // 2, @paired
        sum_squares
        asl a2, a2, #DISTANCE_SHIFT || ld y1, y:[r4]+
        add a2, y1 || ld x0, x:[r1]+n || ld y0, y:[r5]+n
        clr a0 || st x:[r3]+, a0
        clr a2 || st x:[r3]+, a2
@paired:
        .if GAUSSIANS % 2 == 1
        sum_squares
        st x:[r3], a0
        .endif
        ret
        .endfunction
