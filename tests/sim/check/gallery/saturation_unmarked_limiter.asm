; A limiter saturates on purpose, and has to say so.
        .include "lib/each_frame.asm"

        .function process
        ld a0, x:[frame]
        asl a0, a0, #2
        .if !FAULTY
        .saturates
        .endif
        mov x0, a0                              ; finds saturation process
        st x:[result], x0
        ret
        .endfunction
