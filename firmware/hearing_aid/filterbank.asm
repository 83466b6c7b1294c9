; HEAR's work on a frame: a weighted overlap-add filterbank, with a gain for each of its bins.

        .section shared
; For analysis and synthesis alike. Its squares, a hop apart, add up to 1, so flat gain gives the
; input back.
sine_window:
        .repeat WINDOW, i
        .q23 sin(pi * (i + 0.5) / WINDOW)
        .endrepeat
spectrum:                                       ; kept for the CFX, which measures its levels
        .space 2 * BINS, q23
spectrum_exponent:
        .space 1
linear_gains:
        .space BINS, q23
amplified:
        .space 2 * BINS, q23
amplified_exponent:
        .space 1
overlap:
        .zero WINDOW - HOP, 23 - OUTPUT_HEADROOM

; filterbank_steps: from a window of samples at `frame` to the limiter's input.
        .macro filterbank_steps frame
analysis:
        analyse input=frame, coefficients=sine_window, output=spectrum, size=FFT_SIZE,
                length=WINDOW, exponent=spectrum_exponent
amplification:
        exp2 input=bin_gains, output=linear_gains, count=BINS, shift=-GAIN_OCTAVES
amplification:
        normalise input=linear_gains, output=linear_gains, count=BINS, headroom=0,
                  input_exponent=spectrum_exponent, exponent=amplified_exponent
amplification:
        gain input=spectrum, gains=linear_gains, output=amplified, count=BINS
limiter:
        copy input=unlimited + HOP, output=unlimited, count=LOOK_AHEAD
synthesis:
        .saturates                              ; only far above what the limiter lets through
        synthesise input=amplified, input_exponent=amplified_exponent, coefficients=sine_window,
                   state=overlap, output=unlimited + LOOK_AHEAD, size=FFT_SIZE, length=WINDOW,
                   hop=HOP, shift=GAIN_OCTAVES - OUTPUT_HEADROOM
        limiter_steps
scene_feed:                                     ; the classifier hears the front microphone
        copy input=fifo_read_view(FRONT_FIFO) + WINDOW - HOP, output=fifo_write_view(SCENE_FIFO),
             count=HOP
        .endmacro

        .chain omni_chain, interrupt=FRAME_INTERRUPT
        filterbank_steps fifo_read_view(FRONT_FIFO)
        .endchain

        .chain directional_chain, interrupt=FRAME_INTERRUPT
        directional_steps
        filterbank_steps blended
        .endchain
