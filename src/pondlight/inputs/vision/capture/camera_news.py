"""What the process that reads a camera tells the window about it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class CameraOn:
    name: str | None  # None once it is off


@dataclass(frozen=True, slots=True)
class Cameras:
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Trouble:
    message: str
    no_camera: bool = False
