format: 1
description: Freeman et al.'s perceptron on the Kates features of 200 ms
sources: [main.asm]
sample_rate: 16 kHz
frame: 128
hop: 64
# A decision is due once in 50 frames. The frames that arrive during its work wait in the FIFO.
period: 50
latency: 8
parameters:
  hidden:
    type: integer
    default: 5
    min: 1
    max: 64
    description: Hidden units
  threshold:
    type: real
    default: 0.5
    min: 0
    max: 1
    description: The decision is "unknown" when no output reaches this. The model brings its own
model:
  kind: ann
  default: models/ann_${hidden}.model
classes: [babble, traffic, typing, white]
probes:
  features:
    columns: [log2_mean_frequency, low_slope, high_slope, log2_modulation]
