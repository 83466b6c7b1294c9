"""What can be timed: firmware x work x length x format, and the named selections from that."""
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import kernels
from inputs import FORMATS, SECONDS, Inputs
from measure import Case

CLASSIFIERS = ["hmm", "ann", "wann", "dhmm", "scene"]
# The probe with the most to write, of each firmware that has one.
PROBES = {**dict.fromkeys(CLASSIFIERS, "features"), "hearing_aid": "levels"}
FIRMWARE = sorted(path.parent.name
                  for path in Path(__file__).resolve().parents[2].glob("firmware/*/firmware.yaml"))
KERNELS = [f"kernel_{name}" for name in kernels.NAMES]
NONE = "-"


@dataclass(frozen=True)
class Work:
    """A command, with {fields} that a Key fills in. Whatever it writes is named `out...`."""
    command: str
    firmware: Sequence[str] = (*FIRMWARE, *KERNELS)
    lengths: Sequence[str] = tuple(SECONDS)


RUN = "earsim run {firmware} --audio {audio}"
SWEEP = "earsim sweep {firmware} --audio {audio} -o out --vary clock="
REPORTS = {
    "json": Work(RUN + " --json out.json"),
    "html": Work(RUN + " --html out.html"),
    "profile": Work(RUN + " --profile out.csv"),
    "listing": Work(RUN + " --listing out.txt"),
    "memory-map": Work(RUN + " --memory-map out.txt"),
    "probe": Work(RUN + " --probe {probe}=out.csv", list(PROBES)),
    "labels-out": Work(RUN + " --labels-out out.txt", CLASSIFIERS),
    "audio-out": Work(RUN + " --audio-out out.wav", ["fir", "hearing_aid"]),
    "trace": Work(RUN + " --trace out.json --frames 0..999"),
    "vcd": Work(RUN + " --vcd out.vcd --frames 0..999"),
    "late-vcd": Work(RUN + " --vcd out.vcd --frames 149000..149009", ["hmm", "hearing_aid"],
                     ["10min", "1h"]),
    "instruction-trace": Work(RUN + " --instruction-trace out.txt --frames 0..99"),
}
WORK = {
    "run": Work(RUN),
    "interpreter": Work(RUN + " --engine interpreter"),
    **REPORTS,
    "library": Work("earsim_library_bench {firmware} {audio}"),
    "check": Work("earsim check {firmware} --audio {audio}"),
    "bound": Work("earsim bound {firmware} --audio {audio}"),
    "eval": Work("earsim eval {firmware} --corpus {test} -j 1", CLASSIFIERS),
    "train": Work("earsim train {firmware} --corpus {train} -j 1 -o out.model", CLASSIFIERS),
    "sweep": Work(SWEEP + "2.56MHz,5.12MHz -j 1"),
    "sweep-1000": Work(SWEEP + "1MHz..1099900:100 -j 1", ["hmm"], ["10s"]),
    "sweep-1000-two-jobs": Work(SWEEP + "1MHz..1099900:100 -j 2", ["hmm"], ["10s"]),
    "asm": Work("earsim asm {firmware} -o out.image", lengths=[NONE]),
    "reproduce": Work("earsim reproduce -j 1 -o out", [NONE], [NONE]),
    # The papers' protocols need 37 s of each class.
    "reproduce-accuracy": Work("earsim reproduce --train-corpus {train} --corpus {test} --runs 1"
                               " -j 1 -o out", [NONE], ["10min", "1h"]),
}


class Key(NamedTuple):
    work: str
    firmware: str
    length: str = "10min"
    format: str = "wav"

    @property
    def name(self) -> str:
        return " ".join(part for part in self if part != NONE)


def product(works: Sequence[str], firmware: Sequence[str], lengths: Sequence[str],
            formats: Sequence[str] = ("wav",)) -> Iterator[Key]:
    """Every combination that makes sense."""
    for work, name, length, form in itertools.product(works, firmware, lengths, formats):
        if name in WORK[work].firmware and length in WORK[work].lengths:
            yield Key(work, name, length, NONE if length == NONE else form)


QUICK = [Key("run", "hmm"), Key("interpreter", "hmm"), Key("run", "hmm", "1s")]
FIGURES = [
    *QUICK,
    *product(["run"], ["hmm"], ["1s", "10min", "1h"], list(FORMATS)),
    *product(["run"], FIRMWARE, ["1s", "10min"]),
    *product(["run"], KERNELS, ["1min"]),
    *product(["library", "check", *REPORTS], ["hmm"], ["10min"]),
    *product(["sweep-1000", "sweep-1000-two-jobs"], ["hmm"], ["10s"]),
]
WIDE = [*product(list(WORK), [*FIRMWARE, NONE], [NONE, "1s", "10min", "1h"], list(FORMATS)),
        *FIGURES]


def make_case(key: Key, build: Path, folder: Path, inputs: Inputs) -> Case:
    """Also makes the files that the case reads."""
    if key.firmware in KERNELS:
        kernels.write_kernel(key.firmware.removeprefix("kernel_"), folder / key.firmware)
    template = WORK[key.work].command
    fields: dict[str, object] = {"firmware": key.firmware, "probe": PROBES.get(key.firmware)}
    if "{audio}" in template:
        fields["audio"] = inputs.audio(key.length, key.format)
    for split, name in enumerate(["train", "test"]):
        if f"{{{name}}}" in template:
            fields[name] = inputs.corpus(key.length, key.format, split)
    program, *words = (word.format(**fields) for word in template.split())
    single_run = key.work in ["run", "interpreter", "check"]
    return Case(key.name, [str(build / program), *words],
                SECONDS[key.length] if single_run or key.work in [*REPORTS, "library"] else 0,
                counts_instructions=single_run)
