; Stores the high word as it is, which wraps around where the sum needs a guard bit.
        .include "lib/each_frame.asm"

        .function process
        ld a0, x:[frame]
        add a0, a0
        .if !FAULTY
        asr a0, a0, #1
        .endif
        st x:[result], a0.h                     ; finds saturation a0
        ret
        .endfunction
