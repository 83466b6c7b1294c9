; Enables an interrupt that has no vector.
        .include "lib/each_frame.asm"

        .if !FAULTY
        .vector IRQ_TIMER, on_timer
        .endif

        .function on_timer
        reti
        .endfunction

        .function process
        set_register TIMER_PERIOD, 100
        mov x0, #1 << IRQ_TIMER
        st x:[IRQ_ENABLE], x0                   ; finds illegal process
        ei
        sleep
        di
        set_register IRQ_ENABLE, WAKING_LINES
        ret
        .endfunction
