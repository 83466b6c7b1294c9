; Sums more full-scale products than the guard bits hold.
        .include "lib/each_frame.asm"

        .function process
        clr a0
        mov x0, #q(-1)
        loop #FAULTY ? 256 : 255, @summed
        mac a0, x0, x0                          ; finds saturation process
@summed:
        ret
        .endfunction
