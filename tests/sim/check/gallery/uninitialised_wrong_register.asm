; Computes in one register, and stores another.
        .include "lib/each_frame.asm"

        .function process
        ld y0, x:[frame]
        .if FAULTY
        st x:[result], y1                       ; finds uninitialised y1
        .else
        st x:[result], y0
        .endif
        ret
        .endfunction
