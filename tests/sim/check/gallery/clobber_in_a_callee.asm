; The handler saves what it uses, but not what the function that it calls does.
        .include "lib/background.asm"

        .section x
saved:  .space 5

        .function background
        mov r0, #result
        mov n0, #0
        loop #100, @waited
        ld x1, x:[r0+n]
@waited:
        ret
        .endfunction

        .function on_audio
        st x:[saved], y0
        .if !FAULTY
        st x:[saved + 1], n0
        .endif
        mov y0, #HOP
        call consume
        .if !FAULTY
        ld n0, x:[saved + 1]
        .endif
        ld y0, x:[saved]
        .frame_done
        reti
        .endfunction

        .function consume
        mov n0, y0                              ; finds clobber n0
        st x:[FIFO0_CONSUME], n0
        ret
        .endfunction
