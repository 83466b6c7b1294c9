;;; Numbers; a leading zero does not mean octal
        .section x
        .word 12, 0x7f, 0B101, 010, 0xFFFFFF    ; expect x:0 12 127 5 10 -1
        .word round(.5e1), floor(1.), ceil(1e-3) ; expect x:5 5 1 1
;;; Precedence and association
        .section x
        .word 1 + 2 * 3, (1 + 2) * 3, 10 - 3 - 2, 1 << 2 + 1    ; expect x:0 7 9 5 8
        .word 6 & 3 | 8, 6 ^ 3, ~0, !5, --3, -16 >> 2           ; expect x:4 10 5 -1 0 3 -4
        .word 1 < 2, 2 <= 1, 2 > 1.5, 1 >= 1, 1 == 1.0, 1 != 1  ; expect x:10 1 0 1 1 1 0
        .word 0 || 2, 1 && 0, 0 ? 1 : 0 ? 2 : 3                 ; expect x:16 1 0 3
;;; Division is exact, or rounds down
        .section x
        .word 6 / 2, q(1 / 2), 7 // 2, -7 // 2, 7.5 // 2        ; expect x:0 3 4194304 3 -4 3
        .word 7 % 3, -1 % 5, 1 % -5, 5 // -1                    ; expect x:5 1 4 -4 -5
;;; The untaken side is not worked out
        .section x
        .word defined(NONE) && NONE > 1, 1 || 1 / 0, 1 ? 2 : NONE ; expect x:0 0 1 2
;;; Functions
        .section x
        .q8 sin(pi / 6), cos(pi), tan(pi / 4), atan(1) / pi     ; expect x:0 128 -256 256 64
        .q8 atan2(1, 0) / pi, tanh(0.5), exp(1), log(2)         ; expect x:4 128 118 696 177
        .q0 log2(8), log10(1000), sqrt(49), pow(2, 10)          ; expect x:8 3 3 7 1024
        .word floor(-1.5), ceil(-1.5), round(2.5), abs(-3)      ; expect x:12 -2 -1 3 3
        .word min(3, 1, 2), max(3, 4), fifo_write_view(1)       ; expect x:16 1 4 114688
;;; Fixed point, to both ends of the range
        .section y
        .word q(0.5), q(-1), q(1), q(1.5, 4), q(1024, -2)  ; expect y:0 4194304 -8388608 8388607 24 256
;;; The caller's constants and tables
        .section x
        .word TAPS, q(GAIN, 4), means[1], size(means), format(means) ; expect x:0 4 4 -20 3 15
;;; Constants and labels may come later
LAST = end - 1
        .section x
        .word LAST, HALF, size(buffer), format(buffer)          ; expect x:0 9 3 6 12
buffer: .space 6, q12
end:
HALF = size(buffer) / 2
;;; A variable has the value that it had on each line
        .set total = 1
        mov r0, #total + later                                  ; expect code:0 mov r0, #3
        .set total = total * 10
        mov r0, #total + later                                  ; expect code:1 mov r0, #12
later:
;;; A default gives way to a parameter
        .default TAPS = 9
        .default OTHER = 9
        .section x
        .word TAPS, OTHER                                       ; expect x:0 4 9
;;; A real is no integer
        mov r0, #7 / 2          ; error at `7`: 3.5 is a real where an integer is needed
;;; Nor is a whole real, which may have been meant as a fraction
        mov x0, #1.0            ; error at `1`: use q()
;;; Out of range
A = q(1.01)                     ; error at `q`: 1.01 does not fit Q23, which spans -1 to 1
;;; Division by zero
A = 1 % 0                       ; error at `%`: division by zero
;;; Overflow
A = (1 << 62) * 2               ; error at `*`: overflows 64 bits
;;; Overflow in division
A = (-1 << 63) / -1             ; error at `/`: overflows 64 bits
;;; A long shift
A = 1 << 64                     ; error at `<<`: a shift by 64
;;; No finite result
A = log(0)                      ; error at `log`: has no finite result
;;; A misspelt function
A = sqr(2)                      ; error at `sqr`: did you mean 'sqrt'?
;;; Too few arguments
A = pow(2)                      ; error at `pow`: too few arguments
;;; A misspelt name
        mov r0, #TAPZ           ; error at `TAPZ`: unknown name 'TAPZ'; did you mean 'TAPS'?
;;; An unused constant is checked too
A = missing                     ; error at `missing`: unknown name
;;; A circle
A = B + 1
B = A + 1                       ; error at `A`: 'A' is defined in terms of itself
;;; The layout cannot wait for a later name
        .repeat LATER           ; error at `LATER`: it must be defined earlier
        .endrepeat
LATER = 1
;;; A variable before its first value
        mov r0, #count          ; error at `count`: before its first .set
        .set count = 1
;;; Twice
A = 1
A = 1                           ; error at `A`: already defined, at text.asm:2:1
;;; A parameter cannot be changed
        .set TAPS = 2           ; error at `TAPS`: predefined
;;; A register is no name
b0 = 1                          ; error at `b0`: a word of the instruction syntax
;;; An open bracket
A = (1 + 2                      ; error at `2`: expected ')' after '2'
;;; A missing comma
        .word 1 2               ; error at `2`: unexpected '2'
;;; A bad number
A = 0x12G                       ; error at `0x`: '0x12G' is no number
;;; A long number
A = 99999999999999999999        ; error at `9`: does not fit 64 bits
;;; A stray character
A = $FF                         ; error at `$`: unexpected '$'
;;; Past a table's end
A = means[3]                    ; error at `means`: has 3 words, so no word 3
;;; A message of one's own
        .error "needs ", TAPS * 2, " of ", GAIN         ; error at `.error`: needs 8 of 0.25
;;; An assertion may wait for a label
        .assert end == 2, "the code has ", end, " words" ; error at `.assert`: the code has 1 words
        nop
end:
