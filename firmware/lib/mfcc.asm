; Mel-frequency cepstra and their deltas, as HTK's HCopy computes them:
;
;   AUDIO_FIFO -> spectrum -> magnitudes -> mel_binning -> mel -> log, IDCT -> cepstra
;              -> lifter_delta -> features
;
; The sizes, formats and coefficient tables come from a model of the kind `hmm`. Before including
; this file, define:
;   AUDIO_FIFO, HISTORY_FIFO                 two FIFOs, by number
;   SPECTRUM_INTERRUPT, CEPSTRUM_INTERRUPT   the HEAR lines, 0 to 3, that the chains raise
;   USE_HEAR, MEL_ON_HEAR, TUNED             switches

        .if USE_HEAR
        .section shared
        .else
        .section x
        .endif
magnitudes:
        .space FFT_SIZE // 2, q23
exponent:                                       ; the block exponent of the magnitudes
        .space 1
mel:    .space MEL_CHANNELS, q23
        .if POWER_SPECTRUM
mel_scales:
        .space MEL_CHANNELS, LOG_BITS
        .endif
log_mel:
        .space MEL_CHANNELS, LOG_BITS
cepstra:
        .space STATICS, CEPSTRUM_BITS
        .section x
features:
        .space FEATURES, FEATURE_BITS
        .section program

        .if USE_HEAR
        .include "mfcc/hear_chains.asm"
        .else
        .include "mfcc/cfx_spectrum.asm"
        .include "mfcc/cfx_cepstrum.asm"
        .endif

        .if !MEL_ON_HEAR && TUNED && !POWER_SPECTRUM
        .include "mfcc/mel_tuned.asm"
        .elif !MEL_ON_HEAR
        .include "mfcc/mel.asm"
        .endif

        .include "mfcc/lifter_delta.asm"
