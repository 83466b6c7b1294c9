; Window, FFT and magnitude on the CFX, for a chip without HEAR.
;
; The FFT takes the even samples as real parts and the odd ones as imaginary parts, and separates
; their spectra afterwards. Real parts lie in X and imaginary parts in Y, so that a complex value
; moves in one cycle. The bit-reversed order needs both arrays to start at a multiple of their
; length.

POINTS = FFT_SIZE // 2

        .section x
        .align POINTS
real:   .space POINTS, q23
shaped: .zero FFT_SIZE, q23                     ; beyond FRAME it stays 0, and pads the FFT
        .section y
        .align POINTS
imaginary:
        .space POINTS, q23
        .table twiddles         ; cosine and sine of -2 pi k / FFT_SIZE
        .table root_lines       ; intercept and slope of sqrt on each of 2^LINE_BITS pieces of 0..1
cfx_window_weights:
        .repeat FRAME, i
        .word window_weights[i]
        .if PREEMPHASIS != 0
        .word i < FRAME - 1 ? echo_weights[min(i, FRAME - 2)] : 0
        .endif
        .endrepeat
        .section program

; a0 = the function whose lines r5 points to, at x0, which is not negative.
; Uses: y0, a1, r4
        .macro look_up_line
        asr a1, x0, #22 - LINE_BITS || mov r4, r5
        and a1, a1, #-2                         ; two words a line
        adda r4, a1
        ld a0, y:[r4]+
        ld y0, y:[r4]
        mac a0, x0, y0
        .endmacro

; The guard bits hold the sum of 255 samples; a longer frame's are scaled down first.
SUM_SHIFT = FRAME > 255 ? 3 : 0

; Stores the shaped sample in a0, and adds its magnitude to a3.
        .macro keep_sample
        abs a0, a0 || st x:[r1]+, a0
        .if SUM_SHIFT > 0
        asr a0, a0, #SUM_SHIFT
        .endif
        add a3, a0
        .endmacro

; cfx_window: pre-emphasis and window.
; In:   r0, b0, l0: the frame's first sample, and the ring that holds it
; Out:  shaped; a3 << SUM_SHIFT, which is at least the sum of its magnitudes
; Uses: x0, y0, a0, r1, r4, n0
        .function cfx_window, window
        mov r1, #shaped
        mov r4, #cfx_window_weights
        mov n0, #1
        mov a3, #FRAME >> SUM_SHIFT             ; covers what rounding the stores can add
        ld x0, x:[r0]+n% || ld y0, y:[r4]+
        .if PREEMPHASIS != 0
        mpy a0, x0, y0 || ld y0, y:[r4]+
        keep_sample
        loop #FRAME - 1, @end
        mpy a0, x0, y0 || ld x0, x:[r0]+n% || ld y0, y:[r4]+    ; the echo of the one before
        mac a0, x0, y0 || ld y0, y:[r4]+
        keep_sample
        .else
        loop #FRAME - 1, @last
        mpy a0, x0, y0 || ld x0, x:[r0]+n% || ld y0, y:[r4]+
        keep_sample
@last:  mpy a0, x0, y0
        keep_sample
        .endif
@end:   ret
        .endfunction

; One stage of the FFT, whose butterflies span `half` points. x1 + i y1 is the twiddle, which turns
; x0 + i y0; a0 + i a2 gains the result, and a1 + i a3 loses it.
        .macro fft_stage half
        mov n0, #2 * half
        mov n1, n0
        mov n2, #2 * POINTS // half - 1
        mov r0, #real
        mov r1, #real + half
        mov r4, #imaginary
        mov r5, #imaginary + half
        mov r6, #twiddles
        loop #half, @end                        ; one twiddle a pass
        ld x1, y:[r6]+
        ld y1, y:[r6]+n
        loop #POINTS // half // 2, @turned
        ld x0, x:[r1] || ld y0, y:[r5]
        ld a0, x:[r0] || ld a2, y:[r4]
        mac a0, x0, x1 || mac a2, y0, x1 || ld a1, x:[r0] || ld a3, y:[r4]
        msu a0, y0, y1 || mac a2, x0, y1
        msu a1, x0, x1 || msu a3, y0, x1 || st x:[r0]+n, a0 || st y:[r4]+n, a2
        mac a1, y0, y1 || msu a3, x0, y1
        st x:[r1]+n, a1 || st y:[r5]+n, a3
@turned:
        adda r0, r0, #1 - POINTS
        adda r1, r1, #1 - POINTS
        adda r4, r4, #1 - POINTS
        adda r5, r5, #1 - POINTS
@end:
        .endmacro

; cfx_fft: bins 1 to POINTS - 1 of the frame; the upper half come out conjugated.
; In:   shaped; a3 from cfx_window
; Out:  real and imaginary, times 2^exponent
; Uses: all data registers and accumulators, r0, r1, r4 to r6, n0 to n2
        .function cfx_fft, fft
        ; No bin exceeds the sum of the samples' magnitudes. One shift that brings that under 1/4
        ; leaves room for every stage, and for the doubling at the end.
        norm a3, a3
        add a3, #-2 - SUM_SHIFT
        not a3, a3 || mov x1, a3                ; -shift - 1
        st x:[exponent], a3
        mov r0, #real
        mov r1, #shaped
        mov r4, #imaginary
        mov n0, #POINTS // 2
        ld x0, x:[r1]+
        loop #POINTS - 1, @last
        shift a0, x0, x1 || ld y0, x:[r1]+
        shift a2, y0, x1 || ld x0, x:[r1]+
        st x:[r0]+n~, a0
        st y:[r4]+n~, a2
@last:  shift a0, x0, x1 || ld y0, x:[r1]
        shift a2, y0, x1 || st x:[r0], a0
        st y:[r4], a2

        .repeat round(log2(POINTS)), stage
        fft_stage 1 << stage
        .endrepeat

        ; Separate: r0 and r4 go up from bin 1, r1 and r5 down from its mirror.
        mov r0, #real + 1
        mov r4, #imaginary + 1
        mov r1, #real + POINTS - 1
        mov r5, #imaginary + POINTS - 1
        mov r6, #twiddles + 2
        mov n0, #1
        mov n1, #-1
        loop #POINTS // 2, @end
        ld x0, x:[r0] || ld y0, y:[r4]
        ld x1, x:[r1] || ld y1, y:[r5]
        add a1, y0, y1                          ; a1 + i a3: the odd samples' spectrum
        sub a3, x1, x0
        add a0, x0, x1 || ld x1, y:[r6]+        ; a0 + i a2: the even samples'
        sub a2, y0, y1 || mov x0, a1
        copy a1, a0 || mov y0, a3
        copy a3, a2 || ld y1, y:[r6]+
        mac a0, x0, x1 || mac a2, y0, x1
        msu a0, y0, y1 || mac a2, x0, y1
        msu a1, x0, x1 || msu a3, y0, x1 || st x:[r0]+n, a0 || st y:[r4]+n, a2
        mac a1, y0, y1 || msu a3, x0, y1
        st x:[r1]+n, a1 || st y:[r5]+n, a3
@end:   ret
        .endfunction

; cfx_magnitude: each bin's power is normalised by an even shift, and its root shifted back by half.
; In:   real, imaginary
; Out:  magnitudes, from bin 1
; Uses: x0, x1, y0, a0 to a2, r0, r1, r4 to r6
        .function cfx_magnitude, magnitude
        mov r0, #real + 1
        mov r1, #magnitudes + 1
        mov r5, #root_lines
        mov r6, #imaginary + 1
        loop #POINTS - 1, @end
        ld x0, x:[r0]+ || ld y0, y:[r6]+
        mpy a0, x0, x0
        mac a0, y0, y0
        norm a2, a0
        and a2, a2, #-2
        asr a2, a2, #1 || mov x1, a2
        shift a0, a0, x1
        trunc a0, a0
        neg a2, a2 || mov x0, a0
        look_up_line
        mov x1, a2
        shift a0, a0, x1
        st x:[r1]+, a0
@end:   ret
        .endfunction
