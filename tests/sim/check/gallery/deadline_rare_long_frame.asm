; One frame in 64 does more work than a hop has time for.
        .include "lib/input.asm"

        .section x
count:  .word 0

        .function start
        start_input input
@frame: await_frame
        set_register FIFO0_CONSUME, HOP
        ld a0, x:[count]
        add a0, #1
        and a0, a0, #63
        tst a0
        st x:[count], a0
        jne @done
        loop #FAULTY ? 3000 : 2000, @done
        nop
@done:  .frame_done                             ; finds deadline start
        jmp @frame
        .endfunction
