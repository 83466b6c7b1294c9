; Writes a register that can only be read.
        .include "lib/each_frame.asm"

        .function process
        mov x0, #0
        st x:[FAULTY ? FIFO0_LEVEL : FIFO0_STATUS], x0 ; finds illegal process
        ret
        .endfunction
