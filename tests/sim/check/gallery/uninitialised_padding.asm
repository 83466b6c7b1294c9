; The zeros that pad a transform were only reserved.
        .include "lib/each_frame.asm"

        .section shared
        .if FAULTY
padded: .space 2 * HOP, q23
        .else
padded: .zero 2 * HOP, q23
        .endif
bins:   .space 2 * HOP + 2, q23
        .chain spectrum, interrupt=0
        copy input=frame, output=padded, count=HOP
        fft input=padded, output=bins, size=2 * HOP, shift=-6 ; finds uninitialised padded
        .endchain

        .function process
        run_chain spectrum
        ret
        .endfunction
