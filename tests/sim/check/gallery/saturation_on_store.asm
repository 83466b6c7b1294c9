; The sum of two samples does not fit a word.
        .include "lib/each_frame.asm"

        .function process
        ld a0, x:[frame]
        ld a1, x:[frame + 1]
        add a0, a1
        .if !FAULTY
        asr a0, a0, #1
        .endif
        st x:[result], a0                       ; finds saturation result
        ret
        .endfunction
