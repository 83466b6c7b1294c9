format: 1
description: Sends each block's peak to a peripheral outside the chip, and counts its alarms
sources: [main.asm]
sample_rate: 16 kHz
