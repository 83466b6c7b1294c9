; The schedule of section 3 of the paper. The CFX classifies the last vector while HEAR works on
; the new frame, and the IOC collects the next:
;
;   interrupt   FIFO                                 HEAR 0                    HEAR 1
;   CFX         classify . . . . . . . . . . . . . . mel_binning . . . . . . . lifter_delta
;   HEAR        window, fft, magnitude                             log, idct
;
; With MEL_ON_HEAR, one chain does all from window to idct.

INTERRUPTS = 1 << IRQ_FIFO0 | 1 << IRQ_HEAR0 | 1 << IRQ_HEAR1 | 1 << IRQ_END_OF_INPUT
        .vector IRQ_FIFO0, on_audio
        .vector IRQ_HEAR1, on_cepstra
        .vector IRQ_END_OF_INPUT, on_end

        .section x
; Interrupts from the input since the pipeline was last at rest. More than one means that something
; came during a frame, and has been left for when that frame is done.
input_events:
        .word 0
        .section program

; count_input_event: afterwards the condition `eq` holds if the pipeline was at rest.
; Uses: a0, a1
        .macro count_input_event
        ld a0, x:[input_events]
        add a1, a0, #1
        min a1, a1, #2
        st x:[input_events], a1
        tst a0
        .endmacro

; on_audio: a frame has come. HEAR starts on it, unless it is still busy with the last.
        .function on_audio, control
        count_input_event
        jne frame_started
start_frame:
        .if MEL_ON_HEAR
        set_register HEAR_LAUNCH, front_end_chain
        .else
        set_register HEAR_LAUNCH, spectrum_chain
        .endif
        classify_vector
frame_started:
        reti
        .endfunction

        .if !MEL_ON_HEAR
        .vector IRQ_HEAR0, on_spectrum
; on_spectrum: bins HEAR's magnitudes, and hands the channels back to it.
        .function on_spectrum, control
        set_register FIFO0_CONSUME, HOP
        call mel_binning
        set_register HEAR_LAUNCH, cepstrum_chain
        reti
        .endfunction
        .endif

; on_cepstra: ends the frame, and takes up whatever came from the input meanwhile.
        .function on_cepstra, control
        .if MEL_ON_HEAR
        set_register FIFO0_CONSUME, HOP
        .endif
        next_vector
        mark_frame
        ld a0, x:[input_events]
        cmp a0, #1
        jgt @catch_up
@rest:  set_register input_events, 0
        reti
@catch_up:
        ld a0, x:[FIFO0_LEVEL]
        cmp a0, #FRAME
        jge start_frame
        ld a0, x:[IOC_ENDED]
        tst a0
        jeq @rest
        jmp drain
        .endfunction

; on_end: the recording is over. If a frame is under way, on_cepstra drains after it.
        .function on_end, control
        count_input_event
        jeq drain
        reti
        .endfunction
