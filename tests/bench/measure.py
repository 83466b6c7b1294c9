"""Times commands as whole processes, interleaved so that a drifting host treats all alike."""
import os
import shlex
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Case:
    name: str
    command: list[str]
    # The audio that the command gets through; 0 where that means nothing.
    audio_seconds: float = 0
    # Whether the command is earsim's, and gives a run's result with `--json -`.
    simulates: bool = False
    cpu_samples: list[float] = field(default_factory=list)
    wall_samples: list[float] = field(default_factory=list)
    peak_megabytes: float = 0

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


def cpu_seconds_of(command: list[str], folder: Path) -> float:
    """User and system time of a command and its children. A failure ends the benchmark."""
    log = folder / "errors.txt"
    with log.open("w") as errors:
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, cwd=folder)
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{shlex.join(command)} gave status {process.returncode}\n{log.read_text()}")
    return float(usage.ru_utime + usage.ru_stime)


def measure(cases: list[Case], runs: int, folder: Path) -> None:
    # This pass also warms the page cache. It goes through GNU time because a child of Python
    # starts out with Python's peak memory.
    kilobytes = folder / "kilobytes.txt"
    for case in cases:
        cpu_seconds_of(["time", "-f", "%M", "-o", str(kilobytes), *case.command], folder)
        case.peak_megabytes = int(kilobytes.read_text()) * 1024 / 1e6
    for run in range(runs):
        print(f"round {run + 1} of {runs}", file=sys.stderr)
        for case in cases:
            start = time.perf_counter()
            case.cpu_samples.append(cpu_seconds_of(case.command, folder))
            case.wall_samples.append(time.perf_counter() - start)
