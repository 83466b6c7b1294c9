;;; A comment as in a shell script
        # it's the gain                 ; error at `#`: a comment starts with ';'
;;; A comment as in C
        nop /* wait */                  ; error at `/*`: a comment starts with ';'
;;; A comment as in C++, after an instruction
        ret // done                     ; error at `//`: a comment starts with ';'
;;; But a line may go on with a number, and // divides
        mov x0,
            #7 // 2                     ; expect code:0 mov x0, #3
;;; An include as in C
#include "more.asm"                     ; error at `#`: write '.include'
;;; An equate
TAPS    EQU 4                           ; error at `TAPS`: write 'NAME = VALUE'
;;; An equate as a directive
        .equ TAPS, 4                    ; error at `.equ`: write 'NAME = VALUE'
;;; A product under its other name
        mul a0, x0, y0                  ; error at `mul`: write 'mpy'
;;; An address without its sign
block:  mov r1, block + 1               ; error at `block +`: expects a register, or '#' here
;;; An access without its memory
        st [r1]+, a0                    ; error at `[`: expects a memory, 'x:' or 'y:'
