"""Times earsim beside the yardstick, the same classifier in C, run natively and under QEMU."""
import argparse
import re
import subprocess
import sys
from pathlib import Path

import cases
from cases import Key
from inputs import FORMATS, SECONDS, Inputs
from measure import Case, measure
from targets import targets_of

YARDSTICK_SECONDS, FRAMES_A_SECOND = 600, 250
AXES = {"work": list(cases.WORK), "firmware": [*cases.FIRMWARE, *cases.KERNELS],
        "length": list(SECONDS), "format": list(FORMATS)}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--runs", type=int, default=7, help="timed runs of each case (7)")
    parser.add_argument("--figures", dest="keys", action="store_const", const=cases.FIGURES,
                        default=cases.QUICK, help="the cases of docs/performance.md")
    parser.add_argument("--wide", dest="keys", action="store_const", const=cases.WIDE,
                        help="every firmware, command, length and format")
    for axis, values in AXES.items():
        parser.add_argument(f"--{axis}", nargs="+", choices=values, metavar="NAME",
                            help="of those, only " + ", ".join(values))
    parser.add_argument("--only", default="", metavar="REGEX", help="of those, the cases so named")
    parser.add_argument("--seed", type=int, default=1, help="of the generated audio (1)")
    parser.add_argument("--audio", type=Path, nargs="+", default=[], metavar="FILE",
                        help="recordings to repeat, in place of generated audio")
    options = parser.parse_args()
    options.keys = [key for key in dict.fromkeys(options.keys) if is_chosen(key, options)]
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    if not options.keys:
        parser.error("that leaves no case; the others narrow down --wide or --figures")
    for path in options.audio:
        if not path.is_file():
            parser.error(f"--audio: {path} is no file")
    return options


def is_chosen(key: Key, options: argparse.Namespace) -> bool:
    chosen = [getattr(options, axis) for axis in Key._fields]
    return (all(values is None or value in values for value, values in zip(key, chosen))
            and re.search(options.only, key.name) is not None)


def yardsticks(folder: Path) -> list[Case]:
    script = Path(__file__).resolve().parent / "yardstick/build.sh"
    subprocess.run([script, folder, str(YARDSTICK_SECONDS * FRAMES_A_SECOND)], check=True)
    return [Case("yardstick, qemu-riscv32", ["qemu-riscv32", "riscv32"], YARDSTICK_SECONDS),
            Case("yardstick, native", ["./native"], YARDSTICK_SECONDS)]


def print_table(rows: list[list[str]], text_columns: int) -> None:
    widths = [max(map(len, column)) for column in zip(*rows)]
    for row in rows:
        cells = [cell.ljust(width) if index < text_columns else cell.rjust(width)
                 for index, (cell, width) in enumerate(zip(row, widths))]
        print("  ".join(cells).rstrip())
    print()


def print_times(timed: list[Case], qemu: Case) -> None:
    rows = [["Case", "CPU ms", "Least", "Spread", "Wall ms", "x real time", "x QEMU", "Peak MB",
             "CFX MIPS"]]
    rows += [[
        case.name,
        f"{case.cpu_seconds * 1000:.1f}",
        f"{min(case.cpu_samples) * 1000:.1f}",
        f"{case.spread:.0%}",
        f"{case.wall_seconds * 1000:.0f}",
        f"{case.speed:.0f}" if case.speed else "",
        f"{case.speed / qemu.speed:.2f}" if case.audio_seconds >= YARDSTICK_SECONDS else "",
        f"{case.peak_megabytes:.1f}",
        f"{case.mips:.0f}" if case.mips else "",
    ] for case in timed]
    print_table(rows, 1)


def print_targets(timed: dict[Key, Case], qemu: Case) -> None:
    rows = [["Case", "Quantity", "Target", "Measured", ""]]
    rows += [[key.name, target.quantity, f"{target.comparison} {target.limit}",
              f"{target.measured:.2f}", "met" if target.met else "MISSED"]
             for key in timed for target in targets_of(key, timed, qemu)]
    if len(rows) > 1:
        print_table(rows, 3)


def main() -> None:
    options = parse_options()
    build = options.build.resolve()
    folder = build / "bench"
    folder.mkdir(exist_ok=True)
    print("making the inputs that are missing", file=sys.stderr)
    inputs = Inputs(folder, options.seed, options.audio)
    qemu, native = yardsticks(folder)
    ours = {key: cases.make_case(key, build, folder, inputs) for key in options.keys}
    everything = [qemu, native, *ours.values()]
    measure(everything, options.runs, folder)

    if not qemu.failed:
        print(f"Whole-process CPU time, the median of {options.runs} interleaved runs\n")
        print_times([case for case in everything if not case.failed], qemu)
        print_targets({key: case for key, case in ours.items() if not case.failed}, qemu)
        print("QEMU executes the FFT as guest instructions and counts no cycles. earsim models it"
              "\nas an accelerator's function, and counts cycles and energy.")
    if failed := [case.name for case in everything if case.failed]:
        sys.exit("These failed: " + "; ".join(failed))


if __name__ == "__main__":
    main()
