format: 1
description: Fitted by earsim calibrate to 3 runs, with an RMS residual of 0.26%
extends: "ezairo5900"

remainder.clock: {value: 25.7369 pJ, basis: fitted}
remainder.leakage: {value: 18.6813 µW, basis: fitted}
explained.multiply: {value: 3.144 µW, basis: fitted}
explained.add: {value: 975.8 nW, basis: fitted}
explained.data_access: {value: 16.99 µW, basis: fitted}
explained.fetch: {value: 7.673 µW, basis: fitted}
explained.register: {value: 70 nW, basis: fitted}
explained.conversion: {value: 32 µW, basis: fitted}
explained.output_sample: {value: 0 W, basis: fitted}
explained.busy_cycle: {value: 40.78 µW, basis: fitted}
explained.clock: {value: 126.6 µW, basis: fitted}
explained.leakage: {value: 30.76 µW, basis: fitted}
