; The Gaussians, written plainly. gaussians_tuned.asm is the quick form.

        .section y
        .table gaussians        ; for each: a mean and a scale for each feature, then its peak

; score_gaussians: the log density of each diagonal Gaussian,
;       peak - sum over the features of ((feature - mean) * scale)^2
; where scale = 1 / sqrt(2 variance). A sum beyond -SCORE_FLOOR counts as that.
; In:   features, Q FEATURE_BITS
; Out:  gaussian_scores, Q SCORE_BITS
; Uses: x0, y0, y1, a0, a1, a3, r0 to r2, r4
        .function score_gaussians, viterbi
        mov r1, #gaussian_scores
        mov r2, #features
        mov a3, #SCORE_FLOOR
        mov r4, #gaussians
        asr a3, a3, #DISTANCE_SHIFT             ; the floor, in the format of the sum
        loop #GAUSSIANS, @end
        clr a0 || mov r0, r2
        loop #FEATURES, @summed
        ld x0, x:[r0]+ || ld y0, y:[r4]+        ; feature, mean
        sub a1, x0, y0 || ld y1, y:[r4]+        ; scale
        mov x0, a1
        mpy a1, x0, y1
        mov x0, a1
        msu a0, x0, x0
@summed:
        max a0, a0, a3 || ld y0, y:[r4]+        ; peak
        asl a0, a0, #DISTANCE_SHIFT
        add a0, y0
        st x:[r1]+, a0
@end:   ret
        .endfunction
