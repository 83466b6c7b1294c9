format: 1
description: Copies the input to the output, with a gain
sources: [main.asm]
sample_rate: 16 kHz
hop: 16
parameters:
  gain: {type: real, default: 0.5, min: 0, max: 1, description: Factor on every sample}
