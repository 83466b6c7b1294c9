format: 1
description: Freeman et al.'s discrete HMMs on one second of Kates features
sources: [main.asm]
sample_rate: 16 kHz
frame: 128
hop: 64
# A decision is due once in 50 frames. The frames that arrive during its work wait in the FIFO.
period: 50
latency: 8
parameters:
  states:
    type: integer
    default: 3
    min: 1
    max: 4
    description: States of each HMM
  codebook:
    type: integer
    default: 4
    min: 2
    max: 6
    description: Levels to which each of the four features is quantised
model:
  kind: dhmm
  default: models/dhmm_${states}x${codebook}.model
classes: [babble, traffic, typing, white]
probes:
  features:
    columns: [log2_mean_frequency, low_slope, high_slope, log2_modulation]
