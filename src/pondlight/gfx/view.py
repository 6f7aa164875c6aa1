"""How a world gets drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from pondlight.core.events import Event
from pondlight.core.inputs import Pose
from pondlight.core.scene import Scene, load
from pondlight.core.world import DT, World
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import Target

W = TypeVar("W", bound=World[Any])


@dataclass(frozen=True, slots=True)
class Eye:
    """One of a headset's eyes."""

    pose: Pose
    edges: tuple[float, float, float, float]  # tangents to the left, right, bottom and top
    controllers: Mapping[str, Pose]  # where they are now, which is later than the last step


@dataclass(frozen=True, slots=True)
class Frame:
    """The instant to draw."""

    time: float
    blend: float  # 0 is the step before the last, 1 is the last
    eye: Eye | None = None  # in VR, where to look from


class View(Generic[W]):
    """Draws a world and never changes it. Make all GL objects through `gpu`."""

    reduced_motion = False  # whether the user wants no shaking, and no camera that moves by itself

    def __init__(self, world: W, gpu: Gpu) -> None:
        self.world, self.gpu = world, gpu

    def observe(self, events: Sequence[Event]) -> None:
        """Called after each step, to start effects and remember poses."""

    def draw(self, target: Target, frame: Frame) -> None:
        """Cover the target. This may be called any number of times a step, so advance nothing."""
        raise NotImplementedError

    def draw_labels(self, target: Target, frame: Frame) -> None:
        """Add what must stay sharp. It follows `draw`, at full size whatever the render scale."""


class Painter:
    """A scene's view, together with the GL objects that it has made."""

    def __init__(self, scene: Scene, world: World[Any]) -> None:
        self._gpu = Gpu()
        self._small = self._gpu.layer()
        self.view: View[Any] = load(scene.view)(world, self._gpu)
        self.kind = type(self.view)

    def observe(self, events: Sequence[Event]) -> None:
        self.view.observe(events)

    def draw(
        self, target: Target, blend: float = 1.0, eye: Eye | None = None, scale: float = 1.0
    ) -> None:
        """At a `scale` under 1, the picture is drawn smaller and stretched."""
        frame = Frame(self.view.world.time + (blend - 1) * DT, blend, eye)
        if scale < 1:
            self._small.fit(target.size, scale)
            self._paint(self._small, frame)
            self._gpu.stretch(self._small, target)
        else:
            self._paint(target, frame)
        self.view.draw_labels(target, frame)

    def _paint(self, target: Target, frame: Frame) -> None:
        self._gpu.begin(frame.time, target.aspect)
        self.view.draw(target, frame)

    def release(self) -> None:
        self._gpu.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()
