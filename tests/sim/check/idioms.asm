; Correct code that a careless checker would take for faulty.
        .include "gallery/lib/input.asm"
        .vector IRQ_TIMER, on_timer

        .section x
left:   .zero 4, q23
right:  .zero 4, q23
right_end:
unset:  .space 4
saved:  .space 5
state:                                          ; a label with no words of its own, for a pointer through all three
first:  .space 2
second: .space 2
third:  .space 2
        .section y
        .align 8
turned: .zero 8
        .section shared
pairs:  .space 8
evens:  .space 4
        .chain pick, interrupt=0
        copy input=pairs, output=evens, count=4, stride=2
        .endchain

; Saves and restores registers that may be unset, or hold a word from beyond a buffer.
        .function on_timer
        st x:[saved], x0
        st x:[saved + 1], a3.g
        st x:[saved + 2], a3.h
        st x:[saved + 3], a3.l
        st x:[saved + 4], r7
        mov r7, #0
        mov x0, #1
        clr a3
        tst a3
        ld r7, x:[saved + 4]
        ld a3.l, x:[saved + 3]
        ld a3.h, x:[saved + 2]
        ld a3.g, x:[saved + 1]
        ld x0, x:[saved]
        reti
        .endfunction

; Three stages deep, so it loads two words too many and multiplies one of them.
        .function pipeline
        mov r0, #right
        mov r1, #left
        mov y0, #q(0.5)
        ld x0, x:[r0]+
        mpy a0, x0, y0 || ld x0, x:[r0]+
        loop #4, @end
        st x:[r1]+, a0
        mpy a0, x0, y0 || ld x0, x:[r0]+
@end:   ret
        .endfunction

        .function pointers
        mov x0, #0
        mov r0, #state
        loop #6, @cleared
        st x:[r0]+, x0
@cleared:
        mov r0, #left                           ; two buffers in step
        mov n0, #right - left
        st x:[r0+n], x0
        mov r0, #right_end - 1                  ; down from the end
        st x:[r0]-, x0
        mov r0, #left - 1                       ; from just before the start
        st x:[r0+1], x0
        mov r0, #left + 2                       ; the same place in another buffer
        mov n0, #left
        suba r0, n0
        st x:[r0+right], x0
        mov r4, #turned
        mov n0, #4
        loop #16, @end
        st y:[r4]+n~, x0
@end:   ret
        .endfunction

        .function unset_values
        ld x1, x:[unset]                        ; a copy that nothing uses
        st x:[unset + 1], x1
        xor a1, a1, a1
        tst a1
        moveq n2, x0                            ; sets n2, whatever it held
        movne n2, x1                            ; does not take x1
        cmp n2, #0
        ret
        .endfunction

; Writes only the words that the chain reads, and works between them while it runs.
        .function interleaved
        mov r0, #pairs
        mov n0, #2
        loop #4, @filled
        st x:[r0]+n, n0
@filled:
        set_register HEAR_LAUNCH, pick
        st x:[pairs + 1], n0
        mov r1, #evens
        ld x1, x:[r1]+                          ; too soon, but never used
@busy:  ld x0, x:[HEAR_BUSY]
        tst x0
        jne @busy
        ld a0, x:[evens]
        add a0, #1
        ret
        .endfunction

        .function start
        set_register TIMER_PERIOD, 37
        set_register IRQ_ENABLE, 1 << IRQ_TIMER
        ei
        loop #50, @end
        call pipeline
        call pointers
        call unset_values
        call interleaved
@end:   halt
        .endfunction
