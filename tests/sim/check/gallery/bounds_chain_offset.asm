; The second half of a double buffer lies wholly in the next buffer.
        .include "lib/each_frame.asm"

        .section shared
halves: .space FAULTY ? HOP : 2 * HOP, q23
other:  .zero HOP
        .chain halve, interrupt=0
        scale input=frame, output=halves + HOP, count=HOP, factor=0 ; finds bounds halves
        .endchain

        .function process
        run_chain halve
        ret
        .endfunction
