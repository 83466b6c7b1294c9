; Clears all of a buffer but its last word, then copies it, then uses the copy.
        .include "lib/each_frame.asm"

        .section x
sums:   .space 8
copies: .space 8

        .function process
        mov r0, #sums
        mov x0, #0
        loop #FAULTY ? 7 : 8, @cleared
        st x:[r0]+, x0
@cleared:
        mov r0, #sums
        mov r1, #copies
        loop #8, @copied
        ld x0, x:[r0]+                          ; finds uninitialised sums
        st x:[r1]+, x0
@copied:
        ld a0, x:[copies + 7]
        add a0, #1
        st x:[result], a0
        ret
        .endfunction
