"""A camera, as the uniforms that 3D shaders take."""

from typing import Any

from pondlight.game.camera import Camera

NEAR, FAR = 0.3, 120.0


def camera_uniforms(
    camera: Camera, height: int, near: float = NEAR, far: float = FAR
) -> dict[str, Any]:
    """`height` is the picture's, in pixels."""
    left, right, bottom, top = camera.edges
    return dict(
        zip(("uRight", "uUp", "uBack"), camera.axes, strict=True),
        uCamera=camera.matrix(near, far),
        uEye=camera.eye,
        uEdges=camera.edges,
        uSpread=((right - left) / 2, (top - bottom) / 2),
        uPixel=float((top - bottom) / height),  # a pixel's width, one unit from the eye
    )
