; A perceptron with one hidden layer. The model supplies the NETWORK_ constants and the table
; network_weights: for each hidden unit and then each output, a Q12 bias and its Q15 weights.

NETWORK_SUM_BITS = 8                            ; of the high word, for Q16 values times Q15 weights
NETWORK_LARGEST = 127                           ; what a Q16 word holds

        .section y
        .table network_weights
        .section x
network_hidden:
        .space NETWORK_HIDDEN, q16
network_outputs:
        .zero NETWORK_OUTPUTS, q16

; weighted_sum: one unit's bias and `count` inputs from r2, limited to `low`..`high`.
; Out:  a0, in Q8; r4, at the next unit
; Uses: x0, y0, r0
        .macro weighted_sum count, low, high
        ld a0, y:[r4]+
        mov r0, r2
        asr a0, a0, #12 - NETWORK_SUM_BITS || ld x0, x:[r0]+ || ld y0, y:[r4]+
        loop #count - 1, @last
        mac a0, x0, y0 || ld x0, x:[r0]+ || ld y0, y:[r4]+
@last:  mac a0, x0, y0
        max a0, a0, #low * (1 << NETWORK_SUM_BITS)
        min a0, a0, #high * (1 << NETWORK_SUM_BITS)
        .endmacro

; network: hidden units are rectifiers, or sigmoids u (2 - |u|) where u is half the sum, within +-1.
; In:   r2, NETWORK_INPUTS values in Q16
; Out:  network_outputs, logits in Q16
; Uses: x0, y0, a0, a1, r0 to r2, r4
        .function network
        mov r4, #network_weights
        mov r1, #network_hidden
        loop #NETWORK_HIDDEN, @hidden_done
        .if NETWORK_SIGMOID
        weighted_sum NETWORK_INPUTS, -2, 2
        asl a0, a0, #21 - NETWORK_SUM_BITS
        mov x0, a0                              ; 2 u in Q21, and so u in Q22
        abs a1, x0
        copy a0, x0 || mov y0, a1
        msu a0, x0, y0
        asr a0, a0, #21 - 16
        .else
        weighted_sum NETWORK_INPUTS, 0, NETWORK_LARGEST
        asl a0, a0, #16 - NETWORK_SUM_BITS
        .endif
        st x:[r1]+, a0
@hidden_done:
        mov r2, #network_hidden
        mov r1, #network_outputs
        loop #NETWORK_OUTPUTS, @end
        weighted_sum NETWORK_HIDDEN, -NETWORK_LARGEST, NETWORK_LARGEST
        asl a0, a0, #16 - NETWORK_SUM_BITS
        st x:[r1]+, a0
@end:   ret
        .endfunction
