; Small routines on words and arrays in X space, which includes the shared RAM.

; Decisions that name no class.
UNDECIDED = -1
UNKNOWN = -2
SILENT = -3

; ratio: a signed quotient, good to 22 bits at any scale.
; In:   a0, the dividend; a1, the divisor, above 0
; Out:  a0 = a0 / a1 in Q23, limited to just under 1 either way
; Uses: x0, y0, a1 to a3
        .function ratio
        norm a2, a1
        abs a3, a0 || mov y0, a2
        min a3, a3, a1
        shift a3, a3, y0
        shift a1, a1, y0
        trunc a1, a1
        trunc a3, a3 || mov y0, a1
        add a1, #-1                             ; `div` needs a dividend below the divisor
        min a3, a3, a1
        loop #23, @divided
        div a3, y0
@divided:
        tst a0 || mov x0, a3.l
        copy a0, x0
        neg a1, x0
        copylt a0, a1
        ret
        .endfunction

; find_largest: of equals, the first.
; Out:  a3, the largest word; n1, its index
; Uses: x0, r0, n2
        .macro find_largest array, length
        mov r0, #array
        mov a3, #q(-1)
        mov n1, #0
        mov n2, #0
        loop #length, @end
        ld x0, x:[r0]+
        cmp x0, a3
        max a3, a3, x0 || movgt n1, n2
        adda n2, #1
@end:
        .endmacro

; copy_words: upward, so the target may overlap the source from below.
; Uses: x0, r0, r1
        .macro copy_words target, source, length
        mov r0, #source
        mov r1, #target
        loop #length, @end
        ld x0, x:[r0]+
        st x:[r1]+, x0
@end:
        .endmacro

; clear_words: all of a labelled array, in X space or, with space=y, in Y.
; Uses: x0, r0
        .macro clear_words array, space=x
        mov r0, #array
        mov x0, #0
        loop #size(array), @end
        st space:[r0]+, x0
@end:
        .endmacro
