; Calls `background` for ever, and `on_audio` as the handler for each frame.
        .include "input.asm"
        .vector IRQ_FIFO0, on_audio

        .function start
        start_input input
        ei
@again: call background
        jmp @again
        .endfunction
