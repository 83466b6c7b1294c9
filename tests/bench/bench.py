"""Times earsim beside the yardstick, the same classifier in C, run natively and under QEMU."""
import argparse
import json
import re
import subprocess
from pathlib import Path

from measure import Case, measure

HERE = Path(__file__).resolve().parent
DEMO = HERE.parents[1] / "sim/demo/scene.flac"
YARDSTICK_SECONDS, FRAMES_A_SECOND = 600, 250
BASELINE = "yardstick, qemu-riscv32"
LENGTHS = {"1 s": 1, "10 min": 600, "1 h": 3600}
FORMATS = {
    "16 kHz WAV": (".wav", ["-r", "16000", "-c", "1", "-b", "16"]),
    "48 kHz stereo FLAC": (".flac", ["-r", "48000", "-c", "2", "-b", "16"]),
}


class Suite:
    """The cases whose names match a pattern. Only their inputs are made."""

    def __init__(self, build: Path, pattern: str) -> None:
        self.earsim = str(build / "earsim")
        self.folder = build / "bench"
        self.folder.mkdir(exist_ok=True)
        self.pattern = re.compile(pattern)
        self.cases: list[Case] = []

    def audio(self, length: str, form: str) -> str:
        """The demo, over and over, so that the classes keep changing."""
        suffix, options = FORMATS[form]
        path = self.folder / f"audio_{LENGTHS[length]}{suffix}"
        if not path.exists() or path.stat().st_mtime < DEMO.stat().st_mtime:
            part = path.with_stem("part")
            effects = ["repeat", "-", "trim", "0", str(LENGTHS[length])]
            subprocess.run(["sox", "-R", "-V1", DEMO, *options, part, *effects], check=True)
            part.rename(path)
        return str(path)

    def add_yardstick(self) -> None:
        frames = str(YARDSTICK_SECONDS * FRAMES_A_SECOND)
        subprocess.run([HERE / "yardstick/build.sh", self.folder, frames], check=True)
        self.cases.append(Case(BASELINE, ["qemu-riscv32", "riscv32"], YARDSTICK_SECONDS))
        self.cases.append(Case("yardstick, native", ["./native"], YARDSTICK_SECONDS))

    def add(self, words: str, length: str = "10 min", form: str = "16 kHz WAV") -> None:
        """`earsim WORDS --audio FILE`."""
        name = f"{words}, {length} of {form}"
        if self.pattern.search(name):
            command = [self.earsim, *words.split(), "--audio", self.audio(length, form)]
            self.cases.append(Case(name, command, LENGTHS[length], simulates=True))


def add_main_cases(suite: Suite) -> None:
    suite.add("run hmm")
    suite.add("run hmm --engine interpreter")
    suite.add("run hmm", "1 s")


def add_wide_cases(suite: Suite) -> None:
    suite.add("run hmm", "1 h")
    for length in LENGTHS:
        suite.add("run hmm", length, "48 kHz stereo FLAC")


def cfx_instructions(case: Case, folder: Path) -> int:
    output = subprocess.check_output([*case.command, "--json", "-"], cwd=folder)
    return int(json.loads(output)["cores"]["cfx"]["instructions"])


def print_table(suite: Suite) -> None:
    baseline = next(case for case in suite.cases if case.name == BASELINE)
    baseline_speed = baseline.audio_seconds / baseline.cpu_seconds
    rows = [["Case", "CPU ms", "Spread", "x real time", "x QEMU", "Peak MB", "CFX MIPS"]]
    for case in suite.cases:
        speed = case.audio_seconds / case.cpu_seconds
        instructions = cfx_instructions(case, suite.folder) if case.simulates else 0
        rows.append([
            case.name,
            f"{case.cpu_seconds * 1000:.1f}",
            f"{case.spread:.0%}",
            f"{speed:.0f}" if speed else "",
            f"{speed / baseline_speed:.2f}" if case.audio_seconds >= YARDSTICK_SECONDS else "",
            f"{case.peak_megabytes:.1f}",
            f"{instructions / case.cpu_seconds / 1e6:.0f}" if instructions else "",
        ])
    widths = [max(map(len, column)) for column in zip(*rows)]
    for name, *figures in rows:
        print(name.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), sep="  ")
    print("\nQEMU executes the FFT as guest instructions and counts no cycles. earsim models it as"
          "\nan accelerator's function, and counts cycles and energy.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--runs", type=int, default=7, help="timed runs of each case (7)")
    parser.add_argument("--wide", action="store_true", help="every firmware, command and input")
    parser.add_argument("--only", default="", metavar="REGEX", help="the cases so named")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")

    suite = Suite(options.build.resolve(), options.only)
    suite.add_yardstick()
    add_main_cases(suite)
    if options.wide:
        add_wide_cases(suite)
    measure(suite.cases, options.runs, suite.folder)
    print(f"Whole-process CPU time, the median of {options.runs} interleaved runs\n")
    print_table(suite)


if __name__ == "__main__":
    main()
