; Patches a step to a count of 0.
        .include "lib/each_frame.asm"

        .section shared
half:   .space HOP, q23
        .chain halve, interrupt=0
        scale input=frame, output=half, count=HOP, factor=0 ; finds illegal halve
        .endchain

        .function process
        mov x0, #FAULTY ? 0 : HOP
        st x:[halve + 3], x0
        run_chain halve
        ret
        .endfunction
