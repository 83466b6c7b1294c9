format: 1
description: ezairo5900 with four lanes in HEAR and two ports to shared RAM
extends: ezairo5900

hear.lanes: 4
memory.ports: 2
