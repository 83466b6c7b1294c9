; Kates's four features of a 200 ms block (Freeman et al. 2007, section 3.2), from the 49 spectra of
; 128 samples, 64 apart, that lie inside it. The audio is in INPUT_FIFO.
        .include "lib/math.asm"
        .include "lib/frames.asm"

KATES_FEATURES = 4
KATES_FRAME = 128
KATES_BINS = 64                                 ; 1 to 64
KATES_SPECTRA = 49
KATES_LEAST_BINS = 2                            ; on either side of the split: a line needs two
KATES_STEEPEST = 16                             ; doublings an octave
KATES_LARGEST_MODULATION = 100
; Sums are magnitudes over 2^13, in two words: the loudest block fits, and the quietest keeps
; 19 bits below one step of 16-bit audio.
KATES_SUM_SHIFT = 13

        .section shared
kates_hamming:
        .repeat KATES_FRAME, i
        .q23 0.54 - 0.46 * cos(2 * pi * i / (KATES_FRAME - 1))
        .endrepeat
kates_weights:                                  ; 1 / bin, so that every octave counts alike
        .repeat KATES_BINS, i
        .q23 1 / (i + 1)
        .endrepeat
kates_work:                                     ; a frame, then its spectrum, then the magnitudes
        .space KATES_FRAME + 2, q23
kates_exponent:
        .space 1
kates_frame_sums:                               ; high word, low word
        .space 2 * KATES_SPECTRA
kates_envelope:
        .space KATES_SPECTRA, q23
kates_levels:                                   ; the spectrum and four statistics; then their log2
        .space KATES_BINS + 4, q16
KATES_TOTAL = kates_levels + KATES_BINS         ; over 2^6
KATES_BY_OCTAVE = KATES_TOTAL + 1               ; over 2^3
KATES_MEAN = KATES_TOTAL + 2
KATES_VARIANCE = KATES_TOTAL + 3

        .section y
kates_octaves:
        .repeat KATES_BINS, i
        .q20 log2(i + 1)
        .endrepeat

        .section x
kates_bin_sums:                                 ; high word, low word
        .zero 2 * KATES_BINS
; log2 of the mean frequency in bins; the slopes below and above it, in dB an octave; log2 of the
; envelope modulation
kates_features:
        .zero KATES_FEATURES, q16

        .chain kates_spectrum, interrupt=CHAIN_INTERRUPT
        window input=fifo_read_view(INPUT_FIFO), coefficients=kates_hamming, output=kates_work,
               count=KATES_FRAME
        fft input=kates_work, output=kates_work, size=KATES_FRAME, exponent=kates_exponent
        magnitude input=kates_work + 2, output=kates_work, count=KATES_BINS
        .endchain

        .chain kates_statistics, interrupt=CHAIN_INTERRUPT
        sum input=kates_levels, output=KATES_TOTAL, count=KATES_BINS, shift=-6
        dot input=kates_levels, other=kates_weights, output=KATES_BY_OCTAVE, count=KATES_BINS,
            shift=-3
        mean input=kates_envelope, output=KATES_MEAN, count=KATES_SPECTRA
        variance input=kates_envelope, output=KATES_VARIANCE, count=KATES_SPECTRA
        log input=kates_levels, output=kates_levels, count=KATES_BINS + 4, floor=-24
        .endchain

; kates_add_frame: adds the spectrum of the FIFO's oldest frame to the block's sums.
; In:   n3, the frame's place in the block, 0 to 48
; Uses: x0, y0, a0 to a2, r0 to r2, n1, n2
        .function kates_add_frame, kates_sums
        run_chain kates_spectrum
        ld a0, x:[kates_exponent]
        add a0, #-KATES_SUM_SHIFT || mov n1, #2
        clr a2 || mov y0, a0
        mov n2, #2
        mov r0, #kates_work
        mov r1, #kates_bin_sums
        mov r2, #kates_bin_sums + 1
        ld x0, x:[r0]+
        loop #KATES_BINS, @summed
        shift a1, x0, y0 || ld a0, x:[r1]
        add a2, a1 || ld a0.l, x:[r2]
        add a0, a1 || ld x0, x:[r0]+
        trunc a0, a0 || st x:[r2]+n, a0.l
        st x:[r1]+n, a0
@summed:
        mov r1, #kates_frame_sums
        adda r1, n3
        adda r1, n3
        trunc a0, a2
        st x:[r1]+, a0
        st x:[r1], a2.l
        ret
        .endfunction

; kates_normalise: two-word sums to words, the largest between 0.5 and 1. This drops the level.
; Each sum is floored at one step of 16-bit audio for each of the `magnitudes` in it.
; Uses: y0, a0, a1, a3, r0 to r2
        .macro kates_normalise words, sums, magnitudes
        mov a3, #magnitudes
        asr a3, a3, #KATES_SUM_SHIFT - 8        ; a step of 16-bit audio is 2^8 in a word
        mov r0, #sums
        copy a1, a3 || mov r2, r0
        loop #size(sums) // 2, @largest
        ld a0, x:[r0]+
        ld a0.l, x:[r0]+
        max a1, a1, a0
@largest:
        norm a1, a1
        mov y0, a1
        mov r1, #words
        loop #size(sums) // 2, @end
        ld a0, x:[r2]+
        ld a0.l, x:[r2]+
        max a0, a0, a3
        shift a0, a0, y0
        trunc a0, a0
        st x:[r1]+, a0
@end:
        .endmacro

; kates_slope: the weighted least-squares line through a run of bins.
; In:   r2, the index of the first; n0, how many; kates_levels
; Out:  a0, in dB an octave, Q16
; Uses: all data registers and accumulators, r0, r1, r4
        .function kates_slope, kates_block
        adda r0, r2, #kates_weights
        adda r4, r2, #kates_octaves
        clr a0
        clr a1
        .bound KATES_BINS - KATES_LEAST_BINS
        loop n0, @weighed
        ld x0, x:[r0]+ || ld y0, y:[r4]+
        mac a0, x0, y0
        add a1, x0
@weighed:
        call ratio
        clr a0 || mov y1, a0                    ; the centre of the octaves, Q20
        clr a1 || suba r0, n0
        suba r4, n0
        adda r1, r2, #kates_levels
        .bound KATES_BINS - KATES_LEAST_BINS
        loop n0, @fitted
        ld x0, x:[r0]+ || ld y0, y:[r4]+
        sub a2, y0, y1 || ld x1, x:[r1]+
        mov y0, a2                              ; octaves from the centre
        mpy a2, x0, y0
        asl a2, a2, #1
        mov x0, a2                              ; weighted, Q21
        mac a0, x0, x1
        mac a1, x0, y0
@fitted:
        call ratio                              ; Q16 over Q20: the slope over KATES_STEEPEST
        mov x0, a0
        mov y0, #q(20 * log10(2) * KATES_STEEPEST, 16)
        mpy a0, x0, y0
        ret
        .endfunction

; kates_close_block: turns the sums into features, and clears them for the next block.
; Out:  kates_features, Q16
; Uses: all data registers and accumulators, r0 to r2, r4, n0
        .function kates_close_block, kates_block
        kates_normalise kates_levels, kates_bin_sums, KATES_SPECTRA
        kates_normalise kates_envelope, kates_frame_sums, KATES_BINS
        clear_words kates_bin_sums
        run_chain kates_statistics

        ld a0, x:[KATES_MEAN]
        ld a1, x:[KATES_VARIANCE]
        asr a1, a1, #1
        sub a0, a1
        mov x0, #q(log2(KATES_LARGEST_MODULATION), 16)
        min a0, a0, x0
        st x:[kates_features + 3], a0

        ld a0, x:[KATES_TOTAL]
        ld a1, x:[KATES_BY_OCTAVE]
        sub a0, a1
        add a0, a0, #q(6 - 3, 16)
        st x:[kates_features], a0

        ; The low slope takes the bins up to the mean frequency.
        asl a0, a0, #20 - 16 || mov n0, #KATES_LEAST_BINS
        mov r4, #kates_octaves + KATES_LEAST_BINS
        loop #KATES_BINS - 2 * KATES_LEAST_BINS, @split
        ld y0, y:[r4]+
        cmp y0, a0
        breakgt
        adda n0, #1
@split: mov r2, #0
        call kates_slope
        st x:[kates_features + 1], a0
        mov r2, n0
        mov n0, #KATES_BINS
        suba n0, r2
        call kates_slope
        st x:[kates_features + 2], a0
        ret
        .endfunction
