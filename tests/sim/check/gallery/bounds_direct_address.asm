; The last element is one below the size.
        .include "lib/each_frame.asm"

        .function process
        ld x0, x:[frame + (FAULTY ? HOP : HOP - 1)] ; finds bounds frame
        ret
        .endfunction
