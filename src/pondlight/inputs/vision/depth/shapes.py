"""Silhouettes from depth alone, which needs no light and sees nothing of a projection.

A surface is somebody if it has a head, if the colour picture shows a person on it, if it was
somebody a frame ago, or if it has come in front of the room. So nobody need step out at the start.
"""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from pondlight.core.inputs import Point, Silhouette
from pondlight.inputs.vision import MOST_PEOPLE
from pondlight.inputs.vision.depth.cloud import Cloud, Labels, Mask, Metres, large, surfaces
from pondlight.inputs.vision.depth.floor import Floor, find_floor
from pondlight.inputs.vision.depth.heads import Pixel, heads_from_above, heads_from_the_front
from pondlight.inputs.vision.depth.room import Room
from pondlight.inputs.vision.tracking.identity import Identities
from pondlight.inputs.vision.tracking.silhouettes import Blob, simplified

# In metres. Where there are two, the second is for a sensor overhead.
FARTHEST = 5.0  # past this, a Kinect 1's readings are too coarse
ABOVE_FLOOR = 0.08, 0.3
STEP = 0.05, 0.4  # in depth, between two surfaces; from above, a head is a step over its shoulders
SMALLEST = 0.12, 0.04  # square metres of a person
ARM = 0.9  # from the line of the body to the fingertips
GIRTH = 0.4  # from one part of a trunk to most of the rest, along the floor
FLOOR_SECONDS = 2.0  # between looks for the floor
MOST_SURFACES = 24
SQUARE = np.ones((3, 3), np.uint8)


class ShapeFinder:
    def __init__(self, ids: Iterator[int], overhead: bool) -> None:
        self._identities: Identities[Blob] = Identities(ids, memory=1.0)
        self._overhead = overhead
        self.forget()

    def forget(self) -> None:
        self._room: Room | None = None
        self._floor: Floor | None = None
        self._time = self._floor_time = -math.inf
        self._before: Metres = np.zeros((1, 1))  # the depth of whoever was in the last frame
        self._identities.entries = []

    def find(self, cloud: Cloud, time: float, known: Sequence[Point]) -> tuple[Silhouette, ...]:
        """Return the outlines, from 0 to 1 and mirrored like the `known` places of people."""
        z, (rows, columns) = cloud.z, cloud.z.shape
        if time - self._floor_time > FLOOR_SECONDS:
            self._floor, self._floor_time = find_floor(cloud, self._overhead) or self._floor, time
        heights = self._floor.heights(cloud) if self._floor else None
        standing = (z > 0) & (z < FARTHEST)
        if heights is not None:
            standing &= heights > ABOVE_FLOOR[self._overhead]

        labels, vouched = surfaces(z, standing, STEP[self._overhead]), np.zeros_like(standing)
        for x, y in known:
            pixel = min(int(y * rows), rows - 1), min(int((1 - x) * columns), columns - 1)
            if labels[pixel]:
                vouched |= self._within_reach(cloud, labels == labels[pixel], [pixel])
        self._room = self._room or Room(z)
        moved, fixed = self._room.compare(z, min(time - self._time, 1.0), vouched)
        people = standing & ~fixed & (moved | vouched | self._recognised(cloud, labels, heights))

        bodies = self._bodies(cloud, people, heights)
        self._time, self._before = time, z * np.any([np.zeros_like(people), *bodies], axis=0)
        return self._silhouettes(cloud, bodies, time)

    def _recognised(self, cloud: Cloud, labels: Labels, heights: Metres | None) -> Mask:
        people, again = np.zeros(labels.shape, bool), np.abs(cloud.z - self._before) < 0.3
        for label in large(cloud, labels, SMALLEST[self._overhead])[:MOST_SURFACES]:
            surface = labels == label
            if again[surface].mean() > 0.7:
                people |= surface
            elif heads := self._heads(cloud, surface, heights):
                people |= self._within_reach(cloud, surface, heads)
        return people

    def _bodies(self, cloud: Cloud, people: Mask, heights: Metres | None) -> list[Mask]:
        """Part those who touch, and give each the limbs that a step in depth has cut off."""
        labels = surfaces(cloud.z, people, STEP[self._overhead])
        bodies = []
        for label in large(cloud, labels, SMALLEST[self._overhead])[:MOST_SURFACES]:
            surface = labels == label
            if not cv2.erode(surface.astype(np.uint8), SQUARE).any():  # the flicker along an edge
                continue
            if len(heads := self._heads(cloud, surface, heights)) > 1:
                nearest = np.argmin([self._apart(cloud, head) for head in heads], axis=0)
                bodies += [surface & (nearest == n) for n in range(len(heads))]
            elif not heads and (whole := self._body_in_line(cloud, bodies, surface)) is not None:
                whole |= surface
            else:
                bodies.append(surface)
        bodies = [body for body in bodies if body.any()][:MOST_PEOPLE]
        loose = people & ~np.any([np.zeros_like(people), *bodies], axis=0)
        for body in bodies:
            beside = loose & (cv2.dilate(body.astype(np.uint8), SQUARE, iterations=2) > 0)
            beside &= np.abs(cloud.z - np.median(cloud.z[body])) < ARM
            if beside.any():
                limbs = np.isin(labels, labels[beside])
                body |= limbs
                loose &= ~limbs
        return bodies

    def _body_in_line(self, cloud: Cloud, bodies: list[Mask], part: Mask) -> Mask | None:
        """Return the body that stands where a part does, such as legs below folded arms."""
        pixels = np.argwhere(part)
        apart = self._apart(cloud, tuple(pixels[len(pixels) // 2]))
        return next((it for it in bodies if it.any() and np.median(apart[it]) < GIRTH), None)

    def _heads(self, cloud: Cloud, surface: Mask, heights: Metres | None) -> list[Pixel]:
        if not self._overhead:
            return heads_from_the_front(cloud, surface, heights)
        return [] if heights is None else heads_from_above(cloud, surface, heights)

    def _apart(self, cloud: Cloud, pixel: Pixel) -> Metres:
        """Return how far each point is from one of them, along the floor."""
        up = self._floor.up if self._floor else np.array((0, -1, 0), np.float32)
        offsets = cloud.points - cloud.points[pixel]
        squares = np.einsum("ijk,ijk->ij", offsets, offsets) - (offsets @ up) ** 2
        return np.asarray(np.sqrt(squares.clip(0)))

    def _within_reach(self, cloud: Cloud, surface: Mask, pixels: Sequence[Pixel]) -> Mask:
        """Someone who touches a wall or a desk is one surface with it."""
        return np.asarray(surface & (np.min([self._apart(cloud, it) for it in pixels], 0) < ARM))

    def _silhouettes(self, cloud: Cloud, bodies: list[Mask], time: float) -> tuple[Silhouette, ...]:
        blobs = [blob for body in bodies if (blob := _blob(cloud, body))]
        self._identities.update(blobs, time)
        shapes = []
        for entry in self._identities.entries:
            if not entry.lost and len(corners := simplified(entry.part.contour)) >= 3:
                outline = tuple((1 - x, y) for x, y in (corners / cloud.z.shape[::-1]).tolist())
                shapes.append(Silhouette(entry.id, outline, float(entry.part.look[0]) * FARTHEST))
        return tuple(shapes)


def _blob(cloud: Cloud, body: Mask) -> Blob | None:
    """Its `look` is its depth, which tells two people apart as they pass each other."""
    closed = cv2.morphologyEx(body.astype(np.uint8), cv2.MORPH_CLOSE, SQUARE)
    contours, _ = cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    contour = np.asarray(max(contours, key=cv2.contourArea), np.int32)
    if not (area := cv2.contourArea(contour)):
        return None
    centre, depth = np.argwhere(body).mean(axis=0)[::-1], float(np.median(cloud.z[body]))
    return Blob(contour, centre, math.sqrt(area), np.array([depth / FARTHEST]))
