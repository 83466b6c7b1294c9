"""The project's goals for speed and memory, held against whichever cases were timed."""
import operator
from collections.abc import Iterator
from typing import NamedTuple

from cases import CLASSIFIERS, KERNELS, Key
from measure import Case

# On ten minutes of WAV.
TIMES_QEMU = {**{Key("run", name): 1.5 for name in CLASSIFIERS}, Key("run", "hmm"): 2,
              Key("run", "hearing_aid"): 0.4, Key("interpreter", "hmm"): 0.6}
COMPARISONS = {"at least": operator.ge, "at most": operator.le}


class Target(NamedTuple):
    quantity: str
    measured: float
    comparison: str
    limit: float

    @property
    def met(self) -> bool:
        return bool(COMPARISONS[self.comparison](self.measured, self.limit))


def targets_of(key: Key, timed: dict[Key, Case], qemu: Case) -> Iterator[Target]:
    case = timed[key]
    if key in TIMES_QEMU:
        yield Target("times QEMU", case.speed / qemu.speed, "at least", TIMES_QEMU[key])
    if key.firmware in KERNELS and key.firmware != "kernel_random":
        yield Target("CFX MIPS", case.mips, "at least", 600)
    if plain := timed.get(key._replace(work="run")):
        times_run = case.cpu_seconds / plain.cpu_seconds
        if key == Key("check", "hmm"):
            yield Target("times run", times_run, "at most", 8)
        if key.work == "html" and key.length == "10min":
            yield Target("% added to run", 100 * (times_run - 1), "at most", 30)
    if key.work == "run" and key.length == "1s":
        yield Target("CPU ms", case.cpu_seconds * 1000, "at most", 25)
    # Training and scoring hold whole clips, so only what streams one recording has these goals.
    if key.length == "1h" and case.audio_seconds:
        yield Target("peak MB", case.peak_megabytes, "at most", 50)
        if short := timed.get(key._replace(length="10min")):
            yield Target("times 10min", case.cpu_seconds / short.cpu_seconds, "at most", 6.5)
            # The same memory, but for the list of decisions and where huge pages happen to fall.
            yield Target("MB over 10min", case.peak_megabytes - short.peak_megabytes, "at most", 4)
