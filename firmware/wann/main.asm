; Freeman et al.'s windowed perceptron: the Kates features of the last WINDOW blocks in, one output
; for each class.
        .include "lib/perceptron.asm"
