; The results of mel.asm, bit for bit, at one cycle a bin and one a channel.
;
; Between two peaks, one channel rises as the one below it falls, and the two weights add up to
; the full height. So one unit sums bin * rising weight for the upper channel, while the other adds
; bin * height to the lower; taking the first sum from the second completes the lower channel.

MEL_HEIGHT = 1 << (23 - MEL_SHIFT)

        .section y
rising_weights:
        .set MEL_TERM = 0
        .repeat MEL_CHANNELS, channel
        .repeat mel_bands[channel], bin
        .word mel_weights[MEL_TERM + bin]
        .endrepeat
        .set MEL_TERM = MEL_TERM + mel_runs[2 * channel + 1]
        .endrepeat
        .repeat mel_bands[MEL_CHANNELS], bin    ; above the last peak there is no channel to rise
        .word MEL_HEIGHT - mel_weights[MEL_TERM - mel_bands[MEL_CHANNELS] + bin]
        .endrepeat

; One bin, from x0 and y0. `start` is mpy for the first of a band, and mac for the others.
        .macro sum_bin start, rising, falling
        .set MEL_BINS_LEFT = MEL_BINS_LEFT - 1
        .if MEL_BINS_LEFT > 0
        start rising, x0, y0 || mac falling, x0, y1 || ld x0, x:[r0]+ || ld y0, y:[r4]+
        .else
        start rising, x0, y0 || mac falling, x0, y1
        .endif
        .endmacro

; The bins below the peak of channel `band`. Leaves the channel below in a1, and stores the one
; that was there.
        .macro sum_band band, rising, falling
        .if mel_bands[band] == 0
        clr rising
        .else
        sum_bin mpy, rising, falling
        .repeat mel_bands[band] - 1
        sum_bin mac, rising, falling
        .endrepeat
        .endif
        .if band == 1
        sub a1, falling, rising
        .elif band > 1
        sub a1, falling, rising || st x:[r2]+, a1
        .endif
        .endmacro

; mel_binning: as in mel.asm, for a magnitude spectrum.
; Uses: x0, y0, y1, a0 to a2, r0, r2, r4
        .function mel_binning
        .set MEL_BINS_LEFT = size(mel_weights) + mel_bands[0] + mel_bands[MEL_CHANNELS]
        .set MEL_BINS_LEFT = MEL_BINS_LEFT // 2
        mov r0, #magnitudes + mel_runs[0]
        mov r2, #mel
        mov r4, #rising_weights
        mov y1, #MEL_HEIGHT
        clr a2 || ld x0, x:[r0]+ || ld y0, y:[r4]+
        .repeat MEL_CHANNELS + 1, band
        sum_band band, a{band % 2 * 2}, a{2 - band % 2 * 2}
        .endrepeat
        st x:[r2], a1
        ret
        .endfunction
