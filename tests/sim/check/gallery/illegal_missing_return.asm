; The last function runs off the end of the program.
        .include "lib/each_frame.asm"

        .function process
        nop                                     ; finds illegal process
        .if !FAULTY
        ret
        .endif
        .endfunction
