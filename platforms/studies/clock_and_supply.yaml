format: 1
description: The lowest clock and supply at which tuned hmm meets every deadline
firmware: hmm
set:
  firmware.tuned: true
vary:
  firmware.mfcc: [2, 4, 8, 12]
  firmware.placement: [dual_core, mel_on_hear]
lowest: [clock, supply]
objectives: [power]
