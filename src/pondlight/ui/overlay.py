"""A scene's own part of the interface."""

from typing import Any, Generic, TypeVar

from pondlight.core.inputs import Point
from pondlight.core.world import World
from pondlight.ui.canvas import Canvas
from pondlight.ui.gesture_pictures import Cue
from pondlight.ui.layout import Rect

W = TypeVar("W", bound=World[Any])


class Overlay(Generic[W]):
    """Numbers and labels, drawn at full size over the view, in the window and in films."""

    watching = True  # whether people could be playing with their bodies now
    listening = False  # whether a microphone is on
    shows_numbers = shows_labels = True  # an exhibit may hide these, but a game needs its own

    def __init__(self, world: W) -> None:
        self.world = world

    def draw(self, canvas: Canvas, pointer: Point | None) -> float:
        """Return how far down from the top it reaches, so that notices go under it."""
        raise NotImplementedError

    def gesture_cues(self, canvas: Canvas) -> list[Cue]:
        """Return pictures of the gestures that the scene waits for. They show with a camera on."""
        return []

    @property
    def crowded(self) -> bool:
        """Whether the screen is too full for notices, which then take the place of the prompts."""
        return False

    def mark_top(self, canvas: Canvas) -> float:
        """Return how far down a wide screen's left edge the "Camera on" mark must start."""
        return 0.0

    def prompt_room(self, screen: Rect) -> Rect:
        """Return the part of the screen along whose bottom the prompts may lie."""
        return screen
