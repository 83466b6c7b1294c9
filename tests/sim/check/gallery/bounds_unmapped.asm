; Stores where this chip has no memory.
        .include "lib/each_frame.asm"

        .function process
        mov r0, #FAULTY ? 0x3000 : result
        st x:[r0], x0                           ; finds bounds process
        ret
        .endfunction
