format: 1
description: A little of everything that a debugger can stop at
sources: [main.asm]
sample_rate: 16 kHz
frame: 16
hop: 16
parameters:
  fault_frame: {type: integer, default: -1, min: -1, max: 100, description: Where to go wrong}
