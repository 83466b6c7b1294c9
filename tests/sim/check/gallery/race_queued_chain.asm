; Launches two chains, waits for the first, and reads the output of the second.
        .include "lib/each_frame.asm"

        .section shared
half:   .space HOP, q23
        .chain halve, interrupt=0
        scale input=frame, output=half, count=HOP, factor=q(0.5)
        .endchain
quarter:
        .space HOP, q23
        .chain halve_again
        scale input=half, output=quarter, count=HOP, factor=q(0.5)
        .endchain

        .function process
        set_register HEAR_LAUNCH, halve
        set_register HEAR_LAUNCH, halve_again
@busy:  ld x0, x:[HEAR_BUSY]
        cmp x0, #FAULTY ? 1 : 0
        jgt @busy
        loop #200, @later
        nop
@later:
        ld x0, x:[quarter]                      ; finds race quarter
        st x:[result], x0
@idle:  ld x0, x:[HEAR_BUSY]
        tst x0
        jne @idle
        ret
        .endfunction
