"""One run of a scene: sources and bots go in, a world and its events come out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pondlight.app.run_config import RunConfig
from pondlight.core.actions import bind
from pondlight.core.events import Event
from pondlight.core.inputs import Controls, Inputs
from pondlight.core.scene import Bot, load
from pondlight.core.stage import DEFAULT_ASPECT
from pondlight.core.world import BOT, STEPS_PER_SECOND
from pondlight.inputs.camera import Camera
from pondlight.inputs.documents import DocumentWatcher
from pondlight.inputs.recording.writer import Recorder, full_notice
from pondlight.inputs.source import Source, merge
from pondlight.sketch import runs


def _collected_for(config: RunConfig) -> list[Any]:
    """Return the items that a world starts with. A recording must not hold others' films."""
    if not config.collection or (
        config.record and config.collection.kind.personal and config.collection.stored
    ):
        return []
    return config.collection.items


def _asked_for(seen: Inputs, tracks: Sequence[str]) -> Inputs:
    """Leave out the people and hands that a camera finds only for the window's pause gesture."""
    if "bodies" in tracks:
        return seen
    people = [it if "hands" in tracks else replace(it, hands=(), joints={}) for it in seen.people]
    kept = (it for it in people if it.hands or it.joints or (it.mouth and "faces" in tracks))
    return replace(seen, people=tuple(kept))


def _declared(heard: Sequence[str], phrases: Sequence[str]) -> tuple[str, ...]:
    """Return those that the scene listens for, as it spells them. A recording may hold others."""
    return tuple(own for said in heard for own in phrases if own.lower() == said.strip().lower())


class Session:
    def __init__(self, config: RunConfig, aspect: float | None = None) -> None:
        """With no `aspect`, a saved world keeps its own."""
        scene = config.scene = config.scene.adapt(config.scene, (config.world or config).settings)
        self.config, aspect = config, config.stage or aspect
        if config.world:
            self.world = config.world
            self.world.settings = config.settings
        else:
            self.world = scene.make_world(config.settings, config.seed, aspect or DEFAULT_ASPECT)
        self._given = _collected_for(config)
        if config.collection:
            config.collection.kind.give(self.world, self._given)
        self.inputs, self._first_step = Inputs(), self.world.steps
        self._opening = [Inputs(aspect=aspect)] if aspect and aspect != self.world.aspect else []
        self.polled: dict[Source, Inputs] = {}  # what each source gave in the last step
        self.parting_events: list[Event] | None = None  # of a step that `sys.exit` ended
        self._bots: dict[int, Bot] = {}
        self._documents = None
        if scene.document and not any(source.documents for source in config.sources):
            self._documents = DocumentWatcher(load(scene.document), config.notices.append)
        self._recorder = None
        if config.record:
            self._recorder = Recorder(
                config.record,
                scene=scene.name,
                seed=self.world.seed,
                settings=config.settings.model_dump(),
                stage=self.world.aspect,
                **self._saves_for_header(),
            )

    def _saves_for_header(self) -> dict[str, Any]:
        """Return what a replay needs of the user's saves, which may have changed by then."""
        config = self.config
        if config.scene.saves and config.world:
            return {"world": load(config.scene.saves).document(config.world)}
        if config.collection and self._given:
            kind = config.collection.kind
            kept = [kind.format.document(kind.save(one)) for one in self._given]
            return {"world": {kind.name: kept}}
        return {}

    @property
    def time(self) -> float:
        """Seconds since this run began. A saved world is older than that."""
        return (self.world.steps - self._first_step) / STEPS_PER_SECOND

    def step(self, *local: Inputs) -> list[Event]:
        """Advance one step, on the config's sources and any `local` input from a window."""
        world, config = self.world, self.config
        self.polled = {source: source.poll(self.time, world.aspect) for source in config.sources}
        parts = [
            _asked_for(seen, config.scene.tracks) if isinstance(source, Camera) else seen
            for source, seen in self.polled.items()
        ]
        config.notices += filter(None, (source.take_notice() for source in config.sources))
        if played := self._play_bots(parts):
            parts.append(Inputs(seats=played))
        read = [self._documents.poll(world.settings)] if self._documents else []
        inputs, self._opening = merge([*parts, *local, *self._opening, *read]), []
        if inputs.heard:
            inputs = replace(inputs, heard=_declared(inputs.heard, config.scene.phrases))
        if inputs.aspect == world.aspect:
            inputs = replace(inputs, aspect=None)
        if self._recorder:
            self._recorder.write_if_new(self.time, inputs)
        self.inputs = bind(config.scene.actions, config.scene.seats, inputs, world.pads)
        if config.scene.file:
            runs.begin_step(config.scene.file, world, world.steps - self._first_step)
        try:
            events = world.advance(self.inputs)
        except SystemExit:  # the step counts, so that a replay reaches it too
            self.parting_events = self._announced(world.count_this_step())
            raise
        self._announced(events)
        if self._recorder and self._recorder.full:
            self._end_recording()
            config.notices.append(full_notice())
        return events

    def _announced(self, events: list[Event]) -> list[Event]:
        if self.config.listener:
            self.config.listener(self.inputs, events)
        return events

    def _play_bots(self, sources: Sequence[Inputs]) -> tuple[Controls, ...]:
        """Return the bots' actions by seat. A recording brings its own bots, already played."""
        scene, played = self.config.scene, {}
        for seat in sorted({*range(self.config.bots), *self.world.bot_seats}):
            if scene.bot and not any(BOT in source.seat(seat).held for source in sources):
                if seat not in self._bots:
                    self._bots[seat] = load(scene.bot)(seat, self.config.seed)
                controls = self._bots[seat].play(self.world)
                mark = {BOT} if scene.seats else set()
                played[seat] = replace(controls, held=controls.held | mark)
        return tuple(played.get(seat, Controls()) for seat in range(max(played, default=-1) + 1))

    def finish(self) -> None:
        """End the recording and save the world, if the config asks for either."""
        if self._documents:
            self._documents.close()
        self._end_recording()
        if self.config.release:
            self.config.release(self.world)
        if self.config.save:
            self.config.save(self.world)

    def _end_recording(self) -> None:
        if self._recorder:
            self._recorder.end(self.time)
        self._recorder = None

    def state(self) -> dict[str, Any]:
        world = self.world
        head = {"scene": self.config.scene.name, "seed": world.seed, "time": round(world.time, 4)}
        return head | world.state()
