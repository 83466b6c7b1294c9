; Setting up devices. Each macro uses x0.

        .macro set_register register, value
        mov x0, #value
        st x:[register], x0
        .endmacro

; open_fifo: makes the labelled words, in shared RAM, the empty ring of that FIFO.
        .macro open_fifo fifo, ring
        set_register FIFO{fifo}_START, ring
        set_register FIFO{fifo}_SIZE, size(ring)
        .endmacro
