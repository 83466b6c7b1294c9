; A FIFO is given more words than its buffer has.
        .include "lib/each_frame.asm"

        .section shared
queue:  .space 8
other:  .zero 8

        .function process
        set_register FIFO1_START, queue
        mov x0, #FAULTY ? 16 : 8
        st x:[FIFO1_SIZE], x0                   ; finds bounds queue
        ret
        .endfunction
