format: 1
description: Scene classifier on modulation, tonality and beat, which also reports speech in noise
sources: [main.asm]
sample_rate: 16 kHz
hop: 512
period: 4
parameters:
  smoothing:
    type: real
    unit: s
    default: 0.9
    min: 0
    max: 60
    description: Time constant of the outputs. Longer is steadier, and slower to switch
  hidden:
    type: integer
    default: 28
    min: 1
    max: 48
    training: true
    description: Hidden units
  weight_decay:
    type: real
    default: 0.001
    min: 0
    max: 1
    training: true
    description: Half of this times the sum of the squared weights is added to the mean loss
  made_up_minutes:
    type: integer
    default: 400
    min: 0
    max: 2000
    training: true
    description: Audio that the trainer makes up from the recordings, by speed, filters and mixing
model:
  kind: scene
  default: models/scene.model
classes: [speech, music, car, babble]
