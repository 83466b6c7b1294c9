; A real transform writes two words more than its size.
        .include "lib/each_frame.asm"

        .section shared
bins:   .space FAULTY ? HOP : HOP + 2, q23
other:  .zero 2
        .chain spectrum, interrupt=0
        fft input=frame, output=bins, size=HOP, shift=-5 ; finds bounds bins
        .endchain

        .function process
        run_chain spectrum
        ret
        .endfunction
