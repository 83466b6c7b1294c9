; The handler uses x1, which the background needs, and does not restore it.
        .include "lib/background.asm"

        .section x
saved:  .space 5

        .function background
        mov x1, #5
        loop #100, @waited
        nop
@waited:
        st x:[result], x1
        ret
        .endfunction

        .function on_audio
        .if !FAULTY
        st x:[saved], x1
        .endif
        mov x1, #HOP                            ; finds clobber x1
        st x:[FIFO0_CONSUME], x1
        .if !FAULTY
        ld x1, x:[saved]
        .endif
        .frame_done
        reti
        .endfunction
