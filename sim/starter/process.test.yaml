format: 1
tests:
  - name: process scales each sample
    call: process
    given: {block: [0.5, -0.25, 0.0, 0.0]}
    expect: {block: [0.5 * GAIN, -0.25 * GAIN, 0.0, 0.0]}
    tolerance: 1
    max_cycles: 200
