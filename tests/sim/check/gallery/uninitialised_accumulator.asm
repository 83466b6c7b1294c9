; Sums into an accumulator that was never cleared.
        .include "lib/each_frame.asm"

        .function process
        .if !FAULTY
        clr a0
        .endif
        mov r0, #frame
        mov y0, #0
        loop #HOP, @summed
        ld x0, x:[r0]+
        mac a0, x0, y0                          ; finds uninitialised a0
@summed:
        st x:[result], a0
        ret
        .endfunction
