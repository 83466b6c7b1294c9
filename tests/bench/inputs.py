"""The benchmark's audio and corpora, made with SoX on first use and kept."""
import hashlib
import math
import random
import subprocess
from pathlib import Path

SECONDS = {"1s": 1, "10s": 10, "1min": 60, "10min": 600, "1h": 3600}
# By extension: SoX's options for 16 kHz mono WAV and 48 kHz stereo FLAC.
FORMATS = {"wav": "-r 16000 -c 1 -b 16".split(), "flac": "-r 48000 -c 2 -b 16".split()}
RAW = ["-t", "s16", "-r", "48000", "-c", "2"]
# Each built-in classifier knows four of these.
CLASSES = ["speech", "music", "car", "babble", "traffic", "typing", "white"]
SCENES = 32
CLIPS_A_CLASS = 3
# The slowest classifier needs a second to fill its window.
SHORTEST_CLIP_SECONDS = 1.3


def sox(*words: object) -> bytes:
    return subprocess.check_output(["sox", "-R", "-V1", *map(str, words)])


def random_scene(rng: random.Random) -> bytes:
    """A modulated tone in filtered noise. The tone is the same in both ears; the noise is not."""
    seconds = round(rng.uniform(0.5, 4), 3)
    noise = rng.choice(["whitenoise", "pinknoise", "brownnoise"])
    tone = [rng.choice(["sine", "sawtooth", "square", "triangle"]), "mix",
            f"{rng.randint(80, 2000)}-{rng.randint(80, 2000)}"]
    return sox("-r", 48000, "-c", 2, "-n", *RAW, "-",
               "synth", seconds, noise, noise,
               "lowpass", rng.randint(300, 12000), "synth", seconds, *tone,
               "tremolo", rng.uniform(0.5, 12), rng.randint(1, 100), "gain", -rng.randint(6, 50))


class Inputs:
    """All are cut from one loop: scenes drawn from a seed, or the user's recordings in a row."""

    def __init__(self, parent: Path, seed: int, recordings: list[Path]) -> None:
        if recordings:
            loop = b"".join(sox(path, *RAW, "-") for path in recordings)
        else:
            rng = random.Random(seed)
            loop = b"".join(random_scene(rng) for _ in range(SCENES))
        self.folder = parent / f"audio_{hashlib.sha256(loop).hexdigest()[:8]}"
        self.folder.mkdir(exist_ok=True)
        self.loop = self.folder / "loop.raw"
        self.loop.write_bytes(loop)

    def cut(self, path: Path, start: float, seconds: float) -> Path:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            part = self.folder / f"part{path.suffix}"
            sox(*RAW, self.loop, *FORMATS[path.suffix[1:]], part,
                "repeat", "-", "trim", start, seconds)
            part.rename(path)
        return path

    def audio(self, length: str, form: str) -> Path:
        return self.cut(self.folder / f"{length}.{form}", 0, SECONDS[length])

    def corpus(self, length: str, form: str, split: int) -> Path:
        """Any four classes add up to the length, or to the least that can be trained on."""
        folder = self.folder / f"corpus{split}_{length}_{form}"
        seconds = max(SECONDS[length] / 4 / CLIPS_A_CLASS, SHORTEST_CLIP_SECONDS)
        paths = [folder / label / f"take{clip}.{form}"
                 for label in CLASSES for clip in range(CLIPS_A_CLASS)]
        for index, path in enumerate(paths, split * len(paths)):
            # An irrational step, so that no two clips are the same, however long the loop is.
            self.cut(path, index * math.sqrt(3), seconds)
        return folder
