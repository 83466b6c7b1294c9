; The classifier of ann and wann: the network's largest output, if it is large enough.
        .include "lib/kates_main.asm"
        .include "lib/network.asm"

SCORES = network_outputs
SCORE_BITS = 16
CLASSES = NETWORK_OUTPUTS

; classify: outputs are logistic, so the threshold is compared as a logit and no sigmoid is needed.
; In:   window, Q16
; Out:  decision; network_outputs, Q16
; Uses: x0, y0, a0, a1, a3, r0 to r2, r4, n1, n2
        .function classify, network
        mov r2, #window
        call network
        find_largest network_outputs, CLASSES
        mov x0, #ANN_LEAST_LOGIT
        cmp a3, x0 || mov n2, #UNKNOWN
        movlt n1, n2
        st x:[decision], n1
        ret
        .endfunction
