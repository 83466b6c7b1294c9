; Uses every kind of record that an image has. sample.image is its image in format 1.
        .entry main
        .vector 2, tick

        .section y
gains:  .q23 0.5, -0.25
        .section x
class:  .word -1
        .section shared
frame:  .space 16, q23
        .align 32
bins:   .space 18, q15

        .chain spectrum, interrupt=1
        .saturates
first:  fft input=frame, output=bins, size=16
        magnitude input=bins, output=bins, count=8
        .endchain

        .macro accumulate sum
        .profile sums
        .saturates
        mac sum, x0, y0 || ld y0, y:[r4]+       ; one term
        .endmacro

        .function main
        .bound 2
        loop r0, @end
        accumulate a0
@end:   .probe levels, bins + 2
        .decision class
        .frame_done
        halt
        .endfunction

        .function tick, interrupts
        reti
        .endfunction
