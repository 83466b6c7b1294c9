format: 1
description: MFCC features and a Viterbi search over one HMM a class (Dong et al. 2007)
sources: [main.asm]
sample_rate: 16 kHz
frame: ${frame}
hop: ${hop}

parameters:
  mfcc: {type: integer, default: 4, min: 1, max: 12, description: "Cepstra a frame, from c1 up"}
  penalty:
    {type: real, default: -400, min: -1000, max: 0,
     description: "Log-likelihood that a path pays to leave a class, as HVite's -p"}
  tuned:
    {type: boolean, default: false,
     description: "Unrolled, pipelined Viterbi and mel routines, with the same results"}
  placement:
    {type: choice, choices: [dual_core, mel_on_hear, cfx_only], default: dual_core,
     description: "The paper's split between the cores, mel binning on HEAR too, or no HEAR at all"}
  fifo_hops:
    {type: integer, default: 1, min: 1, max: 16,
     description: Hops of audio that the input FIFO holds beyond a frame}

  # The front end. A model fixes these, so they are set when training, or by --htk-config.
  frame: {type: integer, default: 128, min: 32, max: 1024, description: Samples a frame}
  hop: {type: integer, default: 64, min: 8, max: 1024, description: Samples between frames}
  preemphasis:
    {type: real, default: 0, min: 0, max: 1,
     description: Share of each sample that is taken off the next}
  hamming:
    {type: boolean, default: true, description: "A Hamming window, or else a rectangular one"}
  power_spectrum: {type: boolean, default: false, description: Bin power in place of magnitude}
  mel_channels: {type: integer, default: 18, min: 2, max: 64, description: Mel filters}
  low_frequency:
    {type: real, unit: Hz, default: 0, min: 0, max: 8000,
     description: Lower edge of the mel filters}
  high_frequency:
    {type: real, unit: Hz, default: 8000, min: 0, max: 8000,
     description: Upper edge of the mel filters}
  c0: {type: boolean, default: false, description: "Append c0, which follows the level"}
  lifter:
    {type: integer, default: 22, min: 0, max: 1000, description: "Length of the lifter; 0 for none"}
  delta_window:
    {type: integer, default: 2, min: 0, max: 32,
     description: "Frames on each side from which deltas are taken; 0 for no deltas"}

  topology:
    {type: choice, choices: [left_right, ergodic], default: left_right, training: true,
     description: "Whether the states of a class follow in order, or any may follow any"}
  emitting_states:
    {type: integer, default: 3, min: 1, max: 16, training: true,
     description: "States of each class, besides entry and exit"}
  mixture_size:
    {type: integer, default: 1, min: 1, max: 32, training: true, description: Gaussians a state}
  starts:
    {type: integer, default: 6, min: 1, max: 100, training: true,
     description: Most starts of Baum-Welch for each class}

model:
  kind: hmm
  default: models/mfcc_d_${mfcc}.mmf
classes: [speech, music, car, babble]

probes:
  features:
    columns: {"c#": "${mfcc}", c0: "${c0}", "d#": "${mfcc}", d0: "${c0}"}
  cepstra:
    columns: {"c#": "${mfcc}", c0: "${c0}"}

published:
  source: Dong et al. 2007, Table 1
  when:
    firmware.mfcc: 4
    firmware.placement: dual_core
    firmware.frame: 128
    firmware.hop: 64
    firmware.mel_channels: 18
    firmware.c0: false
  cycles:
    viterbi: 1177
    mel_binning: 409
    lifter_delta: 46
    window: 133
    fft: 521
    magnitude: 888
    log: 151
    idct: 104
  power: 0.225 mW
