; A count by twos steps over its end.
        .include "lib/input.asm"

        .function start
        mov n0, #FAULTY ? 7 : 8
@again: adda n0, #-2
        cmp n0, #0
        jne @again                              ; finds hang start
        halt
        .endfunction
