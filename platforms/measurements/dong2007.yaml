# The one published power figure: Dong et al. (2007), for the whole system running MFCC_D_4.
format: 1
platform: ezairo5900
fit: [remainder.scale]
runs:
  - name: hmm with 4 cepstra
    firmware: hmm
    set: {firmware.mfcc: 4, clock: 2.56 MHz}
    power: 0.225 mW
