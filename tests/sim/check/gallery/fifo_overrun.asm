; Takes half of each block out of the input.
        .include "lib/background.asm"

        .function background
        sleep
        ret
        .endfunction

        .function on_audio
        mov x0, #FAULTY ? HOP // 2 : HOP
        st x:[FIFO0_CONSUME], x0                ; finds fifo input
        .frame_done
        reti
        .endfunction
