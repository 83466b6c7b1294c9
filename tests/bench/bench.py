"""Times earsim beside the yardstick, the same classifier in C, run natively and under QEMU."""
import argparse
import json
import re
import shlex
import subprocess
from pathlib import Path

import kernels
from measure import Case, measure

HERE = Path(__file__).resolve().parent
DEMO = HERE.parents[1] / "sim/demo/scene.flac"
YARDSTICK_SECONDS, FRAMES_A_SECOND = 600, 250
BASELINE = "yardstick, qemu-riscv32"
LENGTHS = {"1 s": 1, "10 s": 10, "1 min": 60, "10 min": 600, "1 h": 3600}
OUTPUTS = [
    "--probe features=out.csv",
    "--labels-out out.txt",
    "--html out.html",
    "--profile out.csv",
    "--listing out.txt",
    "--trace out.json --frames 0..999",
    "--vcd out.vcd --frames 0..999",
]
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

    def corpus(self) -> str:
        """The demo's four classes, each cut into three clips."""
        for part, label in enumerate(["speech", "music", "car", "babble"]):
            (self.folder / "corpus" / label).mkdir(parents=True, exist_ok=True)
            for clip in range(3):
                path = self.folder / "corpus" / label / f"take{clip}.wav"
                start = str(4 * part + 1.3 * clip)
                subprocess.run(["sox", "-R", DEMO, path, "trim", start, "1.3"], check=True)
        return "corpus"

    def add(self, words: str, length: str = "10 min", form: str = "16 kHz WAV") -> None:
        """`earsim WORDS --audio FILE`."""
        name = f"{words}, {length} of {form}"
        if self.pattern.search(name):
            command = [self.earsim, *words.split(), "--audio", self.audio(length, form)]
            self.cases.append(Case(name, command, LENGTHS[length], simulates=True))

    def add_other(self, words: str) -> None:
        """`earsim WORDS`, which is no single run."""
        if self.pattern.search(words):
            self.cases.append(Case(words, [self.earsim, *words.split()]))

    def add_library(self, firmware: str, length: str) -> None:
        """The chip as a module of another SystemC program."""
        name = f"library {firmware}, {length} of 16 kHz WAV"
        if self.pattern.search(name):
            command = [f"{self.earsim}_library_bench", firmware, self.audio(length, "16 kHz WAV")]
            self.cases.append(Case(name, command, LENGTHS[length]))

    def add_sweep(self, points: int, jobs: int) -> None:
        """From a cold cache, a clock for each point."""
        name = f"sweep of {points} points, 10 s each, --jobs {jobs}"
        if self.pattern.search(name):
            sweep = [self.earsim, "sweep", "-o", "sweep", f"--jobs={jobs}",
                     f"--vary=clock=1MHz..{1_000_000 + 100 * (points - 1)}:100",
                     "--audio", self.audio("10 s", "16 kHz WAV")]
            self.cases.append(Case(name, ["sh", "-c", "rm -rf sweep && " + shlex.join(sweep)]))


def add_main_cases(suite: Suite) -> None:
    suite.add("run hmm")
    suite.add("run hmm --engine interpreter")
    suite.add("run hmm", "1 s")


def add_wide_cases(suite: Suite) -> None:
    suite.add("run hmm", "1 h")
    for length in ["1 s", "10 min", "1 h"]:
        suite.add("run hmm", length, "48 kHz stereo FLAC")
    for manifest in sorted(HERE.parents[1].glob("firmware/*/firmware.yaml")):
        if manifest.parent.name != "hmm":
            suite.add(f"run {manifest.parent.name}")
            suite.add(f"run {manifest.parent.name}", "1 s")
    for name in kernels.NAMES:
        kernels.write_kernel(name, suite.folder / f"kernel_{name}")
        suite.add(f"run kernel_{name}", "1 min")
    for output in OUTPUTS:
        suite.add(f"run hmm {output}")
    suite.add("run fir --audio-out out.wav")
    suite.add("check hmm")
    suite.add("check hmm", "1 s")
    for words in ["asm hmm", "bound hmm", "reproduce -o reproduction"]:
        suite.add_other(words)
    corpus = suite.corpus()
    suite.add_other(f"eval hmm --corpus {corpus} --jobs 1")
    for firmware in ["hmm", "ann", "wann", "dhmm", "scene"]:
        suite.add_other(f"train {firmware} --corpus {corpus} --jobs 1 -o out.model")
    suite.add_library("hmm", "1 s")
    suite.add_library("hmm", "10 min")
    suite.add_sweep(100, 1)
    suite.add_sweep(1000, 2)


def cfx_instructions(case: Case, folder: Path) -> int:
    command = [*case.command, "--json", "-"]
    output = subprocess.check_output(command, cwd=folder, stderr=subprocess.DEVNULL)
    return int(json.loads(output)["cores"]["cfx"]["instructions"])


def print_table(suite: Suite) -> None:
    baseline = next(case for case in suite.cases if case.name == BASELINE)
    baseline_speed = baseline.audio_seconds / baseline.cpu_seconds
    rows = [["Case", "CPU ms", "Spread", "Wall ms", "x real time", "x QEMU", "Peak MB", "CFX MIPS"]]
    for case in suite.cases:
        speed = case.audio_seconds / case.cpu_seconds
        instructions = cfx_instructions(case, suite.folder) if case.simulates else 0
        rows.append([
            case.name,
            f"{case.cpu_seconds * 1000:.1f}",
            f"{case.spread:.0%}",
            f"{case.wall_seconds * 1000:.0f}",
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
