; The schedule for a chip without HEAR: the CFX does each step in turn.

INTERRUPTS = 1 << IRQ_FIFO0 | 1 << IRQ_END_OF_INPUT
        .vector IRQ_FIFO0, on_audio
        .vector IRQ_END_OF_INPUT, drain

; on_audio: works through every frame that the FIFO holds. It may use any register.
        .function on_audio, control
@next:  ld a0, x:[FIFO0_LEVEL]
        cmp a0, #FRAME
        jge @frame
        reti
@frame: ld r0, x:[FIFO0_READ]
        mov b0, #audio
        mov l0, #AUDIO_WORDS
        call cfx_window
        set_register FIFO0_CONSUME, HOP
        call cfx_fft
        call cfx_magnitude
        call mel_binning
        call cfx_log
        call cfx_idct
        classify_vector
        next_vector
        mark_frame
        jmp @next
        .endfunction
