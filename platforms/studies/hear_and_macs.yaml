format: 1
description: What HEAR and the second MAC each buy, on tuned hmm
firmware: hmm
set:
  firmware.tuned: true
variants:
  no HEAR: {platform: no_hear, firmware.placement: cfx_only}
  HEAR: {}
  HEAR with 2 lanes: {hear.lanes: 2}
vary:
  cfx.macs: [1, 2]
lowest: [clock, supply]
objectives: [power, area]
