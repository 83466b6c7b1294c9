; A loop stores one word into the next buffer.
        .include "lib/each_frame.asm"

        .section x
sums:   .space 8
gain:   .q23 0.5

        .function process
        mov r0, #sums
        mov x0, #0
        loop #FAULTY ? 9 : 8, @cleared
        st x:[r0]+, x0                          ; finds bounds sums
@cleared:
        ret
        .endfunction
