"""Running the neural networks on regions of a picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from ai_edge_litert.interpreter import Interpreter
from numpy.typing import NDArray

from pondlight.inputs.vision.models.trimming import trimmed

Pixels = NDArray[np.uint8]
Points = NDArray[np.float64]

MERGE_OVERLAP = 0.3  # boxes that share this much of their union are one detection


@dataclass(frozen=True, slots=True)
class Region:
    """A turned square of a picture, in pixels."""

    x: float
    y: float
    side: float
    angle: float = 0.0  # radians from the picture's x axis to the square's

    @property
    def axes(self) -> Points:
        """The square's right and down, as rows."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return np.array([[cos, sin], [-sin, cos]])

    def place(self, points: Points) -> Points:
        """Map points that run from 0 to 1 over the square into the picture."""
        return np.asarray((points - 0.5) * self.side @ self.axes + (self.x, self.y))

    def crop(self, rgb: Pixels, size: int, border: int) -> Pixels:
        # OpenCV counts from the middle of the first pixel, and regions from its corner.
        corner = self.place(np.full(2, 0.5 / size)) - 0.5
        matrix = np.column_stack([self.axes.T * self.side / size, corner])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpAffine(rgb, matrix, (size, size), flags=flags, borderMode=border))


class Network:
    """One model, on one thread. It takes a square of RGB, scaled from `black` to 1."""

    def __init__(
        self, path: Path, black: float = 0.0, half: bool = False, outputs: Sequence[int] = (0, 1)
    ) -> None:
        """Every model's first output is its places, and its second is its scores."""
        content = trimmed(path.read_bytes(), outputs, half)
        # From bytes, so that no path has to survive the trip into C++.
        self._model = Interpreter(model_content=content, num_threads=1)
        self._model.allocate_tensors()
        (self._input,) = self._model.get_input_details()
        self._outputs = [output["index"] for output in self._model.get_output_details()]
        self._levels = np.linspace(black, 1, 256, dtype=np.float32)
        self.size = int(self._input["shape"][1])

    def run(self, rgb: Pixels, region: Region, border: int = cv2.BORDER_REPLICATE) -> list[Points]:
        crop = cv2.LUT(region.crop(rgb, self.size, border), self._levels)
        self._model.set_tensor(self._input["index"], crop[None])
        self._model.invoke()
        return [self._model.get_tensor(index)[0] for index in self._outputs]


@dataclass(frozen=True, slots=True)
class Detection:
    centre: Points
    width: float
    height: float
    points: Points


class Detector:
    """A network that finds things anywhere in a region."""

    def __init__(
        self, network: Network, grids: Sequence[tuple[int, int]], certainty: float = 0.5
    ) -> None:
        """`grids` gives each grid of anchors as its stride and its anchors a cell."""
        self._network, self._least = network, math.log(certainty / (1 - certainty))
        anchors = []
        for stride, repeats in grids:
            steps = np.arange(stride / 2, network.size, stride)
            cells = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
            anchors.append(np.repeat(cells, repeats, axis=0))
        self._anchors = np.concatenate(anchors)

    def detect(self, rgb: Pixels, window: Region) -> list[Detection]:
        """Return what scores over the certainty in a window of the picture, best first."""
        rows, logits = self._network.run(rgb, window, cv2.BORDER_CONSTANT)
        kept = np.flatnonzero((logits[:, 0] > self._least) & (rows[:, 2:4] > 1).all(axis=1))
        scores = 1 / (1 + np.exp(-logits[kept, 0].astype(float)))
        pairs = rows[kept].astype(float).reshape(len(kept), rows.shape[1] // 2, 2)
        sizes = pairs[:, 1] / self._network.size
        points = (np.delete(pairs, 1, axis=1) + self._anchors[kept, None]) / self._network.size
        found = []
        while len(scores):
            same = _overlaps(points[:, 0], sizes, int(scores.argmax())) > MERGE_OVERLAP
            placed = window.place(np.average(points[same], axis=0, weights=scores[same]))
            width, height = np.average(sizes[same], axis=0, weights=scores[same]) * window.side
            found.append(Detection(placed[0], width, height, placed[1:]))
            scores, sizes, points = scores[~same], sizes[~same], points[~same]
        return found


def _overlaps(centres: Points, sizes: Points, best: int) -> Points:
    """Return each box's intersection over union with one of them."""
    low, high = centres - sizes / 2, centres + sizes / 2
    shared = (np.minimum(high, high[best]) - np.maximum(low, low[best])).clip(0).prod(axis=1)
    areas = sizes.prod(axis=1)
    return np.asarray(shared / (areas + areas[best] - shared))
