; Sends the peak of each block to a level alarm outside the chip, and counts the alarms.
; Handlers do not nest and the idle loop only sleeps, so they save no registers.

        .include "lib/registers.asm"

BLOCK = 16
ALARM_THRESHOLD = EXTERNAL_BASE
ALARM_LEVEL = EXTERNAL_BASE + 1

        .entry boot
        .vector IRQ_FIFO0, measure
        .vector IRQ_EXTERNAL, count_alarm

        .section shared
alarms: .zero 1                                 ; first in shared RAM, where the platform reads it
input:  .space 2 * BLOCK, q23
        .section program

        .function boot
        open_fifo 0, input
        set_register ALARM_THRESHOLD, q(0.25)
        set_register IOC_BLOCK, BLOCK
        set_register IRQ_ENABLE, 1 << IRQ_FIFO0 | 1 << IRQ_EXTERNAL
        set_register IOC_ENABLE, IOC_INPUT0
        ei
@idle:  sleep
        jmp @idle
        .endfunction

        .function measure
        ld r0, x:[FIFO0_READ]                   ; the ring holds whole blocks, so none wraps
        clr a0
        loop #BLOCK, @end
        ld x0, x:[r0]+
        abs a1, x0
        max a0, a0, a1
@end:   set_register FIFO0_CONSUME, BLOCK
        st x:[ALARM_LEVEL], a0
        reti
        .endfunction

        .function count_alarm
        ld a0, x:[alarms]
        add a0, #1
        st x:[alarms], a0
        reti
        .endfunction
