"""Times commands as whole processes, interleaved so that a drifting host treats all alike."""
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

# Beside this, GNU time's millisecond and a cold page cache do not show.
LONG_RUN_SECONDS = 0.3


@dataclass
class Case:
    name: str
    command: list[str]
    # The audio that the command gets through; 0 where that means nothing.
    audio_seconds: float = 0
    # Whether the command is earsim's, and gives a run's result with `--json`.
    counts_instructions: bool = False
    cpu_samples: list[float] = field(default_factory=list)
    wall_samples: list[float] = field(default_factory=list)
    peak_megabytes: float = 0
    instructions: int = 0
    failed: bool = False

    @property
    def cpu_seconds(self) -> float:
        return statistics.median(self.cpu_samples)

    @property
    def wall_seconds(self) -> float:
        return statistics.median(self.wall_samples)

    @property
    def spread(self) -> float:
        """The range of the samples, as a fraction of their median."""
        return (max(self.cpu_samples) - min(self.cpu_samples)) / self.cpu_seconds

    @property
    def speed(self) -> float:
        """In multiples of real time."""
        return self.audio_seconds / self.cpu_seconds

    @property
    def mips(self) -> float:
        return self.instructions / self.cpu_seconds / 1e6


def add_sample(case: Case, command: list[str], folder: Path) -> None:
    """User and system time of a command and its children. A failure is shown, and ends the case."""
    shutil.rmtree(folder / "out", ignore_errors=True)  # A sweep would resume from it.
    log = folder / "log.txt"
    with log.open("w") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=output, cwd=folder)
        _, status, usage = os.wait4(process.pid, 0)
        case.wall_samples.append(time.perf_counter() - start)
    case.cpu_samples.append(usage.ru_utime + usage.ru_stime)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        case.failed = True
        print(f"{shlex.join(case.command)} gave status {process.returncode}",
              *log.read_text().splitlines()[-10:], sep="\n  ", file=sys.stderr)


def first_run(case: Case, folder: Path) -> None:
    """Finds peak memory and the instruction count, and warms the page cache."""
    # Through GNU time, because a child of Python starts out with Python's peak memory.
    command = ["time", "-f", "%M", "-o", "kilobytes.txt", *case.command]
    add_sample(case, command + ["--json", "result.json"] * case.counts_instructions, folder)
    if case.failed:
        return
    case.peak_megabytes = int((folder / "kilobytes.txt").read_text()) * 1024 / 1e6
    if case.counts_instructions:
        result = json.loads((folder / "result.json").read_text())
        case.instructions = result["cores"]["cfx"]["instructions"]
    if case.cpu_seconds < LONG_RUN_SECONDS:
        case.cpu_samples.clear()
        case.wall_samples.clear()


def measure(cases: list[Case], runs: int, folder: Path) -> None:
    for run in range(runs):
        print(f"round {run + 1} of {runs}, of {len(cases)} cases", file=sys.stderr)
        for case in cases:
            if run == 0:
                first_run(case, folder)
            if len(case.cpu_samples) == run and not case.failed:
                add_sample(case, case.command, folder)
