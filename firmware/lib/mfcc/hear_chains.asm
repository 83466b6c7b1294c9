; The front end's work on HEAR.

        .section shared
        .table window_weights
shaped: .zero FFT_SIZE, q23                     ; beyond FRAME it stays 0, and pads the FFT
bins:   .space FFT_SIZE + 2, q23
        .table cosines
        .if PREEMPHASIS != 0
        .table echo_weights
        .endif
        .if MEL_ON_HEAR
        .table mel_runs
        .table mel_weights
        .endif
        .section program

; The oldest FRAME samples of AUDIO_FIFO, to magnitudes and their block exponent. The exponent
; keeps quiet frames as precise as loud ones, and goes back in at the logarithm.
        .macro spectrum_steps
        window input=fifo_read_view(AUDIO_FIFO), coefficients=window_weights, output=shaped,
                count=FRAME
        .if PREEMPHASIS != 0
        ; Each sample loses a share of the one before; echo_weights is that share of the window.
preemphasis:
        window input=fifo_read_view(AUDIO_FIFO), coefficients=echo_weights, output=bins,
                count=FRAME - 1
preemphasis:
        add input=shaped + 1, other=bins, output=shaped + 1, count=FRAME - 1
        .endif
        fft input=shaped, output=bins, size=FFT_SIZE, exponent=exponent
        magnitude input=bins, output=magnitudes, count=FFT_SIZE // 2
        .endmacro

; mel to log_mel, on HTK's scale and with its floor, and on to cepstra.
        .macro cepstrum_steps
        .if POWER_SPECTRUM
        log input=mel, output=log_mel, count=MEL_CHANNELS, exponent=exponent, exponent_scale=2,
                shift=LOG_SHIFT, floor=-64, fraction=LOG_BITS
log:    subtract input=log_mel, other=mel_scales, output=log_mel, count=MEL_CHANNELS
log:    clip input=log_mel, output=log_mel, count=MEL_CHANNELS, least=0
        .else
        log input=mel, output=log_mel, count=MEL_CHANNELS, exponent=exponent, shift=LOG_SHIFT,
                floor=0, fraction=LOG_BITS
        .endif
idct:   matrix input=log_mel, coefficients=cosines, output=cepstra, rows=STATICS,
                columns=MEL_CHANNELS, shift=CEPSTRUM_BITS - LOG_BITS
        .endmacro

        .if MEL_ON_HEAR
        .chain front_end_chain, interrupt=CEPSTRUM_INTERRUPT
        spectrum_steps
mel_binning:
        banded input=magnitudes, bands=mel_runs, coefficients=mel_weights, output=mel,
                rows=MEL_CHANNELS, columns=FFT_SIZE // 2, terms=size(mel_weights)
        cepstrum_steps
        .endchain
        .else
        .chain spectrum_chain, interrupt=SPECTRUM_INTERRUPT
        spectrum_steps
        .endchain
        .chain cepstrum_chain, interrupt=CEPSTRUM_INTERRUPT
        cepstrum_steps
        .endchain
        .endif
