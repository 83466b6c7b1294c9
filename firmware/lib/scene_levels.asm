; HEAR's part of the scene classifier: from the oldest frame of SCENE_FIFO to log2 of its spectrum,
; in steps of 16-bit audio. It is three chains, so that other firmware can get its own in between.

SCENE_FRAME = 512
SCENE_BANDS = 16
SCENE_BINS = 102                                ; from bin 1: where harmonics are clear
SCENE_TOP_BIN = 207                             ; 6.5 kHz
SCENE_LEVEL_BITS = 14

        .section shared
scene_hann:
        .repeat SCENE_FRAME, i
        .q23 0.5 - 0.5 * cos(2 * pi * (i + 1) / (SCENE_FRAME + 1))
        .endrepeat
scene_levels:                                   ; the bands; then the frame, its spectrum, its bins
        .space SCENE_BANDS + SCENE_FRAME + 2, SCENE_LEVEL_BITS
SCENE_WORK = scene_levels + SCENE_BANDS
scene_exponent:
        .space 1

        .chain scene_spectrum, interrupt=CHAIN_INTERRUPT
        window input=fifo_read_view(SCENE_FIFO), coefficients=scene_hann, output=SCENE_WORK,
               count=SCENE_FRAME
        fft input=SCENE_WORK, output=SCENE_WORK, size=SCENE_FRAME, exponent=scene_exponent
        .endchain

        ; Powers would cost less, but a word of them spans only 69 dB: less than a car's spectrum.
        .chain scene_magnitudes, interrupt=CHAIN_INTERRUPT
        magnitude input=SCENE_WORK + 2, output=SCENE_WORK, count=SCENE_TOP_BIN
        .endchain

; scene_band: the next `bins` magnitudes, over a power of two: near enough their mean.
        .set scene_bands_made = 0
        .set scene_bins_used = 0
        .macro scene_band bins
        sum input=SCENE_WORK + scene_bins_used, output=scene_levels + scene_bands_made,
            count=bins, shift=-ceil(log2(bins))
        .set scene_bands_made = scene_bands_made + 1
        .set scene_bins_used = scene_bins_used + bins
        .endmacro

        .chain scene_logarithms, interrupt=CHAIN_INTERRUPT
        scene_band 3
        scene_band 4
        scene_band 4
        scene_band 4
        scene_band 6
        scene_band 6
        scene_band 8
        scene_band 8
        scene_band 12
        scene_band 12
        scene_band 16
        scene_band 20
        scene_band 24
        scene_band 24
        scene_band 28
        scene_band 28
        log input=scene_levels, output=scene_levels, count=SCENE_BANDS + SCENE_BINS,
            exponent=scene_exponent, shift=15, floor=-3, fraction=SCENE_LEVEL_BITS
        .endchain
        .assert scene_bands_made == SCENE_BANDS && scene_bins_used == SCENE_TOP_BIN
