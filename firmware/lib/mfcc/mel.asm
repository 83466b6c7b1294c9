; The mel filters, written plainly. mel_tuned.asm is the quick form.

        .section x
        .table mel_runs         ; for each channel: its first bin, and how many bins it has
        .section y
        .table mel_weights

; mel_binning: each channel is a weighted sum of neighbouring bins.
; In:   magnitudes, Q23
; Out:  mel, scaled down by 2^MEL_SHIFT. A power spectrum spans more than a word does, so its
;       channels are normalised, and mel_scales holds each shift in Q LOG_BITS
; Uses: x0, y0, a0, a1, r0 to r4, n0, n1
        .function mel_binning
        mov r1, #mel_runs
        mov r2, #mel
        mov r4, #mel_weights
        mov n0, #magnitudes
        .if POWER_SPECTRUM
        mov r3, #mel_scales
        .endif
        loop #MEL_CHANNELS, @end
        clr a0 || ld r0, x:[r1]+
        adda r0, n0
        ld n1, x:[r1]+
        .bound MEL_WIDEST
        loop n1, @summed
        ld x0, x:[r0]+ || ld y0, y:[r4]+
        .if POWER_SPECTRUM
        mpy a1, x0, y0
        mov y0, a1
        .endif
        mac a0, x0, y0
@summed:
        .if POWER_SPECTRUM
        norm a1, a0
        asl a1, a1, #LOG_BITS || mov y0, a1
        shift a0, a0, y0 || st x:[r3]+, a1
        trunc a0, a0                            ; rounding could carry it to 1
        .endif
        st x:[r2]+, a0
@end:   ret
        .endfunction
