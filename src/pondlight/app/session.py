"""One run of a scene: sources and bots go in, a world and its events come out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from pondlight.core.actions import bind
from pondlight.core.events import Event
from pondlight.core.inputs import Controls, Inputs
from pondlight.core.scene import Bot, Scene, load
from pondlight.core.settings import Settings
from pondlight.core.stage import DEFAULT_ASPECT
from pondlight.core.world import BOT, STEPS_PER_SECOND, World
from pondlight.inputs.recording.writer import FULL, Recorder
from pondlight.inputs.source import Source, merge
from pondlight.inputs.watch import Watch

if TYPE_CHECKING:
    from pondlight.app.keeping import Album


@dataclass
class Plan:
    """What the user asked to run."""

    scene: Scene
    settings: Settings
    seed: int
    sources: Sequence[Source] = field(default_factory=list)
    bots: int = 0  # how many seats bots take, besides those that the world offers them
    stage: float | None = None  # the aspect that a recording was played at, whatever the screen's
    world: World[Any] | None = None  # a saved world to go on with
    album: "Album | None" = None  # the keepsakes that a new world is given
    record: Callable[[str], None] | None = None  # takes the recording's lines
    listener: Callable[[Inputs, Sequence[Event]], None] | None = None  # hears every step
    keep: Callable[[World[Any]], None] | None = None  # saves the world
    release: Callable[[Any], None] | None = None  # frees what a world holds, such as a process
    quiet: bool = False  # it is not introduced, as it is a new version of what was playing
    beside: bool = False  # the window stands aside, for an editor
    notices: list[str] = field(
        default_factory=list
    )  # for the user, once there is a way to say them

    @property
    def seconds(self) -> float | None:
        """The length of the longest source that has one."""
        lengths = [source.seconds for source in self.sources if source.seconds is not None]
        return max(lengths, default=None)


def _keepsakes_for(plan: Plan) -> list[Any]:
    """A recorded run starts without the stored films, since its file would have to hold them."""
    if not plan.album or (plan.record and plan.album.kind.personal and plan.album.stored):
        return []
    return plan.album.items


class Session:
    def __init__(self, plan: Plan, aspect: float | None = None) -> None:
        """With no `aspect`, a saved world keeps its own."""
        scene = plan.scene = plan.scene.adapt(plan.scene, (plan.world or plan).settings)
        self.plan, aspect = plan, plan.stage or aspect
        if plan.world:
            self.world = plan.world
            self.world.settings = plan.settings
        else:
            self.world = scene.make_world(plan.settings, plan.seed, aspect or DEFAULT_ASPECT)
        self._given = _keepsakes_for(plan)
        if plan.album:
            plan.album.kind.give(self.world, self._given)
        self.inputs, self._first_step = Inputs(), self.world.steps
        self._opening = [Inputs(aspect=aspect)] if aspect and aspect != self.world.aspect else []
        self._bots: dict[int, Bot] = {}
        self._watch = None
        if scene.document and not any(source.documents for source in plan.sources):
            self._watch = Watch(load(scene.document), plan.notices.append)
        self._recorder = None
        if plan.record:
            self._recorder = Recorder(
                plan.record,
                scene=scene.name,
                seed=self.world.seed,
                settings=plan.settings.model_dump(),
                stage=self.world.aspect,
                **self._beginning(),
            )

    def _beginning(self) -> dict[str, Any]:
        """Return what a replay needs of the user's saves, which may have changed by then."""
        plan = self.plan
        if plan.scene.saves and plan.world:
            return {"world": load(plan.scene.saves).document(plan.world)}
        if plan.album and self._given:
            kind = plan.album.kind
            kept = [kind.format.document(kind.save(one)) for one in self._given]
            return {"world": {kind.name: kept}}
        return {}

    @property
    def time(self) -> float:
        """Seconds since this run began. A saved world is older than that."""
        return (self.world.steps - self._first_step) / STEPS_PER_SECOND

    def step(self, *local: Inputs) -> list[Event]:
        """Advance one step, on the plan's sources and any `local` input from a window."""
        world, plan = self.world, self.plan
        parts = [source.poll(self.time, world.aspect) for source in plan.sources]
        plan.notices += filter(None, (source.take_notice() for source in plan.sources))
        if played := self._play_bots(parts):
            parts.append(Inputs(seats=played))
        read = [self._watch.poll(world.settings)] if self._watch else []
        inputs, self._opening = merge([*parts, *local, *self._opening, *read]), []
        if inputs.aspect == world.aspect:
            inputs = replace(inputs, aspect=None)
        if self._recorder:
            self._recorder.write_if_new(self.time, inputs)
        self.inputs = bind(plan.scene.actions, plan.scene.seats, inputs, world.pads)
        events = world.advance(self.inputs)
        if plan.listener:
            plan.listener(self.inputs, events)
        if self._recorder and self._recorder.full:
            self._end_recording()
            plan.notices.append(FULL)
        return events

    def _play_bots(self, sources: Sequence[Inputs]) -> tuple[Controls, ...]:
        """Return the bots' actions by seat. A recording brings its own bots, already played."""
        scene, played = self.plan.scene, {}
        for seat in sorted({*range(self.plan.bots), *self.world.bot_seats}):
            if scene.bot and not any(BOT in source.seat(seat).held for source in sources):
                if seat not in self._bots:
                    self._bots[seat] = load(scene.bot)(seat, self.plan.seed)
                controls = self._bots[seat].play(self.world)
                mark = {BOT} if scene.seats else set()
                played[seat] = replace(controls, held=controls.held | mark)
        return tuple(played.get(seat, Controls()) for seat in range(max(played, default=-1) + 1))

    def finish(self) -> None:
        """End the recording and save the world, if the plan asks for either."""
        self._end_recording()
        if self.plan.release:
            self.plan.release(self.world)
        if self.plan.keep:
            self.plan.keep(self.world)

    def _end_recording(self) -> None:
        if self._recorder:
            self._recorder.end(self.time)
        self._recorder = None

    def state(self) -> dict[str, Any]:
        world = self.world
        head = {"scene": self.plan.scene.name, "seed": world.seed, "time": round(world.time, 4)}
        return head | world.state()
