; An index from the signal is not limited, and lands inside the next table.
        .include "lib/each_frame.asm"

        .section y
curve:  .zero 8, q23
other:  .zero 8, q23

        .function process
        ld a0, x:[frame]
        asr a0, a0, #20
        trunc a0, a0
        abs a0, a0
        .if !FAULTY
        min a0, a0, #7
        .endif
        mov r4, #curve
        adda r4, a0
        ld x0, y:[r4]                           ; finds bounds curve
        st x:[result], x0
        ret
        .endfunction
