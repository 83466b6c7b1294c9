; Steps around a ring whose length was never given.
        .include "lib/each_frame.asm"

        .function process
        mov r1, #frame
        mov b1, #frame
        .if !FAULTY
        mov l1, #HOP
        .endif
        ld x0, x:[r1]+%                         ; finds uninitialised l1
        ret
        .endfunction
