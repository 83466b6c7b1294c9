; A chain takes more samples than have arrived.
        .include "lib/input.asm"

        .section shared
half:   .space 2 * HOP, q23
        .chain halve, interrupt=0
COUNT = FAULTY ? HOP + 1 : HOP
        scale input=fifo_read_view(0), output=half, count=COUNT, factor=0 ; finds race input
        .endchain

; The first pass also reads a word that nothing has written: may find uninitialised
        .function start
        start_input input
@frame: await_frame
        run_chain halve
        set_register FIFO0_CONSUME, HOP
        .frame_done
        jmp @frame
        .endfunction
