"""Turns the arguments of play, render and simulate into a Plan."""

import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from pondlight.app.session import Plan
from pondlight.cli.progress import progress_bar
from pondlight.core.errors import UserError, nearest
from pondlight.core.scene import Scene
from pondlight.core.settings import Settings
from pondlight.inputs.recording.reader import Recording
from pondlight.inputs.source import Source

WORDS = ("camera", "bot", "mouse")
RECORDING_ENDINGS = (".jsonl", ".ndjson", ".json")


@contextmanager
def planned(
    scene: Scene,
    inputs: Sequence[str],
    changes: Sequence[str],
    config: Path | None,
    seed: int | None,
    in_window: bool = False,
) -> Iterator[Plan]:
    """Yield a plan whose sources are open. What is cheap to check is checked first."""
    if seed is not None and seed < 0:
        raise UserError(f"--seed must be a whole number from 0 up, not {seed}.")
    recordings = {
        name: Recording(Path(name).expanduser())
        for name in inputs
        if name.lower().endswith(RECORDING_ENDINGS)
    }
    plan = Plan(scene, scene.settings(), secrets.randbelow(10**6) if in_window else 1)
    for recording in recordings.values():
        _follow_header(plan, recording)
    if config:
        plan.settings = plan.settings.changed_by_file(config.expanduser())
    plan.settings = _with_changes(plan.settings, changes)
    plan.seed = plan.seed if seed is None else seed

    words = [name.lower() for name in inputs]
    if "bot" in words and not scene.bot:
        raise UserError(f"{scene.name} has no bot. Choose another --input.")
    if "bot" in words or not (inputs or in_window):
        plan.bots = max(scene.seats, int("bot" in words))
    with ExitStack() as opened:
        plan.sources = [
            recordings.get(name) or opened.enter_context(closing(_watch(name, scene, in_window)))
            for name, word in zip(inputs, words, strict=True)
            if word not in ("bot", "mouse")
        ]
        yield plan


def camera_or_file(name: str) -> Path | str | None:
    """Return a file, a camera's name, or None for the first camera."""
    kind, colon, camera = name.partition(":")
    if kind.lower() == "camera":
        return camera.strip() if colon and camera.strip() else None
    path = Path(name).expanduser()
    if not path.suffix and not os.path.lexists(path):
        meant = "camera" if "cam" in name.lower() else nearest(name, WORDS, likeness=0.7)
        hint = f'Did you mean "{meant}"?' if meant else "Give a file, or camera."
        raise UserError(f'There is no file or source "{name}". {hint}')
    return path


def _watch(name: str, scene: Scene, in_window: bool) -> Source:
    from pondlight.inputs.camera import Camera
    from pondlight.inputs.vision.sources import LiveTracking, TrackedFile

    source = camera_or_file(name)
    if not scene.tracks:
        raise UserError(f"{scene.name} tracks nobody, so it cannot use {name}.")
    if not isinstance(source, Path):
        return Camera(source, scene.tracks, on=True)
    if in_window:
        return LiveTracking(source, scene.tracks)
    with progress_bar("Fetching the tracking models") as progress:
        return TrackedFile(source, scene.tracks, progress)


def _follow_header(plan: Plan, recording: Recording) -> None:
    """A recording of this same scene brings its seed, settings and stage."""
    header = recording.header
    if header.scene in (None, plan.scene.name):
        try:
            plan.settings = plan.settings.changed(header.settings)
        except UserError as error:
            raise UserError(f"{recording.path}, in its header: {error}") from None
        plan.seed = plan.seed if header.seed is None else header.seed
        plan.stage = header.stage
    recording.check_changes(plan.settings)


def _with_changes(settings: Settings, changes: Sequence[str]) -> Settings:
    for change in changes:
        name, equals, value = change.partition("=")
        if not equals:
            raise UserError(f'--set needs a name and a value, as in fish=500, not "{change}".')
        settings = settings.changed({name: value.strip().strip("\"'")})
    return settings
