; One of most things, for the fuzzer to recombine.
TAPS = 4
        .default GAIN = 0.5
        .set count = (1 << 3) // 2 % 5 ? min(0x7F, 0b101) : -~abs(-3)
        .entry boot
        .vector IRQ_TIMER, tick
        .section y
taps:   .repeat TAPS, i
        .q23 (0.54 - 0.46 * cos(2 * pi * i / (TAPS - 1))) / TAPS
        .endrepeat
        .table weights
        .section x
        .align 8
delay:  .zero TAPS, q23
class:  .word q(GAIN, 15), round(pow(2, 3.5)), size(taps), format(taps), weights[1]
        .section shared
frame:  .space 16, q23
bins:   .space 32
        .chain shape, interrupt=0
        window input=frame, coefficients=frame, output=bins, count=16
        .endchain

        .macro tap sum, pointer=r0
        mac sum, x0, y0 || ld x0, x:[pointer]+ || ld y0, y:[r4]+
        .endmacro

        .section program
        .function boot, control
        mov r0, #delay
        .bound TAPS
        loop #TAPS, @end
        tap a{TAPS % 2}
        .if defined(GAIN) && count > 1
        .saturates
        tap a1, pointer=r1
        .elif 0
        .error "no gain ", GAIN
        .else
        .include "more.asm"
        .endif
@end:   .probe line, delay
        .decision class
        .frame_done
        sleep
        .profile idle
        jmp boot
        .endfunction
tick:   .assert TAPS > 1, "too few: ", TAPS
        halt
