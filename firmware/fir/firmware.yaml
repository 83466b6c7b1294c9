format: 1
description: A low-pass FIR filter from the input to the output, on the CFX
sources: [fir.asm]
sample_rate: 20 kHz
hop: 8
parameters:
  taps: {type: integer, default: 32, min: 2, max: 256, description: Length of the filter}
  cutoff:
    {type: real, unit: Hz, default: 4 kHz, min: 100 Hz, max: 9 kHz,
     description: Where the gain has fallen to a half}
