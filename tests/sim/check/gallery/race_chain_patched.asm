; Changes a parameter of a chain that has been launched.
        .include "lib/each_frame.asm"

        .section shared
half:   .space HOP, q23
        .chain halve, interrupt=0
        scale input=frame, output=half, count=HOP, factor=q(0.5)
        .endchain

        .function process
        set_register HEAR_LAUNCH, halve
        .if !FAULTY
@busy:  ld x0, x:[HEAR_BUSY]
        tst x0
        jne @busy
        .endif
        mov x0, #HOP
        st x:[halve + 3], x0                    ; finds race halve
        run_chain halve
        ret
        .endfunction
