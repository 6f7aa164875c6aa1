"""One run of a scene: sources and bots go in, a world and its events come out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pondlight.core.actions import bind
from pondlight.core.events import Event
from pondlight.core.inputs import Inputs
from pondlight.core.scene import Bot, Scene, load
from pondlight.core.settings import Settings
from pondlight.inputs.recording.writer import Recorder
from pondlight.inputs.source import Source, merge


@dataclass
class Plan:
    """What the user asked to run."""

    scene: Scene
    settings: Settings
    seed: int
    sources: Sequence[Source] = field(default_factory=list)
    bots: int = 0  # how many seats bots take
    stage: float | None = None  # the aspect that a recording was played at, whatever the screen's

    @property
    def seconds(self) -> float | None:
        """The length of the longest source that has one."""
        lengths = [source.seconds for source in self.sources if source.seconds is not None]
        return max(lengths, default=None)


class Session:
    def __init__(
        self, plan: Plan, aspect: float, record: Callable[[str], None] | None = None
    ) -> None:
        self.plan, scene = plan, plan.scene
        self.world = scene.make_world(plan.settings, plan.seed, plan.stage or aspect)
        self._bots: list[Bot] = []
        if scene.bot:
            self._bots = [load(scene.bot)(seat, plan.seed) for seat in range(plan.bots)]
        self._recorder = None
        if record:
            self._recorder = Recorder(
                record,
                scene=scene.name,
                seed=plan.seed,
                settings=plan.settings.model_dump(),
                stage=self.world.aspect,
            )

    def step(self, *local: Inputs) -> list[Event]:
        """Advance one step, on the plan's sources and any `local` input from a window."""
        world, scene = self.world, self.plan.scene
        parts = [source.poll(world.time, world.aspect) for source in self.plan.sources]
        if self._bots:
            parts.append(Inputs(seats=tuple(bot.play(world) for bot in self._bots)))
        inputs = merge([*parts, *local])
        if inputs.aspect == world.aspect:
            inputs = replace(inputs, aspect=None)
        if self._recorder:
            self._recorder.write_if_new(world.time, inputs)
        return world.advance(bind(scene.actions, scene.seats, inputs))

    @property
    def recording(self) -> bool:
        return self._recorder is not None

    def finish(self) -> None:
        """End the recording, if there is one."""
        if self._recorder:
            self._recorder.end(self.world.time)
        self._recorder = None

    def state(self) -> dict[str, Any]:
        world = self.world
        head = {"scene": self.plan.scene.name, "seed": world.seed, "time": round(world.time, 4)}
        return head | world.state()
