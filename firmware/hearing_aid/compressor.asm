; Compression and noise reduction in eight bands, centred on an audiogram's frequencies. Levels are
; in dB SPL and gains in dB, both Q16. The gains from one frame's levels apply to the next frame.

FFT_SIZE = 128
BINS = FFT_SIZE / 2 + 1
BANDS = 8
DB_PER_OCTAVE = 20 * log10(2)
GAIN_OCTAVES = 11                               ; gains stay below 2^11
MOST_GAIN = 66
LEAST_GAIN = -60

ATTACK = 0.005                                  ; s; the release is the program's
QUIETEST = 10                                   ; dB SPL: less counts as this
FLOOR_RISE = 1.5                                ; s: slow, so that speech does not lift the floor
FLOOR_FALL = 0.06
NOISE_MARGIN = 13                               ; dB over the floor at which the cut has gone
NOISE_RANGE = 8                                 ; dB below that at which it is whole
; Noise, however steady, wavers by about 1 dB from frame to frame. A tone does not, and is spared.
WAVER_TIME = 0.1                                ; s
TONE_WAVER = 0.45                               ; dB, up to which there is no cut
WAVER_RANGE = 0.25                              ; dB above that at which it is whole
MOST_WAVER = 2                                  ; dB: so that a step in level is soon forgotten

; The spectrum's energy for a sine of amplitude 1, under the sine window.
SINE_ENERGY = FFT_SIZE * (WINDOW / 2) / 4

; band: defines CENTREn, in bins, and PRESCRIBEDn, in dB, for the next band.
        .set bands_made = 0
        .macro band hertz
CENTRE{bands_made} = hertz * FFT_SIZE / SAMPLE_RATE
PRESCRIBED{bands_made} = FLAT ? 0 : GAIN_{hertz}
        .set bands_made = bands_made + 1
        .endmacro
        band 250
        band 500
        band 1000
        band 1500
        band 2000
        band 3000
        band 4000
        band 6000

        .section y
; A band's gain reaches to its neighbours' centres, and its level is measured a bin beyond them.
; So each band that amplifies a tone hears all of it, and the curve holds at any frequency.
detectors:                                      ; each band's first word, and its words less one
        .repeat BANDS, i
        .if i == 0
@first = 0
        .else
@first = CENTRE{i - 1} - 1
        .endif
        .if i == BANDS - 1
@last = BINS - 1
        .else
@last = CENTRE{i + 1} + 1
        .endif
        .word spectrum + 2 * @first, 2 * (@last - @first) + 1
        .endrepeat
prescription:
        .repeat BANDS, i
        .q16 PRESCRIBED{i}
        .endrepeat
spans:                                          ; bins from each centre to the next, and 1 over that
        .repeat BANDS - 1, i
        .word CENTRE{i + 1} - CENTRE{i}, q(1 / (CENTRE{i + 1} - CENTRE{i}))
        .endrepeat

        .section x
envelopes:
        .repeat BANDS
        .q16 QUIETEST
        .endrepeat
noise_trackers:                                 ; each band's last level, its waver, and its floor
        .repeat BANDS
        .q16 QUIETEST, 0, 100
        .endrepeat
band_gains:
        .space BANDS, DB_BITS
        .section shared
bin_gains:                                      ; in octaves, for HEAR's exp2
        .space BINS, q16

; follow: moves the value at `pointer` toward a0, by y0 of the gap if it rises, and y1 if it falls.
; Out:  a0, the new value; the pointer moves on
; Uses: x0, y0, a1
        .macro follow pointer
        ld a1, x:[pointer]
        sub a0, a1
        tst a0 || mov x0, a0
        mov a0, y0
        copylt a0, y1
        mov y0, a0
        mac a1, x0, y0
        rnd a0, a1 || st x:[pointer]+, a1
        .endmacro

; measure_levels: each band's level in this frame, taken into its envelope, waver and floor.
; In:   spectrum, spectrum_exponent, release_share
; Out:  envelopes, noise_trackers
; Uses: all data registers, a0 to a2, r0 to r2, r4, n0
        .function measure_levels, levels
        mov r1, #envelopes
        mov r2, #noise_trackers
        mov r4, #detectors
        ld a2, x:[spectrum_exponent]
        asl a2, a2, #1
        loop #BANDS, @end
        ld r0, y:[r4]+
        ld n0, y:[r4]+
        clr a0 || ld x0, x:[r0]+
        .bound 2 * (BINS - CENTRE{BANDS - 2} + 1)
        loop n0, @summed
        mac a0, x0, x0 || ld x0, x:[r0]+
@summed:
        mac a0, x0, x0
        norm a1, a0
        sub a1, a2, a1 || mov x1, a1            ; the energy's octaves, but for a factor 0.5 to 1
        shift a0, a0, x1
        mov x0, a0.h
        mov x1, a1
        ; For that factor m, log2(m) is -1.38 m^2 + 4.04 m - 2.66 to within 0.006.
        mov a0, #q(4.0395 * DB_PER_OCTAVE / 2, DB_BITS)
        mov y0, #q(-1.3794 * DB_PER_OCTAVE / 2, DB_BITS)
        mac a0, x0, y0
        mov y0, a0
        mov a0, #q(INPUT_FULL_SCALE - 10 * log10(SINE_ENERGY) - 2.6650 * DB_PER_OCTAVE / 2, DB_BITS)
        mac a0, x0, y0
        mov y0, #q(DB_PER_OCTAVE / 2, DB_BITS)
        maci a0, x1, y0
        mov x1, #q(QUIETEST, DB_BITS)
        max a0, a0, x1
        mov x1, #q(127, DB_BITS)
        min a0, a0, x1

        ld x0, x:[r2]
        sub a1, a0, x0 || st x:[r2]+, a0
        abs a1, a1 || ld x1, x:[r2]
        min a1, a1, #q(MOST_WAVER, DB_BITS)
        sub a1, x1
        copy a1, x1 || mov x0, a1
        mov y0, #q(HOP_SECONDS / WAVER_TIME)
        mac a1, x0, y0
        st x:[r2]+, a1

        mov y0, #q(1 - exp(-HOP_SECONDS / ATTACK))
        ld y1, x:[release_share]
        follow r1
        mov y0, #q(HOP_SECONDS / FLOOR_RISE)
        mov y1, #q(HOP_SECONDS / FLOOR_FALL)
        follow r2
@end:   ret
        .endfunction

; share_of: `target` = a1 over `range` dB, which is a power of two, in Q23 and held to 0 to 1.
; Uses: y0, a1
        .macro share_of target, range
        max a1, a1, #0
        asl a1, a1, #23 - DB_BITS - round(log2(range))
        mov y0, #q(1)
        min a1, a1, y0
        mov target, a1
        .endmacro

; update_gains: each band's gain from the prescription, compression and noise reduction; then
; each bin's.
; In:   envelopes, noise_trackers, noise_cut, volume
; Out:  band_gains, bin_gains
; Uses: all data registers, a0 to a2, r0 to r2, r4, n0
        .function update_gains, compression
        mov r0, #envelopes
        mov r1, #noise_trackers
        mov r2, #band_gains
        mov r4, #prescription
        ld a2, x:[volume]
        mov x0, #q(INPUT_FULL_SCALE - OUTPUT_FULL_SCALE, DB_BITS)
        add a2, x0                              ; from a gain in sound pressure to one in words
        ld y1, x:[noise_cut]
        loop #BANDS, @set
        ld x1, x:[r0]+ || ld a0, y:[r4]+
        mov y0, #q(KNEE, DB_BITS)
        sub a1, x1, y0                          ; over the knee
        max a1, a1, #0
        add a0, a2 || mov x0, a1
        mov y0, #q(FLAT ? 0 : 1 - 1 / RATIO)
        msu a0, x0, y0 || step [r1]+

        ld a1, x:[r1]+
        sub a1, a1, #q(TONE_WAVER, DB_BITS)
        share_of x0, WAVER_RANGE
        ld a1, x:[r1]+
        mov y0, #q(NOISE_MARGIN, DB_BITS)
        add a1, y0
        sub a1, x1                              ; short of the margin over the floor
        share_of x1, NOISE_RANGE
        mpy a1, x0, x1
        mov x0, a1
        msu a0, x0, y1

        mov y0, #q(MOST_GAIN, DB_BITS)
        min a0, a0, y0
        mov y0, #q(LEAST_GAIN, DB_BITS)
        max a0, a0, y0
        st x:[r2]+, a0
@set:
        .profile interpolation                  ; straight lines in dB, and level beyond the ends
        mov r0, #band_gains
        mov r1, #bin_gains
        mov r4, #spans
        mov y1, #q(1 / DB_PER_OCTAVE)
        ld x0, x:[r0]+
        mpy a0, x0, y1
        loop #CENTRE0, @below
        st x:[r1]+, a0
@below: loop #BANDS - 1, @drawn
        ld n0, y:[r4]+
        ld x0, x:[r0]+ || ld y0, y:[r4]+
        mpy a1, x0, y1
        sub a2, a1, a0
        mov x0, a2
        .bound CENTRE{BANDS - 1} - CENTRE{BANDS - 2}
        loop n0, @span
        mac a0, x0, y0 || st x:[r1]+, a0
@span:  copy a0, a1
@drawn: loop #BINS - CENTRE{BANDS - 1}, @end
        st x:[r1]+, a0
@end:   ret
        .endfunction
