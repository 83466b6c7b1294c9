; Scales by 2 in place of 4. The expected values are in the CSV file of the same name.
        .include "lib/each_frame.asm"

        .section x
count:  .word 0
scaled: .word 0

        .function process
        ld a0, x:[count]
        add a0, #1
        st x:[count], a0
        asl a0, a0, #FAULTY ? 1 : 2
        st x:[scaled], a0
        .probe scaled, scaled                   ; finds golden scaled
        ret
        .endfunction
