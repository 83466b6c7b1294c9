format: 1
description: A hearing aid with compression, noise reduction, two microphones and automatic programs
sources: [main.asm]
sample_rate: 16 kHz
channels: 2
spacing: ${spacing}
hop: 48
period: 128
parameters:
  gain_250:
    {type: real, unit: dB, default: 15, min: -20, max: 60,
     description: Gain at 250 Hz for sound below the knee}
  gain_500:
    {type: real, unit: dB, default: 20, min: -20, max: 60,
     description: Gain at 500 Hz for sound below the knee}
  gain_1000:
    {type: real, unit: dB, default: 25, min: -20, max: 60,
     description: Gain at 1000 Hz for sound below the knee}
  gain_1500:
    {type: real, unit: dB, default: 28, min: -20, max: 60,
     description: Gain at 1500 Hz for sound below the knee}
  gain_2000:
    {type: real, unit: dB, default: 30, min: -20, max: 60,
     description: Gain at 2000 Hz for sound below the knee}
  gain_3000:
    {type: real, unit: dB, default: 33, min: -20, max: 60,
     description: Gain at 3000 Hz for sound below the knee}
  gain_4000:
    {type: real, unit: dB, default: 35, min: -20, max: 60,
     description: Gain at 4000 Hz for sound below the knee}
  gain_6000:
    {type: real, unit: dB, default: 33, min: -20, max: 60,
     description: Gain at 6000 Hz for sound below the knee}
  knee:
    {type: real, unit: dB, default: 45, min: 20, max: 100,
     description: Level in a band (SPL) above which it is compressed}
  ratio:
    {type: real, default: 2.2, min: 1, max: 10,
     description: Rise of the input for each dB of output above the knee}
  max_output:
    {type: real, unit: dB, default: 105, min: 60, max: 140,
     description: The limiter holds peaks to those of a sine of this level (SPL)}
  noise_reduction:
    {type: real, unit: dB, default: 10, min: 0, max: 30,
     description: Cut in steady noise in the programs noise and directional}
  spacing:
    {type: real, default: 12, min: 6, max: 20,
     description: Millimetres from the front microphone to the rear one}
  hold:
    {type: real, unit: s, default: 1.5, min: 0, max: 60,
     description: Time for which the classifier must ask for a program to get it}
  fade:
    {type: real, unit: s, default: 0.5, min: 0.05, max: 10,
     description: Length of the cross-fade between programs}
  program:
    {type: choice, choices: [automatic, quiet, music, noise, directional], default: automatic,
     description: The program at power-on. The button steps on from it}
  flat:
    {type: boolean, default: false,
     description: Unit gain from the front microphone in every program}
model:
  kind: scene
  default: ../scene/models/scene.model
classes: [speech, music, car, babble]
probes:
  levels: {columns: [250, 500, 1000, 1500, 2000, 3000, 4000, 6000]}
  gains: {columns: [250, 500, 1000, 1500, 2000, 3000, 4000, 6000]}
