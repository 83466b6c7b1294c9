; The handler saves an accumulator as one word, which loses the low one.
        .include "lib/background.asm"

        .section x
saved:  .space 5

        .function background
        mov x1, #3
        mpy a0, x1, x1
        loop #100, @waited
        nop
@waited:
        st x:[result], a0.l
        ret
        .endfunction

        .function on_audio
        .if FAULTY
        st x:[saved], a0
        .else
        st x:[saved], a0.h
        st x:[saved + 1], a0.l
        st x:[saved + 2], a0.g
        .endif
        mov a0, #HOP                            ; finds clobber a0
        st x:[FIFO0_CONSUME], a0
        ld a0, x:[saved]
        .if !FAULTY
        ld a0.l, x:[saved + 1]
        ld a0.g, x:[saved + 2]
        .endif
        .frame_done
        reti
        .endfunction
