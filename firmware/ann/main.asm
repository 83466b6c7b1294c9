; Freeman et al.'s perceptron: four Kates features in, one output for each class.
WINDOW = 1
        .include "lib/perceptron.asm"
