; A pipelined loop may load one word too many, but must not use it.
        .include "lib/each_frame.asm"

        .section y
taps:   .q23 0.1, 0.1, 0.1, 0.1
gain:   .q23 0.5

        .function process
        mov r0, #frame
        mov r4, #taps
        clr a0 || ld x0, x:[r0]+ || ld y0, y:[r4]+
        loop #FAULTY ? 5 : 4, @summed
        mac a0, x0, y0 || ld x0, x:[r0]+ || ld y0, y:[r4]+ ; finds bounds taps
@summed:
        st x:[result], a0
        ret
        .endfunction
