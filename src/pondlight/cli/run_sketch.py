"""The `run()` that closes a sketch."""

import atexit
import random
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import FrameType

from pondlight.core.actions import Action
from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.core.mistakes import Mistake
from pondlight.core.settings import Settings
from pondlight.core.world import SEAT_NAMES
from pondlight.inputs.vision import check_find
from pondlight.sketch.helper_files import file_of
from pondlight.sketch.options import Options, PythonsRun, collected, pythons_run
from pondlight.sketch.runs import end_failed_run


def run(
    *,
    title: str = "",
    size: tuple[float, float] = (1920, 1080),
    players: int = 0,
    track: str | Sequence[str] | None = None,
    actions: Sequence[Action] = (),
    settings: type[Settings] = Settings,
    listen: str | Sequence[str] = (),
) -> None:
    """Play the file that calls this, as `pondlight play` would, and with the same options.

    Args:
        title: For the window and a game's lobby. The default is the file's name.
        size: The bottom right corner of the screen, in the sketch's own positions.
        players: From 1 to 4 makes it a game, with a lobby, a countdown, a result and a rematch.
        track: What the camera looks for. The default is whatever the sketch reads from its world.
        actions: More buttons and sticks.
        settings: A `Settings` class, whose values get sliders.
        listen: English words or short phrases for a microphone, which `world.heard` then reports.
    """
    atexit.unregister(_remind_to_run)
    caller, found = sys._getframe(1), collected.get()
    if found is None and caller.f_globals["__name__"] != "__main__":
        return
    given = title, size, players, track, actions, settings, listen
    if found is not None:
        found.append(_checked(*given))
    else:
        _play(caller, partial(_checked, *given))


def _checked(
    title: str,
    size: tuple[float, float],
    players: int,
    track: str | Sequence[str] | None,
    actions: Sequence[Action],
    settings: type[Settings],
    listen: str | Sequence[str],
) -> Options:
    if players not in range(len(SEAT_NAMES) + 1):
        raise ValueError(_("players can be from 0 to 4."))
    if not isinstance(size, Sequence) or len(size) != 2 or min(size) <= 0:
        raise ValueError(_("size must be a width and a height, as in (1920, 1080)."))
    if not isinstance(actions, Sequence) or not all(isinstance(it, Action) for it in actions):
        raise TypeError(_('actions must be a list, as in [Button("jump", "Jump", keys=("j",))].'))
    if not (isinstance(settings, type) and issubclass(settings, Settings)):
        raise TypeError(_("settings must be a class that is built on Settings."))
    words = track.replace(",", " ").split() if isinstance(track, str) else track
    tracks = check_find(words) if words else words
    phrases = tuple(map(str.strip, listen.split(","))) if isinstance(listen, str) else listen
    if not isinstance(phrases, Sequence) or not all(map(_is_sayable, phrases)):
        raise ValueError(_('listen must be English words in letters, as in ["left", "two fish"].'))
    size = size[0], size[1]
    return Options(str(title), size, players, tracks, actions, settings, tuple(phrases))


def _is_sayable(phrase: object) -> bool:
    return isinstance(phrase, str) and bool(re.fullmatch(r"[A-Za-z][A-Za-z' ,.!?-]{0,39}", phrase))


@atexit.register
def _remind_to_run() -> None:
    """A sketch that imports `run` and never calls it would end without a word."""
    if {"update", "draw"} & vars(sys.modules["__main__"]).keys() and not hasattr(sys, "last_value"):
        print(_("Nothing was shown. End the sketch with a line that says run()."), file=sys.stderr)


def _play(caller: FrameType, options: Callable[[], Options]) -> None:
    from pondlight.cli import main

    if not (file := caller.f_globals.get("__file__")):
        sys.exit(_("A sketch must be in a file. Save it, and run that file."))
    try:
        pythons_run.set(PythonsRun(caller.f_globals, options(), random.getstate()))
    except (ValueError, TypeError, UserError) as error:
        end_failed_run(file_of(caller))
        sys.exit(Mistake(str(error), caller.f_lineno).told(Path(file).name))
    try:
        main(["play", file, *sys.argv[1:]])
    finally:
        if pythons_run.get():  # it was never played, as with an option that was refused
            end_failed_run(file_of(caller))
