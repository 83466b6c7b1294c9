# Give it --train-corpus and --corpus. Every classifier learns the same four classes, so that their
# accuracies compare.
format: 1
description: Accuracy against power over all the classifiers
classes: [speech, music, car, babble]
variants:
  hmm 2: {firmware: hmm, firmware.tuned: true, firmware.mfcc: 2}
  hmm 4: {firmware: hmm, firmware.tuned: true, firmware.mfcc: 4}
  hmm 8: {firmware: hmm, firmware.tuned: true, firmware.mfcc: 8}
  ann: {firmware: ann}
  wann: {firmware: wann}
  dhmm: {firmware: dhmm}
  scene: {firmware: scene}
lowest: [clock, supply]
objectives: [power, accuracy]
