"""Look for flashing in every scene, by the general-flash and red-flash rules of WCAG 2.

`python scripts/flash_check.py [NAME...] [--seconds 40] [--seed 3] [--out FOLDER]`

Bots play. A run fails if pixels that flash more than three times in a second, and do so together,
cover more than a quarter of some 10-degree field of view. Beside that share it prints a stricter
one that the rule does not ask for: all such pixels, in step or not, as when small fish stream past.
`--out` keeps the worst frames, with the flashing pixels marked.
"""

import argparse
import os
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from pondlight.app import offline
from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.gfx import context
from pondlight.scenes import SCENES

SIZE, RATE = (384, 216), 30
MOST_CHANGES, MOST_SHARE = 6, 0.25  # in a second, of which two make a flash; and of a field
FIELD = 256 / 768, 341 / 768  # 10 degrees, down and across, in screen heights
LEAST_CHANGE, BRIGHT = 0.1, 0.8  # in relative luminance; a change that stays above BRIGHT is none
TOGETHER = 1 / 15  # seconds within which changes in the same direction count as one flash
SATURATED, LEAST_RED_CHANGE = 0.8, 20 / 320
RUNS = {  # a scene, its settings, and the second at which to start looking
    "littlefish": ("littlefish", {}, 0),
    "littlefish-ocean": ("littlefish", {"habitat": "ocean"}, 0),
    "littlefish-night": ("littlefish", {"habitat": "reef", "hour": 0}, 0),
    "tank": ("tank", {}, 20),
    "tank-ecology": ("tank", {"ecology": True}, 0),
    "koi": ("koi", {}, 0),
    "frenzy": ("frenzy", {"bot": "hard"}, 0),
    "odd-one-out": ("odd-one-out", {}, 10),
    "dominion": ("dominion", {"match": "quick"}, 100),
    "cubed": ("cubed", {}, 0),
    "orbs": ("orbs", {"stage": 32}, 0),
}


class Worst(NamedTuple):
    share: float  # of a field, that flashes together
    out_of_step: float  # the most that flashed at any time, together or not
    frame: int
    marked: np.ndarray


class Changes:
    """Counts each pixel's opposing changes in the last second."""

    def __init__(self, first: np.ndarray, counts: np.ndarray, least: float, rate: int) -> None:
        self._least, self._way = least, np.zeros(first.shape, np.int8)
        self._low, self._high = first.copy(), first.copy()  # since its last change
        self._low_counts, self._high_counts = counts.copy(), counts.copy()
        self._together = round(TOGETHER * rate)
        self._lately: deque[np.ndarray] = deque(maxlen=rate)

    def add(self, level: np.ndarray, counts: np.ndarray) -> np.ndarray:
        """Return the pixels that flash too often. A change needs `counts` at one of its ends."""
        rose = (self._way <= 0) & (level - self._low >= self._least) & (counts | self._low_counts)
        fell = (self._way >= 0) & (self._high - level >= self._least) & (counts | self._high_counts)
        self._way[rose], self._way[fell] = 1, -1
        lower, higher = fell | (level < self._low), rose | (level > self._high)
        self._low[lower], self._low_counts[lower] = level[lower], counts[lower]
        self._high[higher], self._high_counts[higher] = level[higher], counts[higher]
        self._lately.append(rose | fell)
        return np.sum(self._lately, axis=0, dtype=np.uint8) > MOST_CHANGES

    def just_changed(self) -> list[np.ndarray]:
        """Return the pixels that have just risen, and those that have just fallen."""
        changed = np.any(list(self._lately)[-self._together :], axis=0)
        return [changed & (self._way == way) for way in (1, -1)]


def share_of_a_field(pixels: np.ndarray) -> float:
    down, across = (round(share * len(pixels)) for share in FIELD)
    return float(cv2.blur(np.float32(pixels), (across, down), borderType=cv2.BORDER_CONSTANT).max())


def measures(frame: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield the luminance with where it is not bright, then the redness with where it is deep."""
    shown = np.arange(256, dtype=np.float32) / 255
    linear = np.where(shown <= 0.04045, shown / 12.92, ((shown + 0.055) / 1.055) ** 2.4)
    red, green, blue = np.moveaxis(linear[frame], 2, 0)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    yield luminance, luminance < BRIGHT
    yield np.maximum(red - green - blue, 0), (red > 0) & (red >= SATURATED * (red + green + blue))


def worst_flashing(frames: Iterable[np.ndarray], rate: int) -> list[Worst]:
    """Return the worst moment for general flashes, and the worst for red ones."""
    counters: list[Changes] = []
    worst: list[Worst] = []
    for number, frame in enumerate(frames):
        for rule, (level, counts) in enumerate(measures(frame)):
            if not number:
                counters.append(
                    Changes(level, counts, (LEAST_CHANGE, LEAST_RED_CHANGE)[rule], rate)
                )
                worst.append(Worst(0.0, 0.0, 0, frame))
            flashing = counters[rule].add(level, counts)
            share = max(share_of_a_field(flashing & it) for it in counters[rule].just_changed())
            out_of_step = max(worst[rule].out_of_step, share_of_a_field(flashing))
            if share > worst[rule].share:
                marked = np.where(flashing[..., None], np.uint8([255, 0, 255]), frame)
                worst[rule] = Worst(share, out_of_step, number, marked)
            worst[rule] = worst[rule]._replace(out_of_step=out_of_step)
    return worst


def played(name: str, seconds: float, seed: int) -> Iterator[np.ndarray]:
    scene_name, settings, start = RUNS[name]
    scene = SCENES[scene_name]
    config = RunConfig(scene, scene.settings().changed(settings), seed, bots=scene.seats or 1)
    session = Session(config, SIZE[0] / SIZE[1])
    return offline.frames(session, start + seconds, SIZE, RATE, lambda done: None, start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=", ".join(RUNS))
    parser.add_argument("--seconds", type=float, default=40)
    parser.add_argument("--seed", type=int, default=3)
    parser.add_argument("--out", type=Path)
    options, failed = parser.parse_args(), False
    with tempfile.TemporaryDirectory() as home, context.offscreen():
        os.environ["PONDLIGHT_HOME"] = home
        for name in options.names or RUNS:
            found = worst_flashing(played(name, options.seconds, options.seed), RATE)
            for rule, (share, any_step, frame, marked) in zip(
                ("general", "red"), found, strict=True
            ):
                failed |= share > MOST_SHARE
                verdict = "FAILS" if share > MOST_SHARE else "passes"
                figures = f"{share:6.1%} at {frame / RATE:5.1f} s ({any_step:.1%} in step or not)"
                print(f"{name:18}{rule:9}{verdict:7}{figures}", flush=True)
                if options.out and share:
                    options.out.mkdir(parents=True, exist_ok=True)
                    Image.fromarray(marked).save(options.out / f"{name}-{rule}.png")
    raise SystemExit(int(failed))


if __name__ == "__main__":
    main()
