;;; Arguments by position, by name and by default
        .macro three first, second=first_default, third=3
        .word first, second, third
        .endmacro
first_default = 7
        .section x
        three 1                         ; expect x:0 1 7 3
        three 1, third=max(4, 5)        ; expect x:3 1 7 5
;;; An expression keeps its value
        .macro twice value
        .word value * 2
        .endmacro
        .section x
        twice 1 + 2                     ; expect x:0 6
        twice max(1, 2) - 5             ; expect x:1 -6
;;; Any part of an instruction can be an argument
        .macro both work, source, update
        work a0, x0, y0 || ld x0, source update
        .endmacro
        .macro whole instruction
        instruction
        .endmacro
        both msu, x:[r1], +%            ; expect code:0 msu a0, x0, y0 || ld x0, x:[r1]+%
        whole clr a0 || clr a2          ; expect code:1 clr a0 || clr a2
;;; Local labels belong to an expansion, and an argument keeps its own scope
        .macro skip target
        jmp @over
        jmp target
@over:
        .endmacro
        .function main
        skip @over                      ; expect code:0 jmp 0x0002
        skip @over                      ; expect code:2 jmp 0x0004
        nop                             ; expect code:1 jmp 0x0005
@over:  ret
        .endfunction
;;; Repeats nest, and see the function's locals
        .function main
        .repeat 2, i
        .repeat i + 1, j
@here:  jmp j == 0 ? @here : @end       ; expect code:1 jmp 0x0001
        .endrepeat                      ; expect code:2 jmp 0x0003
        .endrepeat
@end:   ret
        .endfunction
;;; Pasting
        .macro buffer name, words, bits
        .section y
{name}_start: .q{bits} 1
        .space words - 1
{name}_end:
        .endmacro
        buffer delay, TAPS, 2           ; expect y:0 4 ?
        .repeat 2, i
row{i}: mov a{2 * i}.l, #{i} + delay_end ; expect code:1 mov a2.l, #5
        .endrepeat
        jmp row1                        ; expect code:2 jmp 0x0001
;;; Conditions, and recursion
        .macro count_down from
        .if from > 1
        .word from
        count_down from - 1
        .elif from == 1
        .word -1
        count_down 0
        .else
        .word 0
        .endif
        .endmacro
        .section x
        count_down 3                    ; expect x:0 3 2 -1 0 ?
;;; What is skipped is not checked
        .repeat 0
        nonsense
        .endrepeat
        .if 0
        .error "never"
        .endif
        ret                             ; expect code:0 ret
;;; An error names the calls that led to it
        .macro inner
        .repeat 3, i
        mov r0, #1 / (2 - i) // 1       ; error at `/`: (with i = 2; in macro 'inner', called at text.asm:8:9; in macro 'outer', called at text.asm:10:9)
        .endrepeat
        .endmacro
        .macro outer
        inner
        .endmacro
        outer
;;; A bad argument is blamed on the call
        .macro clear target
        clr target
        .endmacro
        clear r0                        ; error at `r0`: expects one of a0 a1 a2 a3
;;; A macro does not see its caller's locals
        .macro leave
        jmp @end                        ; error at `@end`: local to another function
        .endmacro
        .function main
        leave
@end:   ret
        .endfunction
;;; A global label in a repeat
        .repeat 2
again:  nop                             ; error at `again`: call it '@again'
        .endrepeat
;;; A missing argument
        .macro pair left, right
        .endmacro
        pair 1                          ; error at `pair`: needs an argument for 'right'
;;; A surplus argument
        .macro pair left, right
        .endmacro
        pair 1, 2, 3                    ; error at `3`: too many arguments
;;; A misspelt parameter
        .macro pair left, right
        .endmacro
        pair 1, rigt=2                  ; error at `rigt`: did you mean 'right'?
;;; An argument twice
        .macro pair left, right
        .endmacro
        pair 1, left=2                  ; error at `left`: given twice
;;; A parameter that would replace a word of the syntax
        .macro walk n                   ; error at `n `: a word of the instruction syntax
        .endmacro
;;; A macro that would hide an instruction
        .macro mac                      ; error at `mac  `: is an instruction
        .endmacro
;;; One index twice
        .repeat 1, i
        .repeat 1, i                    ; error at `i `: already an index
        .endrepeat
        .endrepeat
;;; An open block
        .if 1                           ; error at `.if`: this '.if' has no '.endif'
;;; Crossed blocks
        .repeat 1
        .endif                          ; error at `.endif`: expected '.endrepeat' for the '.repeat' of line 2
;;; A misspelt directive
        .wrod 1                         ; error at `.wrod`: did you mean '.word'?
;;; Endless recursion
        .macro forever
        forever                         ; error at `forever`: nest more than 200 deep
        .endmacro
        forever
;;; Endless work
        .repeat 100000
        .repeat 100000                  ; error at `.repeat`: more than 500000 lines
        .endrepeat
        .endrepeat
;;; A name that doubles
        .macro grow name
        grow {name}{name}               ; error at `{`: no name of at most 255
        .endmacro
        grow ab
