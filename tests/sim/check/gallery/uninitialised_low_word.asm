; Loads the high word and the guard of an accumulator, and forgets the low word.
        .include "lib/each_frame.asm"

        .function process
        ld a2.h, x:[result]
        ld a2.g, x:[result]
        .if !FAULTY
        ld a2.l, x:[result]
        .endif
        add a2, #1                              ; finds uninitialised a2
        ret
        .endfunction
