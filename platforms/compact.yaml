format: 1
description: One multiplier, and little more memory than hmm needs with 4 cepstra
extends: single_mac

memory: {x: 512, y: 512, shared: 1024, program: 1024}
fifo.depth: 256
