; A transform with no room for its gain.
        .include "lib/each_frame.asm"

        .section shared
bins:   .space HOP + 2, q23
        .chain spectrum, interrupt=0
SHIFT = FAULTY ? 0 : -5
        fft input=frame, output=bins, size=HOP, shift=SHIFT ; finds saturation bins
        .endchain

        .function process
        run_chain spectrum
        ret
        .endfunction
