;;; Spacing, case and the order of parts are free
        LD Y0 , Y : [ R4 ] + N || MAC A2,X1,Y0 ||
        mac a0, x0, y0
        || ld x0, x:[r0]+       ; expect code:0 mac a0, x0, y0 || mac a2, x1, y0 || ld x0, x:[r0]+ || ld y0, y:[r4]+n
;;; Conditions, pointer updates and parts of accumulators
top:    JNE top                 ; expect code:0 jne 0x0000
        ld a0, x:[r1]+n~        ; expect code:1 ld a0, x:[r1]+n~
        st y:[r7]-%, a3.l       ; expect code:2 st y:[r7]-%, a3.l
        ld x0, x:[r0+n]         ; expect code:3 ld x0, x:[r0+n]
        ld x0, x:[r0-2+1]       ; expect code:4 ld x0, x:[r0-1]
        jmp [r2]                ; expect code:5 jmp [r2]
;;; A constant wins over a word of the syntax in another case
N = 3
        ld x0, x:[r0+N]         ; expect code:0 ld x0, x:[r0+3]
;;; The number chooses the encoding
        clr a0 || mov r0, #127  ; expect code:0 clr a0 || mov r0, #127
        mov r0, #0xFFFFFF       ; expect code:1 mov r0, #-1
;;; Loops may share an end
        loop #2, end            ; expect code:0 loop #2, 0x0003
        loop r0, end
        nop
end:    ret
;;; A misspelt mnemonic
        mack a0, x0, y0         ; error at `mack`: did you mean 'mac'?
;;; A misspelt second part
        nop || lod x0, x:[r0]   ; error at `lod`: did you mean 'ld'?
;;; The wrong kind of register
        mac a0, a1, y0          ; error at `a1`: 'mac' expects one of x0 x1 y0 y1 here, not 'a1'
;;; A missing operand
        mac a0, x0              ; error at `x0`: 'mac' expects ',' after 'x0'
;;; A missing '#'
        mov r0, 5               ; error at `5`: '#'
;;; Both transfers in X
        ld x0, x:[r0]+ || st x:[r1]+, a0  ; error at `st`: both transfers use X memory; one must use Y
;;; The wrong pointer for a pair
        ld x0, x:[r0]+ || ld y0, y:[r1]+  ; error at `ld y0`: y:[r4..r7]
;;; Both computations in one unit
        mac a0, x0, y0 || mpy a1, x1, y0  ; error at `mpy`: one must write a0 or a1
;;; A computation that only goes alone
        clr a0 || abs a2, x0    ; error at `abs`: cannot be one of two computations
;;; Three computations
        clr a0 || clr a2 || clr a1        ; error at `clr a1`: at most two computations
;;; A jump shares its word with nothing
        clr a0 || ret           ; error at `ret`: takes a whole word
;;; A long number in parallel
        clr a0 || mov r0, #128  ; error at `128`: must be from -128 to 127, not 128
;;; One register written twice
        clr a0 || ld a0, x:[r0] ; error at `ld`: two parts of this instruction write a0
;;; A number that fits no form
        mov r0, #1 << 24        ; error at `1`: it must be from -8388608 to 16777215
;;; A number that would fit if it were cut to 32 bits
        mov r0, #1 << 32        ; error at `1`: is 4294967296
;;; A label of the other memory
        .section y
gain:   .zero 1
        .section program
        ld x0, x:[gain + 1]     ; error at `gain`: this address is in Y memory, not X
;;; A jump into data
        jmp gain                ; error at `gain`: in X memory, not program
        .section x
gain:   .zero 1
;;; An empty loop
        loop #2, end            ; error at `end`: this end is too early
end:    nop
;;; A long loop
        loop #2, end            ; error at `end`: 1 to 1024 instructions
        .repeat 1025
        nop
        .endrepeat
end:
;;; Crossed loops
        loop #2, outer
        loop #2, inner          ; error at `loop`: crosses the end of the loop at text.asm:2:9
        nop
outer:  nop
inner:  nop
;;; A loop that leaves its function
        .function first
        loop #2, far            ; error at `loop`: runs across the start or end of a function
        .endfunction
        nop
far:    nop
;;; A loop into nothing
        loop #2, 9              ; error at `loop`: past the program's end
        nop
;;; Code in data
        .section x
        nop                     ; error at `nop`: an instruction in a data section
;;; Vectors
        .entry start            ; expect code:0 jmp 0x0011
start:  halt                    ; expect p:1 ? ? ?
        .vector 3, tick         ; expect code:4 jmp 0x0012
tick:   reti
;;; A late entry
        nop
        .entry 0                ; error at `.entry`: before any code
;;; A vector with no entry
        .vector 0, 0            ; error at `.vector`: needs an '.entry'
;;; Two vectors
        .entry 17
        .vector 0, 17
        .vector 0, 18           ; error at `.vector`: already has a vector
