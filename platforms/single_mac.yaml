format: 1
description: ezairo5900 with one multiplier in the CFX
extends: ezairo5900

cfx.macs: 1
