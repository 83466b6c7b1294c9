; The loop works, but its count is set afresh in every pass.
        .include "lib/input.asm"

        .function start
        mov n0, #3
@again:
        .if FAULTY
        mov n0, #3
        .endif
        st x:[result], n0
        adda n0, #-1
        cmp n0, #0
        jne @again                              ; finds hang start
        halt
        .endfunction
