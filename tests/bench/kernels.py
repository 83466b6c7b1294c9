"""Generates firmware that keeps the CFX fully busy: loop kernels, and loop-free random code."""
import random
from pathlib import Path

BUFFER_WORDS = 256
# Then it halts. At 2.56 MHz these take nearly all of a minute of audio.
INSTRUCTIONS = 135_000_000
# The body of a loop of 64 passes, with r0 on a buffer in X and r4 on one in Y.
LOOPS = {
    "fir": ["mac a0, x0, y0 || ld x0, x:[r0]+ || ld y0, y:[r4]+"],
    "dual_mac": ["mac a0, x0, y0 || mac a2, x1, y0 || ld x0, x:[r0]+ || ld y0, y:[r4]+"],
    "distance": [
        "copy a1, x0 || ld x0, x:[r0]+",
        "sub a1, y0 || ld y0, y:[r4]+",
        "mov x1, a1",
        "mac a0, x1, x1",
    ],
    "maximum": ["ld a1, x:[r0]+", "max a0, a0, a1"],
    "scale": ["mpy a0, x0, y0 || ld x0, x:[r0]+", "st y:[r4]+, a0"],
}
NAMES = [*LOOPS, "random"]


def random_instruction(rng: random.Random) -> str:
    a, b = (f"a{rng.randrange(4)}" for _ in range(2))
    x, y = f"x{rng.randrange(2)}", f"y{rng.randrange(2)}"
    offset = rng.randrange(BUFFER_WORDS)
    return rng.choice([
        f"mpy {a}, {x}, {y}",
        f"mac {a}, {x}, {y}",
        f"{rng.choice(['add', 'sub', 'max', 'xor'])} {a}, {a}, {b}",
        f"asr {a}, {b}, #{rng.randrange(1, 8)}",
        f"ld {x}, x:[in_x + {offset}]",
        f"ld {y}, y:[in_y + {offset}]",
        f"st x:[in_x + {offset}], {a}",
    ])


def write_kernel(name: str, folder: Path) -> None:
    rng = random.Random(1)
    if name == "random":
        body = [random_instruction(rng) for _ in range(1000)]
    else:
        body = ["mov r0, #in_x", "mov r4, #in_y", "clr a0", "loop #64, @end", *LOOPS[name], "@end:"]
    lines = [".entry boot"]
    for space in "xy":
        lines += [f".section {space}", f"in_{space}:"]
        lines += [f".q23 {rng.uniform(-0.1, 0.1):.6f}" for _ in range(BUFFER_WORDS)]
    instructions = len(body) if name == "random" else 64 * len(LOOPS[name])
    lines += [".section program", ".function boot", "loop #1000, @done",
              f"loop #{INSTRUCTIONS // 1000 // instructions}, @pass", *body, "nop", "@pass: nop",
              "@done: halt", ".endfunction"]
    folder.mkdir(exist_ok=True)
    (folder / "main.asm").write_text("\n".join(lines) + "\n")
    (folder / "firmware.yaml").write_text("{format: 1, sources: [main.asm], sample_rate: 16 kHz}\n")
