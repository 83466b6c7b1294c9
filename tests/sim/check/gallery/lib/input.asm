; What every program of the gallery starts from: an input FIFO, and the macros of lib/frames.asm.
        .entry start

        .default HOP = 16                       ; for firmware without frames
INPUT_FIFO = 0
        .include "lib/frames.asm"

        .section shared
input:  .space 4 * HOP, q23
        .section x
result: .zero 1, q23
