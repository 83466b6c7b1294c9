; Firmware whose cycles can be counted by hand. A call, a jump, a return and a store to a device
; take 2 cycles each, as does the entry of an interrupt; all else takes 1.

BLOCK = 64

        .entry boot
        .vector IRQ_FIFO0, on_audio
        .include "lib/registers.asm"

        .section shared
ring:   .space 2 * BLOCK
        .section x
verdict:
        .word 0
        .section program

; 3 cycles a frame, if it sleeps.
        .function boot
        open_fifo 0, ring
        set_register FIFO0_THRESHOLD, BLOCK
        set_register IOC_BLOCK, BLOCK
        set_register IRQ_ENABLE, 1 << IRQ_FIFO0
        set_register IOC_ENABLE, IOC_INPUT0
        ei
@idle:
        .if SLEEPS
        sleep
        .endif
        jmp @idle
        .endfunction

; 11 cycles with its entry and its vector, and 27 with what it calls. The marks come after 25.
        .function on_audio
        set_register FIFO0_CONSUME, BLOCK
        call outer
        .decision verdict
        .frame_done
        reti
        .endfunction

; 6 cycles, and 16 with what it calls.
        .function outer
        call inner
        call inner
        ret
        .endfunction

; 5 cycles.
        .function inner
        nop
        nop
        nop
        ret
        .endfunction
