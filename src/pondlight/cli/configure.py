"""Turns the arguments of play, render and simulate into a RunConfig."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

from pondlight.app.persistence.collections import CollectionStore
from pondlight.app.persistence.save_policy import (
    also_saving,
    changes_stock,
    deferring_failures,
    resume_or_separate,
    saves_of,
)
from pondlight.app.run_config import RunConfig, new_seed
from pondlight.cli.early_checks import check_before_running, tracks_in
from pondlight.cli.options import Request, check_new
from pondlight.cli.phones import invited
from pondlight.cli.progress import progress_bar
from pondlight.cli.seeds import choose_seed, recordings_among
from pondlight.core.errors import UserError
from pondlight.core.file_writing import line_writer, stamp_of
from pondlight.core.files import typed_path
from pondlight.core.messages import _
from pondlight.core.open_files import flush_open_files
from pondlight.core.outputs import separate_outputs
from pondlight.core.scene import Document, Scene, load
from pondlight.core.settings import Settings
from pondlight.inputs.documents import read_document
from pondlight.inputs.osc.output import OscOutput
from pondlight.inputs.osc.port import PortInUse
from pondlight.inputs.osc.source import OscInput
from pondlight.inputs.recording.reader import Recording
from pondlight.inputs.source import Source, camera_or_file, osc_address, source_kind
from pondlight.scenes import find_scene
from pondlight.sketch.options import pythons_seed
from pondlight.sketch.runs import ending_on_failure
from pondlight.sketch.users_file import full_path


@contextmanager
def configured(request: Request, in_window: bool = False) -> Iterator[RunConfig]:
    """Yield a RunConfig whose sources and outputs are open. Cheap checks come first."""
    is_file = request.scene.lower().endswith(".py")
    if is_file:
        check_before_running(request)
    with (
        ending_on_failure(full_path(request.scene)) if is_file else nullcontext(),
        _opened(request, in_window) as config,
    ):
        yield config


@contextmanager
def _opened(request: Request, in_window: bool) -> Iterator[RunConfig]:
    inputs = request.inputs or []
    recordings = recordings_among(inputs)
    if (usual := pythons_seed.get()) is None:
        usual = new_seed() if in_window else 1
    seed_for = partial(choose_seed, request.seed, list(recordings.values()), usual=usual)
    earlier_take = request.record and stamp_of(request.record)
    scene = find_scene(request.scene, seed_for(Path(request.scene).stem))
    if request.record and stamp_of(request.record) != earlier_take:  # it is the scene's own file
        check_new(request.record)
    seed = seed_for(scene.name)  # a scene of classes chooses its own name
    if request.find is not None:
        scene = replace(scene, tracks=tracks_in(request.find))
    config = _starting_point(scene, seed, request, list(recordings.values()), in_window)
    if scene.document:
        _check_documents(load(scene.document), config.settings, list(recordings.values()))
    if request.save:
        config.save = also_saving(config.save, scene, request.save)

    kinds = [source_kind(name) for name in inputs]
    if "bot" in kinds and not scene.bot:
        raise UserError(_("{scene} has no bot. Choose another --input.").format(scene=scene.name))
    if "bot" in kinds or not (inputs or in_window):
        config.bots = max(scene.seats, int("bot" in kinds))
    with separate_outputs() as outputs, ExitStack() as opened:
        if config.save and not in_window:
            config.save = deferring_failures(config.save, outputs.failures)
        if request.record:
            config.record = outputs.add(line_writer(request.record))
        if request.osc_out:
            config.listener = opened.enter_context(closing(OscOutput(request.osc_out))).send
        config.sources = [
            recordings.get(name)
            or opened.enter_context(closing(_open_source(name, config, in_window)))
            for name, kind in zip(inputs, kinds, strict=True)
            if kind not in ("bot", "mouse")
        ]
        yield config
        if scene.file:
            flush_open_files()  # so that no output takes a file of the scene's for an empty one
    for notice in config.notices:  # any that a window has not shown
        print(notice, file=sys.stderr)


def _check_documents(kind: Document, settings: Settings, recordings: Sequence[Recording]) -> None:
    recorded = [(text, recording.path) for recording in recordings for text in recording.documents]
    for text, source in recorded:
        kind.check(text, source)
    if not recorded and (path := kind.path(settings)):
        read_document(kind, path)


def _starting_point(
    scene: Scene, seed: int, request: Request, recordings: Sequence[Recording], in_window: bool
) -> RunConfig:
    """Choose the world, seed and settings. What the command line says wins."""
    config = RunConfig(scene, scene.settings(), seed)
    for recording in recordings:
        _follow_header(config, recording)
    if request.load:
        config.world = saves_of(scene).format.read(request.load)
        config.settings = config.world.settings
    if config.world and request.seed is not None:
        raise UserError(
            _("This run goes on from a save, which has its own seed. Leave out --seed.")
        )
    if in_window and not (request.load or recordings):
        config = resume_or_separate(config, request.applied_to, has_seed=request.seed is not None)
    else:
        own, config.settings = config.settings, request.applied_to(config.settings)
        if config.world and changes_stock(own, config.settings):
            config.notices.append(
                _('A save keeps its own fish. "fish" applies when it is restocked.')
            )
    return config


def _open_source(name: str, config: RunConfig, in_window: bool) -> Source:
    match source_kind(name):
        case "osc":
            return OscInput(osc_address(name), config.settings, PortInUse if in_window else None)
        case "phones":
            return invited(name, config.scene)
        case "microphone" | "sound_file":
            return _open_voice(name, config.scene, in_window)

    from pondlight.inputs.camera import Camera
    from pondlight.inputs.vision.sources import LiveTracking, TrackedFile

    source, scene = camera_or_file(name), config.scene
    if not scene.tracks:
        words = _("{scene} tracks nobody, so it cannot use {source}.")
        if scene.file:
            words += " " + _("Say what to look for, as in --find hands.")
        raise UserError(words.format(scene=scene.name, source=name))
    if not isinstance(source, Path):
        return Camera(source, scene.tracks, on=True, lanes=scene.lanes)
    if in_window:
        return LiveTracking(source, scene.tracks, lanes=scene.lanes)
    with progress_bar(_("Fetching the tracking models")) as progress:
        return TrackedFile(source, scene.tracks, progress, lanes=scene.lanes)


def _open_voice(name: str, scene: Scene, in_window: bool) -> Source:
    from pondlight.inputs.voice.microphone import Microphone
    from pondlight.inputs.voice.sound_file import SoundFile

    live = source_kind(name) == "microphone"
    if not scene.phrases and not (live and in_window):  # a window has commands of its own
        words = _("{scene} listens for nothing, so it cannot use {source}.")
        raise UserError(words.format(scene=scene.name, source=name))
    if live:
        return Microphone(scene.phrases, on=True)
    with progress_bar(_("Fetching the voice model")) as progress:
        return SoundFile(typed_path(name), scene.phrases, progress)


def _follow_header(config: RunConfig, recording: Recording) -> None:
    """A recording of this same scene brings its seed, settings, stage and any saves."""
    header = recording.header
    if header.scene in (None, config.scene.name):
        try:
            config.settings = config.settings.changed(header.settings)
        except UserError as error:
            raise UserError(
                _("{path}, in its header: {error}").format(path=recording.path, error=error)
            ) from None
        config.stage = header.stage
        if header.world and config.scene.keepsakes:
            collection = config.collection = CollectionStore(config.scene)
            kept = header.world.get(collection.kind.name)
            documents = kept if isinstance(kept, list) else [kept]
            collection.items = [
                collection.kind.format.open(one, recording.path) for one in documents
            ]
        elif header.world:
            config.world = saves_of(config.scene).format.open(header.world, recording.path)
    recording.check_changes(config.settings)
