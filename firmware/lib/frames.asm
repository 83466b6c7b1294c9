; Input and HEAR for firmware that does one thing at a time. Interrupts stay disabled: their lines
; only end a `sleep`. Each macro uses x0. The includer defines INPUT_FIFO.

CHAIN_INTERRUPT = 0                             ; every chain raises this
WAKING_LINES = 1 << (IRQ_HEAR0 + CHAIN_INTERRUPT) | 1 << (IRQ_FIFO0 + INPUT_FIFO)

        .include "lib/registers.asm"

; start_input: input 0 flows into `ring`, a hop at a time.
        .macro start_input ring
        open_fifo INPUT_FIFO, ring
        set_register FIFO{INPUT_FIFO}_THRESHOLD, FRAME
        set_register IOC_INPUT0_FIFO, INPUT_FIFO
        set_register IOC_BLOCK, HOP
        set_register IRQ_ENABLE, WAKING_LINES
        set_register IOC_ENABLE, IOC_INPUT0
        .endmacro

; doze: the lines are cleared before the caller looks at a device, so no event is missed.
        .macro doze
        sleep
        set_register IRQ_PENDING, WAKING_LINES
        .endmacro

; await_frame: sleeps until the FIFO holds a frame.
        .macro await_frame
        jmp @look
@wait:  doze
@look:  ld x0, x:[FIFO{INPUT_FIFO}_LEVEL]
        cmp x0, #FRAME
        jlt @wait
        .endmacro

; run_chain: sleeps until HEAR has run the chain.
        .macro run_chain chain
        set_register HEAR_LAUNCH, chain
@wait:  doze
        ld x0, x:[HEAR_BUSY]
        tst x0
        jne @wait
        .endmacro
