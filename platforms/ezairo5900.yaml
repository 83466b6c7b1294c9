# The only source is Dong, Hermann, Cornu and Chau, "Low-power implementation of an HMM-based sound
# environment classification algorithm for hearing aid application" (2007). What it does not state
# is assumed, or fitted to what it does. `earsim config` gives the meaning of each key.
format: 1
description: The dual-core hearing-aid SoC of Dong et al. (2007)

clock: {value: 2.56 MHz, basis: published}
supply: {value: 1 V, basis: assumed, note: Usual for 130 nm logic on a zinc-air cell}
clock_gating: {value: true, basis: assumed}
limit:
  clock: {value: 20.48 MHz, basis: assumed, note: Slow logic with little leakage}
  threshold: {value: 0.55 V, basis: assumed}
  lowest_supply: {value: 0.6 V, basis: assumed}
  highest_supply: {value: 1.5 V, basis: assumed}

cfx:
  macs: {value: 2, basis: published}
  branch_cycles: {value: 1, basis: assumed, note: A short pipeline with no prediction}
  interrupt_cycles: {value: 2, basis: assumed}
  call_depth: {value: 16, basis: assumed}
  loop_depth: {value: 8, basis: assumed}

hear:
  present: {value: true, basis: published}
  lanes: {value: 1, basis: assumed, note: The published window takes one cycle a sample}
  queue_depth: {value: 4, basis: assumed}
  # Table 1 gives one count for each of five functions, at one size. How a count divides between
  # set-up and elements is our choice.
  cost:
    window_setup: {value: 5, basis: fitted}
    window_element: {value: 1, basis: fitted}
    fft_setup: {value: 9, basis: fitted}
    fft_butterfly: {value: 2, basis: fitted}
    fft_split: {value: 2, basis: fitted}
    root_setup: {value: 8, basis: fitted}
    root_element: {value: 13.75, basis: fitted}
    lookup_setup: {value: 7, basis: fitted}
    lookup_element: {value: 8, basis: fitted}
    matrix_setup: {value: 8, basis: fitted}
    matrix_row: {value: 6, basis: fitted}
    matrix_term: {value: 1, basis: fitted}
    vector_setup: {value: 8, basis: assumed}
    vector_operation: {value: 1, basis: assumed}

memory:
  # The three data memories add up to the published 12.75 Kwords.
  x: {value: 4096, basis: assumed}
  y: {value: 4096, basis: assumed}
  shared: {value: 4864, basis: assumed}
  program: {value: 14336, basis: published}
  program_wait: {value: 0, basis: assumed}
  data_wait: {value: 0, basis: assumed}
  shared_wait: {value: 0, basis: assumed}
  device_wait: {value: 1, basis: assumed}
  bank: {value: 256, basis: assumed}
  ports: {value: 1, basis: assumed}
  arbitration: {value: hear_first, basis: assumed}
  conflict_cycles: {value: 1, basis: assumed}

fifo:
  depth: {value: 2048, basis: assumed}

input:
  gain: {value: 0 dB, basis: assumed}
  full_scale: {value: 110 dB, basis: assumed}
output:
  full_scale: {value: 110 dB, basis: assumed}

# Shares of this chip's die, which add up to 1. RAM takes most of it, as is usual in a DSP with
# 770 kbit on the chip.
area:
  cfx: {value: 0.06, basis: assumed}
  mac: {value: 0.02, basis: assumed}
  fast_jump: {value: 0.012, basis: assumed}
  stack_entry: {value: 0.0002, basis: assumed}
  hear: {value: 0.05, basis: assumed}
  hear_lane: {value: 0.03, basis: assumed}
  ram: {value: 0.018, basis: assumed}
  bank: {value: 0.0005, basis: assumed}
  second_port: {value: 0.7, basis: assumed, note: A larger cell and two sets of lines}
  slow_ram: {value: 0.2, basis: assumed}
  system: {value: 0.0344, basis: assumed}
  clock_gates: {value: 0.004, basis: assumed}
  fifo_bit: {value: 0.001, basis: assumed}
  analog: {value: 0.18, basis: assumed}

# The first four are scaled to 130 nm from Horowitz's 45 nm table (ISSCC 2014), and are good to a
# factor of two. docs/power.md has the equations.
energy:
  multiply: {value: 8 pJ, basis: assumed}
  add: {value: 0.8 pJ, basis: assumed}
  data_access: {value: 16 pJ, basis: assumed}
  fetch: {value: 22 pJ, basis: assumed}
  register: {value: 4 pJ, basis: assumed, note: A quarter of a RAM access}
  conversion: {value: 2 nJ, basis: assumed, note: 32 µW for an input at 16 kHz}
  output_sample: {value: 2 nJ, basis: assumed, note: As much as an input}
ram:
  size_exponent: {value: 0.5, basis: assumed, note: Bit lines grow with the array's side}
  second_port: {value: 0.4, basis: assumed}
  slow: {value: 0.3, basis: assumed}

# What the counted events leave unexplained. Before scaling, the three parts take 50, 25 and 25 µW
# at the published operating point: that split is assumed, and only the scale is fitted.
remainder:
  clock: {value: 19.5 pJ, basis: assumed}
  busy_cycle: {value: 32 pJ, basis: assumed}
  leakage: {value: 25 µW, basis: assumed}
  leakage_exponent: {value: 3, basis: assumed}
  ungated: {value: 0.5, basis: assumed}

uncertainty:
  assumed: {value: 2, basis: assumed}
  measurement: {value: 0.1, basis: assumed, note: The paper gives neither supply nor method}

battery:
  size: {value: 312, basis: assumed}
  capacity: {value: by_size, basis: assumed}
  voltage: {value: 1.25 V, basis: assumed}
load:
  microphones: not_modelled
  receiver: not_modelled
  regulator: not_modelled

# From here on, as `earsim calibrate platforms/measurements/dong2007.yaml` writes it.
remainder.scale: {value: 1.64658, basis: fitted}
explained.multiply: {value: 3.144 µW, basis: fitted}
explained.add: {value: 975.8 nW, basis: fitted}
explained.data_access: {value: 16.99 µW, basis: fitted}
explained.fetch: {value: 7.673 µW, basis: fitted}
explained.register: {value: 70 nW, basis: fitted}
explained.conversion: {value: 32 µW, basis: fitted}
explained.output_sample: {value: 0 W, basis: fitted}
explained.busy_cycle: {value: 40.78 µW, basis: fitted}
explained.clock: {value: 82.2 µW, basis: fitted}
explained.leakage: {value: 41.16 µW, basis: fitted}
