"""Generated depth frames, and replaying frames through libfreenect's fakenect."""

import os
from pathlib import Path

import numpy as np
import pytest

DARK = np.zeros((480, 640, 3), np.uint8)
# The middle and the half-widths of each part of someone 1.75 m tall: across, up and away.
BODY = [((0, 1.63, 0), (0.09, 0.12, 0.1)), ((0, 1.2, 0), (0.19, 0.38, 0.12))]
BODY += [((0, 1.4, 0), (0.24, 0.08, 0.1))]
for way in -1, 1:
    BODY += [((way * 0.09, 0.52, 0), (0.08, 0.54, 0.08))]
    BODY += [((way * 0.23, 1.1, 0), (0.05, 0.33, 0.05))]


def film(*people, things=(), overhead=False, tilt=8, wall=4.2, seed=0):
    """Return a noisy frame in metres. A person is (across, away), and perhaps a height.

    Things are ellipsoids, as in BODY. The sensor is 1.2 m up, or 3 m if it is overhead.
    """
    down, across = (np.mgrid[:120, :160] - np.reshape((59.5, 79.5), (2, 1, 1))) / 131.25
    angle, eye = np.radians(tilt + 90 * overhead), np.array((0, 3 if overhead else 1.2, 0))
    sin, cos = np.sin(angle), np.cos(angle)
    rays = np.dstack([across, -sin - down * cos, cos - down * sin])
    z = np.minimum(eye[1] / np.maximum(-rays[..., 1], 1e-6), wall / np.maximum(rays[..., 2], 1e-6))
    parts = list(things)
    for x, away, *height in people:
        scale = height[0] / 1.75 if height else 1
        parts += [
            (np.add(np.multiply(at, scale), (x, 0, away)), np.multiply(r, scale)) for at, r in BODY
        ]
        parts += [((x, 1.75 * scale - 0.11, away), (0.075, 0.11, 0.09))]  # a child's head is large
    for middle, radii in parts:
        start, ways = (eye - middle) / radii, rays / radii
        a, b = (ways**2).sum(axis=2), ways @ start
        inside = b * b - a * (start @ start - 1)
        z = np.where(inside > 0, np.minimum(z, (-b - np.sqrt(inside.clip(0))) / a), z)
    rng = np.random.default_rng(seed)
    z += rng.normal(0, 0.0015, z.shape) * z * z
    z[(rng.random(z.shape) < 0.01) | (z > 8)] = 0
    return z.astype(np.float32).repeat(4, axis=0).repeat(4, axis=1)


def needs(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found


def replay(monkeypatch, folder, frames):
    """Have a Kinect give these pairs of colour and depth, 30 a second. No colour is darkness."""
    found = sorted(Path("/usr/lib").glob("*/fakenect/lib*.so*"))
    monkeypatch.setenv("PONDLIGHT_FREENECT", str(needs(found, "Debian's freenect")[0]))
    monkeypatch.setenv("FAKENECT_PATH", str(folder))
    names, written = [], {}
    for number, (rgb, depth) in enumerate(frames):
        for kind, picture in ("r", DARK if rgb is None else rgb), ("d", depth):
            file = (
                folder / f"{kind}-{1 + number / 30:.6f}-{number}.{'ppm' if kind == 'r' else 'pgm'}"
            )
            if id(picture) in written:
                file.symlink_to(written[id(picture)])
            else:
                written[id(picture)] = file
                file.write_bytes(_encoded(picture))
            names.append(file.name + "\n")
    (folder / "INDEX.txt").write_text("".join(names))


def _encoded(picture):
    if picture.ndim == 3:
        return b"P6 640 480 255\n" + picture.tobytes()
    raw = np.where(picture > 0, (1 / picture.clip(0.1) - 3.3309495161) / -0.0030711016, 2047)
    return b"P5 640 480 65535\n" + raw.round().astype("<u2").tobytes()
