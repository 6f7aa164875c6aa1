"""The tracker for a depth camera: joints from its colour picture, and all else from its depth."""

import itertools
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from pondlight.core.inputs import Point, Sighting, Silhouette
from pondlight.inputs.vision import check_find
from pondlight.inputs.vision.depth.cloud import Cloud, Metres
from pondlight.inputs.vision.depth.distances import anchor, with_depth
from pondlight.inputs.vision.depth.shapes import ShapeFinder
from pondlight.inputs.vision.models.networks import Pixels
from pondlight.inputs.vision.tracking.tracker import Tracker


class DepthTracker:
    """Whoever the colour picture misses, as in the dark, is a silhouette even if none is sought.

    From `overhead` there are only silhouettes.
    """

    def __init__(
        self,
        find: Iterable[str],
        *,
        lanes: int = 0,
        models: Path | None = None,
        overhead: bool = False,
    ) -> None:
        self._overhead, self._shapes = overhead, ShapeFinder(itertools.count(1), overhead)
        self._colour = Tracker(())
        self.look_for(find, lanes, models)

    def look_for(self, find: Iterable[str], lanes: int = 0, models: Path | None = None) -> None:
        find = ("silhouettes",) if self._overhead else check_find(find)
        self._parts = tuple(name for name in find if name != "silhouettes")
        self._wants_outlines = "silhouettes" in find
        self._colour.look_for(self._parts, lanes, models)

    def forget(self) -> None:
        self._colour.forget()
        self._shapes.forget()

    def track(self, rgb: Pixels, depth: Metres, time: float) -> Sighting:
        cloud = Cloud.of(depth)
        seen = self._colour.track(rgb, time).people if self._parts else ()
        people = tuple(real for person in seen if (real := with_depth(person, cloud)))
        places = [place for person in people if person.depth and (place := anchor(person))]
        shapes = self._shapes.find(cloud, time, places)
        if not self._wants_outlines:
            for place in places:
                shapes = _without_shape_at(place, shapes)
        return Sighting(time, rgb.shape[1] / rgb.shape[0], people, shapes)


def _without_shape_at(place: Point, shapes: tuple[Silhouette, ...]) -> tuple[Silhouette, ...]:
    """One person accounts for one shape, even from the edge between two."""

    def inside(shape: Silhouette) -> float:
        return cv2.pointPolygonTest(np.array(shape.outline, np.float32), place, True)

    theirs = max(shapes, key=inside, default=None)
    return tuple(it for it in shapes if it is not theirs or inside(it) < -0.02)
