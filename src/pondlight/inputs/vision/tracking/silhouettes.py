"""Outlines of people: from the person mask, or else of whatever differs from the empty room."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from pondlight.core.inputs import Silhouette
from pondlight.inputs.vision.models.networks import Pixels, Points
from pondlight.inputs.vision.tracking.identity import Identities
from pondlight.inputs.vision.tracking.projection import Projection, ProjectionFilter

Levels = NDArray[np.float32]
Mask = NDArray[np.bool_]
Contour = NDArray[np.int32]

MOST_SHAPES, MOST_CORNERS = 12, 40
SIDE = 200  # pixels on the longer side; averaging down to this also removes most noise
SMALLEST = 0.0015  # of the picture: a person 25 pixels tall in a webcam's frame is about this
NOISE_TIMES, LEAST_CHANGE, CHANGE_SHARE = 4.0, 4.0, 0.12  # a change must pass all three
STRONG, STRONG_SHARE = 2.0, 0.25  # a shape counts if this share of it changed this many times over
SHADOW, SHADOW_TINT = 0.6, 0.1  # a shadow keeps this much light, and nearly the same colour
ADAPT_SECONDS = 4.0  # for the room to take on a change of light
KEEP_SECONDS = 150.0  # for something that never moves, such as a chair, to become the room
UPHEAVAL, UPHEAVAL_SECONDS = 0.8, 1.0  # this much changed for so long is a lamp, or a knock
GHOST_EDGE, GHOST_SECONDS = 0.45, 0.3
KERNEL = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (3, 3))


@dataclass(slots=True)
class Blob:
    contour: Contour
    centre: Points
    size: float
    look: Points


class Background:
    """The picture as it is with nobody in it."""

    def __init__(self, picture: Levels) -> None:
        self.empty, self._last = picture.copy(), picture
        self._covered: Mask = np.zeros(picture.shape[:2], bool)
        self._still = np.zeros(picture.shape[:2], np.float32)  # seconds covered and unchanging
        self._ghostly = np.zeros_like(self._still)
        self._upheaval = 0.0

    def changes(self, picture: Levels, seconds: float) -> list[Contour]:
        """Return the outlines of what stands out, and learn from the rest."""
        self._follow_exposure(picture)
        flicker = _greatest(np.abs(picture - self._last))
        least = np.maximum(
            max(NOISE_TIMES * float(np.median(flicker[::4, ::4])), LEAST_CHANGE),
            CHANGE_SHARE * np.maximum(_greatest(self.empty), self.empty[::4, ::4].mean()),
        )
        change = _greatest(np.abs(picture - self.empty)) / least
        changed = change > 1
        self._upheaval = self._upheaval + seconds if changed.mean() > UPHEAVAL else 0.0
        if self._upheaval > UPHEAVAL_SECONDS:
            self.empty = picture.copy()
        contours = [] if self._upheaval else _outlines(changed & ~self._shadows(picture))
        strong = (change > STRONG).astype(np.float32)
        contours = [one for one in contours if _mean_inside(one, strong)[0] > STRONG_SHARE]
        contours = self._without_ghosts(contours, picture, seconds)

        self._covered = _filled(contours, self._still.shape)
        self._still = np.where(self._covered & (flicker <= least), self._still + seconds, 0)
        rate = np.where(self._covered, 0, min(seconds / ADAPT_SECONDS, 1)).astype(np.float32)
        rate[(self._still > KEEP_SECONDS) | (self._ghostly > GHOST_SECONDS)] = 1
        self.empty += (picture - self.empty) * rate[..., None]
        self._last = picture
        return contours

    def _follow_exposure(self, picture: Levels) -> None:
        """Light the whole room as its bare parts are lit, even where someone hides it."""
        bare = ~self._covered[::4, ::4]
        if bare.any():
            ratios = (picture[::4, ::4][bare] + 1) / (self.empty[::4, ::4][bare] + 1)
            self.empty = (self.empty + 1) * np.median(ratios, axis=0) - 1

    def _shadows(self, picture: Levels) -> Mask:
        ratios = (picture + 1) / (self.empty + 1)
        most, least = _greatest(ratios), -_greatest(-ratios)
        return np.asarray((least > SHADOW) & (most < 1) & (most - least < SHADOW_TINT))

    def _without_ghosts(
        self, contours: list[Contour], picture: Levels, seconds: float
    ) -> list[Contour]:
        """Someone who was there at the start leaves a shape whose edge is only in our memory."""
        real, ghosts = list[Contour](), list[Contour]()
        if contours:
            now, then = _edges(picture), _edges(self.empty)
            for contour in contours:
                xs, ys = contour[:, 0].T
                faded = now[ys, xs].mean() < GHOST_EDGE * then[ys, xs].mean()
                (ghosts if faded else real).append(contour)
        self._ghostly = np.where(_filled(ghosts, self._still.shape), self._ghostly + seconds, 0)
        return real


class SilhouetteFinder:
    def __init__(self, ids: Iterator[int]) -> None:
        self._identities: Identities[Blob] = Identities(ids, memory=1.0)
        self._room: Background | None = None
        self._time, self.projection_filter = 0.0, ProjectionFilter()

    def forget(self) -> None:
        self._room, self._identities.entries = None, []

    def find(
        self,
        rgb: Pixels,
        time: float,
        projection: Projection | None = None,
        mask: Callable[[tuple[int, int]], Mask] | None = None,
    ) -> tuple[Silhouette, ...]:
        """Return the outlines in a frame, from 0 to 1 over it and mirrored.

        `mask` gives the people at any size. It is passed over while the camera sees our projection,
        since it would take our own figures for people.
        """
        scale = SIDE / max(rgb.shape[:2])
        size = math.ceil(rgb.shape[1] * scale), math.ceil(rgb.shape[0] * scale)
        small = cv2.blur(cv2.resize(rgb, size, interpolation=cv2.INTER_AREA), (2, 2))
        picture = small.astype(np.float32)
        seconds, self._time = min(max(time - self._time, 0), 1.0), time
        bare = self._without(projection, picture) if projection else picture
        self._room = self._room or Background(bare)
        contours = self._room.changes(bare, seconds)  # it goes on learning, in case it grows dark
        if mask and not (projection and self.projection_filter.in_view):
            contours = _outlines(mask(size))
        blobs = [_blob(contour, picture) for contour in contours]
        self._identities.update(blobs, time)
        return tuple(
            Silhouette(entry.id, tuple((1 - x, y) for x, y in (corners / size).tolist()))
            for entry in self._identities.entries
            if not entry.lost and len(corners := simplified(entry.part.contour)) >= 3
        )

    def _without(self, projection: Projection, picture: Levels) -> Levels:
        was_in_view = self.projection_filter.in_view
        self.projection_filter.watch(picture, projection)
        if self.projection_filter.in_view != was_in_view or (was_in_view and projection.is_cut):
            self._room = None
        if not self.projection_filter.in_view:
            return picture
        return self.projection_filter.without(picture, self._room.empty if self._room else None)


def _greatest(levels: Levels) -> Levels:
    """Return the greatest of each pixel's three values. NumPy's own `max` is slow at this."""
    return np.maximum(np.maximum(levels[..., 0], levels[..., 1]), levels[..., 2])


def _edges(picture: Levels) -> Levels:
    return _greatest(np.asarray(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, KERNEL), np.float32))


def _outlines(mask: Mask) -> list[Contour]:
    opened = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, KERNEL)
    closed = cv2.morphologyEx(opened, cv2.MORPH_CLOSE, KERNEL, iterations=3)
    found, _ = cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    large = [
        np.asarray(one, np.int32) for one in found if cv2.contourArea(one) >= SMALLEST * mask.size
    ]
    return sorted(large, key=cv2.contourArea, reverse=True)[:MOST_SHAPES]


def _filled(contours: list[Contour], shape: tuple[int, ...]) -> Mask:
    """Return the inside of the outlines, and a little round them."""
    mask = np.zeros(shape, np.uint8)
    cv2.drawContours(mask, contours, -1, 1, cv2.FILLED)
    return np.asarray(cv2.dilate(mask, KERNEL, iterations=2) > 0)


def _mean_inside(contour: Contour, picture: Levels) -> Points:
    inside = np.zeros(picture.shape[:2], np.uint8)
    cv2.drawContours(inside, [contour], -1, 1, cv2.FILLED)
    return np.array(cv2.mean(picture, inside)[:3])


def _blob(contour: Contour, picture: Levels) -> Blob:
    moments = cv2.moments(contour)
    centre = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
    look = _mean_inside(contour, picture) / 255
    return Blob(contour, centre, math.sqrt(moments["m00"]), look)


def simplified(contour: Contour) -> Points:
    error = 0.8  # pixels
    while len(corners := cv2.approxPolyDP(contour, error, closed=True)) > MOST_CORNERS:
        error *= 1.3
    return np.asarray(corners[:, 0] + 0.5, float)
