format: 1
description: ezairo5900 without HEAR; run hmm on it with firmware.placement=cfx_only
extends: ezairo5900

hear.present: false
