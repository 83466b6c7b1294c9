;;; Sections fill apart, and reserved words stay undefined
        .section x
        .word 1
        .space 2
        .section y
        .zero 2                         ; expect y:0 0 0 ?
        .section shared
        .q15 0.5, -1                    ; expect x:16384 16384 -32768
        .section x
        .word 2                         ; expect x:0 1 ? ? 2
;;; Alignment and origin
        .section x
        .word 1
        .align 4
        .align 4
        .word 2
        .org 6
        .word 3                         ; expect x:0 1 ? ? ? 2 ? 3
;;; A function and a chain leave the section as it was
        .section y
        .function main
        ret                             ; expect code:0 ret
        .endfunction
        .chain nothing
        .endchain
        .word 5, nothing                ; expect y:0 5 16384
;;; Tables, whole and in part
        .section x
        .table counts
        .table means
tail:   .table means, 1, 2
rest:   .word means, size(tail), format(tail) ; expect x:0 1 2 10 -20 30 -20 30 2 2 15
;;; Words in the program have 32 bits, whatever they mean
        .word 0xFFFFFFFF, 0, 0x80000001 ; expect p:0 4294967295 0 2147483649
;;; A full memory fits
        .section y
        .space 99
        .word 1                         ; expect y:99 1
;;; One word more does not
        .section y
        .space 100
        .word 1                         ; error at `1`: Y memory is full from here on: the firmware needs 111 words, and there are 100
        .space 10
;;; Too much code
        .repeat 2001
        nop                             ; error at `nop`: program memory is full
        .endrepeat
;;; A wide word
        .section x
        .word 1 << 24                   ; error at `1`: does not fit a word of 24 bits
;;; Data in the program
        .zero 4                         ; error at `.zero`: belongs in a data section
;;; An origin behind us
        nop
        .org 0                          ; error at `0`: it must be from 1
;;; A label that would miss its data
        .section x
ring:   .align 8                        ; error at `.align`: put it after
;;; A misspelt table
        .section x
        .table mean                     ; error at `mean`: did you mean 'means'?
;;; A part past a table's end
        .section x
        .table means, 2, 2              ; error at `2 `: it must be from 0 to 1
;;; A table that was not placed
        mov r0, #means                  ; error at `means`: place it with '.table means'
;;; A size that may still grow
        .section x
first:  .space 2
        .space size(first)              ; error at `first`: not known until the next label
;;; A mark with nothing after it
        nop
        .frame_done                     ; error at `.frame_done`: the end of the source comes first
;;; A mark at the end of a function
        .function first
        .saturates                      ; error at `.saturates`: the end of the function comes first
        .endfunction
        nop
;;; A mark that the loop would repeat
        .frame_done                     ; error at `.frame_done`: put it after the label
again:  jmp again
;;; A mark among data
        .section x
value:  .zero 1
        .decision value                 ; error at `.decision`: belongs in the code
;;; A probe that is longer than the data
        .probe level, value, 2          ; error at `value`: run past the end of section x
        nop
        .section x
value:  .zero 1
;;; One probe with two lengths
        .probe level, value
        nop
        .probe level, value, 1          ; error at `.probe`: has 1 words here, but 2
        nop
        .section x
value:  .zero 2
;;; A misspelt HEAR function
        .chain work
        windw count=1                   ; error at `windw`: did you mean 'window'?
        .endchain
;;; A buffer that HEAR cannot reach
        .section x
frame:  .space 16
        .chain work
        fft size=16, input=frame, output=SHARED_BASE ; error at `input`: HEAR cannot reach
        .endchain
;;; A parameter out of range, in a macro
        .macro transform size
        fft input=SHARED_BASE, output=SHARED_BASE, size=size ; error at `size`: (in macro 'transform'
        .endmacro
        .chain work
        transform 100
        .endchain
;;; Data in a chain
        .chain work
        .word 1                         ; error at `.word`: cannot stand in a chain
        .endchain
;;; An interrupt that does not exist
        .chain work, interrupt=4        ; error at `4`: it must be from 0 to 3
        .endchain
