format: 1
description: The dual-core hearing-aid SoC of Dong et al. (2007)

clock: {value: 2.56 MHz, basis: published}
input:
  gain: {value: 0 dB, basis: assumed}
memory:
  x: {value: 4096, basis: assumed}
  y: {value: 4096, basis: assumed}
  shared: {value: 4864, basis: assumed}
  program: {value: 14336, basis: published}
