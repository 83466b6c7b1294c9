; A ring is longer than its buffer. Its pointer is kept in memory between frames.
        .include "lib/each_frame.asm"

        .section x
newest: .word delay
delay:  .zero 5, q23
other:  .zero 5, q23

        .function process
        ld r0, x:[newest]
        mov b0, #delay
        mov l0, #FAULTY ? 6 : 5
        ld x0, x:[frame]
        st x:[r0]+%, x0                         ; finds bounds delay
        st x:[newest], r0
        ret
        .endfunction
