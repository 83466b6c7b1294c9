; Gives a frame back to the IOC while a chain still reads it.
        .include "lib/input.asm"

        .section shared
half:   .space HOP, q23
        .chain halve, interrupt=0
        scale input=fifo_read_view(0), output=half, count=HOP, factor=q(0.5)
        .endchain

        .function start
        start_input input
@frame: await_frame
        set_register HEAR_LAUNCH, halve
        mov y0, #HOP
        .if FAULTY
        st x:[FIFO0_CONSUME], y0                ; finds race input
        .endif
@busy:  ld x0, x:[HEAR_BUSY]
        tst x0
        jne @busy
        .if !FAULTY
        st x:[FIFO0_CONSUME], y0
        .endif
        .frame_done
        jmp @frame
        .endfunction
