; Logarithm and cosine transform on the CFX, for a chip without HEAR.

        .section y
        .table log_lines        ; intercept and slope of log2 on each of 2^LINE_BITS pieces of 0..1
        .table cosines

; cfx_log: log2 of each channel, on HTK's scale and with its floor.
; In:   mel, exponent; for a power spectrum, mel_scales
; Out:  log_mel, Q LOG_BITS
; Uses: x0, x1, y0, all accumulators, r0 to r2, r4, r5, n0
        .function cfx_log, log
        ld a3, x:[exponent]
        .if POWER_SPECTRUM
        asl a3, a3, #1
        mov r2, #mel_scales
        .endif
        add a3, a3, #LOG_SHIFT
        mov r0, #mel
        mov r1, #log_mel
        mov r5, #log_lines
        loop #MEL_CHANNELS, @end
        ld a0, x:[r0]+
        norm a1, a0
        sub a2, a3, a1 || mov x1, a1            ; the whole part
        shift a0, a0, x1
        asl a2, a2, #LOG_BITS || mov x0, a0
        look_up_line
        add a0, a2
        .if POWER_SPECTRUM
        ld x0, x:[r2]+
        sub a0, x0
        .endif
        max a0, a0, #0
        st x:[r1]+, a0
@end:   ret
        .endfunction

; cfx_idct: the first rows of the cosine transform, as a matrix product.
; In:   log_mel
; Out:  cepstra, Q CEPSTRUM_BITS
; Uses: x0, x1, y0, a0, r0 to r2, r4
        .function cfx_idct, idct
        mov r1, #cepstra
        mov r2, #log_mel
        mov r4, #cosines
        mov x1, #CEPSTRUM_BITS - LOG_BITS
        loop #STATICS, @end
        clr a0 || mov r0, r2
        ld x0, x:[r0]+ || ld y0, y:[r4]+
        loop #MEL_CHANNELS - 1, @summed
        mac a0, x0, y0 || ld x0, x:[r0]+ || ld y0, y:[r4]+
@summed:
        mac a0, x0, y0
        shift a0, a0, x1
        st x:[r1]+, a0
@end:   ret
        .endfunction
