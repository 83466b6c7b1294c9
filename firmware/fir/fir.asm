; A low-pass filter from the input to the output, a block of HOP samples at a time.
;
; The output lags by two blocks, one to collect and one to compute, plus the filter's own delay.

        .include "lib/registers.asm"

        .entry boot
        .vector IRQ_FIFO0, filter

        .section shared
input:  .space 2 * HOP, q23
output: .zero 2 * HOP, q23

        .section x
delay:  .zero TAPS, q23                         ; a ring of the latest samples

; A sinc under a Hamming window, scaled to a gain of 1 at 0 Hz.
        .macro shape_of i
        .set ANGLE = 2 * pi * CUTOFF / SAMPLE_RATE * (i - (TAPS - 1) / 2)
        .set WINDOW = 0.54 - 0.46 * cos(2 * pi * i / (TAPS - 1))
        .set SHAPE = WINDOW * (ANGLE == 0 ? 1 : sin(ANGLE) / ANGLE)
        .endmacro

        .set SUM = 0
        .repeat TAPS, i
        shape_of i
        .set SUM = SUM + SHAPE
        .endrepeat

        .section y
coefficients:
        .repeat TAPS, i
        shape_of i
        .q23 SHAPE / SUM
        .endrepeat

        .section program

        .function boot, control                 ; sets up, and then only sleeps
        mov r0, #delay
        mov b0, #delay
        mov l0, #TAPS
        mov n0, #1
        open_fifo 0, input
        set_register FIFO0_THRESHOLD, HOP
        open_fifo 4, output
        set_register FIFO4_PRODUCE, HOP         ; silence, to play while the first block is filtered
        set_register IOC_BLOCK, HOP
        set_register IRQ_ENABLE, 1 << IRQ_FIFO0
        set_register IOC_ENABLE, IOC_INPUT0 | IOC_OUTPUT
        ei
@idle:  sleep
        jmp @idle
        .endfunction

; filter: moves one block from FIFO 0 through the filter into FIFO 4. All in Q23.
; Keeps r0 on the oldest sample of `delay` with n0 = 1.
; Uses x0, y0, a0 and r4, which the idle loop does not.
        .function filter
        loop #HOP, @done
        ld x0, x:[FIFO0_DATA]
        mov r4, #coefficients
        clr a0 || st x:[r0]+n%, x0
        ld x0, x:[r0]+n% || ld y0, y:[r4]+
        loop #TAPS - 1, @last
        mac a0, x0, y0 || ld x0, x:[r0]+n% || ld y0, y:[r4]+
@last:  mac a0, x0, y0
        .saturates                              ; the filter's overshoot on full-scale input
        st x:[FIFO4_DATA], a0
@done:  .frame_done
        reti
        .endfunction
