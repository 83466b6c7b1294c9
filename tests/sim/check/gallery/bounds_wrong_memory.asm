; A pointer to X memory is used on Y.
        .include "lib/each_frame.asm"

        .section x
gain:   .q23 0.5
        .section y
other:  .zero 8

        .function process
        mov r4, #gain
        .if FAULTY
        ld x0, y:[r4]                           ; finds bounds gain
        .else
        ld x0, x:[r4]
        .endif
        st x:[result], x0
        ret
        .endfunction
