"""Turns the arguments of play, render and simulate into a Plan."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from pondlight.app import keeping
from pondlight.app.named_save import NamedSave
from pondlight.app.session import Plan
from pondlight.cli.options import RECORDING_ENDINGS, Request
from pondlight.cli.progress import progress_bar
from pondlight.core.errors import UserError
from pondlight.core.files import line_writer, typed_path
from pondlight.core.outputs import separate_outputs
from pondlight.core.scene import Document, Saves, Scene, load
from pondlight.core.settings import Settings
from pondlight.core.world import World
from pondlight.inputs.osc.output import OscOutput
from pondlight.inputs.osc.port import PortInUse
from pondlight.inputs.osc.source import OscInput
from pondlight.inputs.recording.reader import Recording
from pondlight.inputs.source import Source, camera_or_file
from pondlight.inputs.vision import check_find
from pondlight.inputs.watch import read_document
from pondlight.scenes import find_scene

Keep = Callable[[World[Any]], None]


@contextmanager
def planned(request: Request, in_window: bool = False) -> Iterator[Plan]:
    """Yield a plan whose sources and outputs are open. What is cheap to check is checked first."""
    scene, inputs = find_scene(request.scene), request.inputs or []
    if request.find is not None:
        scene = replace(scene, tracks=check_find(request.find.lower().replace(",", " ").split()))
    recordings = {
        name: Recording(typed_path(name))
        for name in inputs
        if name.lower().endswith(RECORDING_ENDINGS)
    }
    plan = _starting_point(scene, request, list(recordings.values()), in_window)
    if scene.document:
        _check_documents(load(scene.document), plan.settings, list(recordings.values()))
    if request.save:
        plan.keep = also_saving(plan.keep, scene, request.save)

    words = [name.lower() for name in inputs]
    if "bot" in words and not scene.bot:
        raise UserError(f"{scene.name} has no bot. Choose another --input.")
    if "bot" in words or not (inputs or in_window):
        plan.bots = max(scene.seats, int("bot" in words))
    with separate_outputs() as outputs, ExitStack() as opened:
        if plan.keep and not in_window:
            plan.keep = _failing_later(plan.keep, outputs.failures)
        if request.record:
            plan.record = outputs.add(line_writer(request.record))
        if request.osc_out:
            plan.listener = opened.enter_context(closing(OscOutput(request.osc_out))).send
        plan.sources = [
            recordings.get(name) or opened.enter_context(closing(_watch(name, plan, in_window)))
            for name, word in zip(inputs, words, strict=True)
            if word not in ("bot", "mouse")
        ]
        yield plan
    for notice in plan.notices:  # a window has taken its own
        print(notice, file=sys.stderr)


def _check_documents(kind: Document, settings: Settings, recordings: Sequence[Recording]) -> None:
    recorded = [(text, recording.path) for recording in recordings for text in recording.documents]
    for text, source in recorded:
        kind.check(text, source)
    if not recorded and (path := kind.path(settings)):
        read_document(kind, path)


def _starting_point(
    scene: Scene, request: Request, recordings: Sequence[Recording], in_window: bool
) -> Plan:
    """Choose the world, seed and settings. What the command line says wins."""
    if request.seed is not None and request.seed < 0:
        raise UserError(f"--seed must be a whole number from 0 up, not {request.seed}.")
    plan = Plan(scene, scene.settings(), keeping.new_seed() if in_window else 1)
    for recording in recordings:
        _follow_header(plan, recording)
    if request.load:
        plan.world = _saves(scene).format.read(request.load)
        plan.settings = plan.world.settings
    if plan.world and request.seed is not None:
        raise UserError("This run goes on from a save, which has its own seed. Leave out --seed.")
    kept = keeping.resume(scene) if in_window and not (request.load or recordings) else None
    own = (kept or plan).settings
    asked = _asked(own, request)
    restocks = any(getattr(asked, name, 0) != getattr(own, name, 0) for name in own.STOCK)
    if kept and scene.saves and (restocks or request.seed is not None):
        # Another stock or seed asks for another tank, not to replace the one cared for.
        plan.notices.append("This one is separate, and is not saved over your own.")
        asked = _asked(plan.settings, request)
    elif kept:
        plan = kept
        plan.keep = _without(kept.keep, own, asked) if scene.saves else kept.keep
    elif plan.world and restocks:
        plan.notices.append('A save keeps its own fish. "fish" applies when it is restocked.')
    plan.settings = asked
    plan.seed = plan.seed if request.seed is None else request.seed
    return plan


def _without(keep: Keep | None, own: Settings, asked: Settings) -> Keep:
    """Keep a world, but not the settings that the command line changed for this one run."""
    lent = {name: value for name, value in asked if value != getattr(own, name)}

    def save(world: World[Any]) -> None:
        now = world.settings
        unchanged = [name for name, value in lent.items() if getattr(now, name) == value]
        world.settings = now.changed({name: getattr(own, name) for name in unchanged})
        try:
            if keep:
                keep(world)
        finally:
            world.settings = now

    return save


def _saves(scene: Scene) -> Saves:
    if not scene.saves:
        raise UserError(f"{scene.name} has nothing to keep, so it takes no --load or --save.")
    saves: Saves = load(scene.saves)
    return saves


def also_saving(keep: Keep | None, scene: Scene, path: Path) -> Keep:
    named = NamedSave(_saves(scene), path)

    def save(world: World[Any]) -> None:
        try:
            named.write(world)
        finally:  # neither save is lost because the other failed
            if keep:
                keep(world)

    return save


def _failing_later(keep: Keep, failures: list[str]) -> Keep:
    """A save that fails must not take the run's film or recording with it."""

    def save(world: World[Any]) -> None:
        try:
            keep(world)
        except UserError as error:
            failures.append(str(error))

    return save


def _watch(name: str, plan: Plan, in_window: bool) -> Source:
    if name.lower().startswith("osc:"):
        return OscInput(name[len("osc:") :], plan.settings, PortInUse if in_window else None)

    from pondlight.inputs.camera import Camera
    from pondlight.inputs.vision.sources import LiveTracking, TrackedFile

    source, scene = camera_or_file(name), plan.scene
    if not scene.tracks:
        raise UserError(f"{scene.name} tracks nobody, so it cannot use {name}.")
    if not isinstance(source, Path):
        return Camera(source, scene.tracks, on=True, lanes=scene.lanes)
    if in_window:
        return LiveTracking(source, scene.tracks, lanes=scene.lanes)
    with progress_bar("Fetching the tracking models") as progress:
        return TrackedFile(source, scene.tracks, progress, lanes=scene.lanes)


def _follow_header(plan: Plan, recording: Recording) -> None:
    """A recording of this same scene brings its seed, settings, stage and any saves."""
    header = recording.header
    if header.scene in (None, plan.scene.name):
        try:
            plan.settings = plan.settings.changed(header.settings)
        except UserError as error:
            raise UserError(f"{recording.path}, in its header: {error}") from None
        plan.seed = plan.seed if header.seed is None else header.seed
        plan.stage = header.stage
        if header.world and plan.scene.keepsakes:
            album = plan.album = keeping.Album(plan.scene)
            kept = header.world.get(album.kind.name)
            documents = kept if isinstance(kept, list) else [kept]
            album.items = [album.kind.format.open(one, recording.path) for one in documents]
        elif header.world:
            plan.world = _saves(plan.scene).format.open(header.world, recording.path)
    recording.check_changes(plan.settings)


def _asked(settings: Settings, request: Request) -> Settings:
    if request.config:
        settings = settings.changed_by_file(request.config)
    for change in request.changes or ():
        name, equals, value = change.partition("=")
        if not equals:
            raise UserError(f'--set needs a name and a value, as in fish=500, not "{change}".')
        settings = settings.changed({name: value.strip().strip("\"'")})
    return settings
