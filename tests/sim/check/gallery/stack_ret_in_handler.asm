; A handler ends with ret.
        .include "lib/background.asm"

        .function background
        sleep
        ret
        .endfunction

        .function on_audio
        set_register FIFO0_CONSUME, HOP
        .frame_done
        .if FAULTY
        ret                                     ; finds stack on_audio
        .else
        reti
        .endif
        .endfunction
