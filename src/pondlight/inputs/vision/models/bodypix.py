"""BodyPix, which sees the rough pose of everyone in a picture, and their mask, in one pass."""

import math
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from ai_edge_litert.interpreter import Interpreter
from numpy.typing import NDArray

from pondlight.inputs.vision.models.networks import Pixels, Points
from pondlight.inputs.vision.models.trimming import trimmed

Maps = NDArray[np.floating]

STRIDE = 16  # pixels of the input to each cell of the outputs
OUTPUTS = "float_heatmaps", "float_short_offsets", "float_mid_offsets", "float_segments"
JOINTS = 17
# From parent to child, in COCO's numbering. The model has an offset each way along each of these.
EDGES = [(0, 1), (1, 3), (0, 2), (2, 4), (0, 5), (5, 7), (7, 9), (5, 11), (11, 13), (13, 15)]
EDGES += [(0, 6), (6, 8), (8, 10), (6, 12), (12, 14), (14, 16)]
LEAST_PEAK = 0.5  # a joint this sure starts a pose
MOST_PEAKS = 300
WIDEST_HIPS = 0.8  # trunk lengths
SAME_JOINT = 10.0  # pixels of the input


class Pose(NamedTuple):
    points: Points  # 17 by 2, in the picture's pixels
    scores: Points


class Found(NamedTuple):
    poses: list[Pose]  # surest first
    mask: NDArray[np.float32]  # over 0 where there is a person; its corners are the picture's


class BodyPix:
    def __init__(self, path: Path) -> None:
        self._content = trimmed(path.read_bytes(), range(len(OUTPUTS)), half=False)
        self._models: dict[tuple[int, int], Interpreter] = {}

    def find(self, rgb: Pixels, pixels: float) -> Found:
        """Look at the picture scaled to about this many `pixels`. The time taken follows that."""
        height, width = rgb.shape[:2]
        scale = math.sqrt(pixels / (height * width))
        rows, columns = (min(max(round(it * scale / STRIDE), 2), 100) for it in (height, width))
        size = columns * STRIDE + 1, rows * STRIDE + 1
        heat, short, mid, mask = self._run(_resized(rgb, size))
        poses = _decode(1 / (1 + np.exp(-heat)), short, mid)
        back = np.divide((width, height), size)
        return Found([Pose((it.points + 0.5) * back, it.scores) for it in poses], mask[..., 0])

    def _run(self, picture: Pixels) -> list[NDArray[np.float32]]:
        if not (model := self._models.get(picture.shape[:2])):
            model = Interpreter(model_content=self._content, num_threads=1)
            model.resize_tensor_input(model.get_input_details()[0]["index"], [1, *picture.shape])
            model.allocate_tensors()
            self._models = dict([*self._models.items(), (picture.shape[:2], model)][-4:])
        model.set_tensor(model.get_input_details()[0]["index"], picture[None])
        model.invoke()
        outputs = []
        for output in model.get_output_details():
            step, zero = output["quantization"]
            outputs.append((model.get_tensor(output["index"])[0].astype(np.float32) - zero) * step)
        return outputs


def _resized(rgb: Pixels, size: tuple[int, int]) -> Pixels:
    """Halving first is several times quicker than averaging down in one go, and looks the same."""
    while rgb.shape[1] >= 2 * size[0] and rgb.shape[0] >= 2 * size[1]:
        rgb = np.asarray(cv2.resize(rgb, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_LINEAR))
    return np.asarray(cv2.resize(rgb, size, interpolation=cv2.INTER_LINEAR))


def _decode(heat: Maps, short: Maps, mid: Maps) -> list[Pose]:
    """Grow a pose from every peak of the heat maps at once, and keep each person's best."""
    is_peak = (heat >= LEAST_PEAK) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8)))
    ys, xs, roots = np.nonzero(is_peak)
    best = np.argsort(-heat[ys, xs, roots], kind="stable")[:MOST_PEAKS]
    ys, xs, roots, each = ys[best], xs[best], roots[best], np.arange(len(best))
    last = heat.shape[1] - 1, heat.shape[0] - 1

    def cells(at: Maps) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        x, y = np.rint(at / STRIDE).clip(0, last).astype(int).T
        return y, x

    def settled(at: Maps, joint: int | NDArray[np.intp]) -> Points:
        y, x = cells(at)
        return np.column_stack(
            [x * STRIDE + short[y, x, JOINTS + joint], y * STRIDE + short[y, x, joint]]
        )

    points, known = np.zeros((len(best), JOINTS, 2)), np.zeros((len(best), JOINTS), bool)
    points[each, roots], known[each, roots] = (
        settled(np.column_stack([xs, ys]) * float(STRIDE), roots),
        True,
    )
    count, edges = len(EDGES), list(enumerate(EDGES))
    steps = [(2 * count + n, child, parent) for n, (parent, child) in reversed(edges)]
    for channel, source, target in steps + [(n, *edge) for n, edge in edges]:
        if (rows := known[:, source] & ~known[:, target]).any():
            y, x = cells(at := points[rows, source])
            at = at + np.column_stack([mid[y, x, channel + count], mid[y, x, channel]])
            points[rows, target], known[rows, target] = settled(settled(at, target), target), True
    y, x = (it.reshape(-1, JOINTS) for it in cells(points.reshape(-1, 2)))
    scores = heat[y, x, np.arange(JOINTS)].astype(float)

    # The tree joins left and right at the nose, so from behind it can join two people's halves.
    trunks = np.linalg.norm(points[:, 5:7].mean(axis=1) - points[:, 11:13].mean(axis=1), axis=1)
    too_wide = np.linalg.norm(points[:, 11] - points[:, 12], axis=1) > WIDEST_HIPS * trunks
    sound = ~(too_wide & (scores[:, 11:15].min(axis=1) > LEAST_PEAK))
    points, scores = points[sound], scores[sound]

    poses, own = [], scores.copy()  # a joint that a surer pose has taken no longer counts
    while len(own) and own[n := int(own.sum(axis=1).argmax())].sum() > 1.5:
        poses.append(Pose(points[n], own[n].copy()))
        shared = (np.linalg.norm(points - points[n], axis=2) < SAME_JOINT) & (own[n] > 0.2)
        own[shared] = 0
        own[n], own[shared.sum(axis=1) >= 3] = 0, 0
    return poses
