; A filter's state is reserved, but never set.
        .include "lib/each_frame.asm"

        .section x
        .if FAULTY
state:  .space 1, q23
        .else
state:  .zero 1, q23
        .endif

        .function process
        ld a0, x:[state]                        ; finds uninitialised state
        ld a1, x:[frame]
        add a0, a1
        asr a0, a0, #1
        st x:[state], a0
        ret
        .endfunction
