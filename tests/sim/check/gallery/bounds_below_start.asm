; A loop walks down through a buffer, and one word further.
        .include "lib/each_frame.asm"

        .section x
gain:   .q23 0.5
sums:   .space 8

        .function process
        mov r0, #sums + 7
        mov x0, #0
        loop #FAULTY ? 9 : 8, @cleared
        st x:[r0]-, x0                          ; finds bounds sums
@cleared:
        ret
        .endfunction
