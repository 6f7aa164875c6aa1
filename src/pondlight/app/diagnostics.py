"""What works on this machine, and what to do about the rest."""

from typing import NamedTuple

import pygame

from pondlight.app.window.pads import pad_names, start_pads
from pondlight.core.errors import UserError
from pondlight.core.file_writing import check_writable, writing
from pondlight.core.folders import data_folder, models_folder
from pondlight.core.messages import _
from pondlight.core.suppress_stderr import suppress_stderr
from pondlight.gfx import context
from pondlight.inputs.vision.models.bodypix_download import has_bodypix
from pondlight.inputs.vision.models.files import models_ready
from pondlight.inputs.vision.sources import list_cameras


class Finding(NamedTuple):
    works: bool
    words: str
    fatal: bool = False  # no scene can be drawn


def display() -> Finding:
    if context.has_display():
        return Finding(True, _("A window can be opened."))
    return Finding(False, _('There is no display. "pondlight render" makes films without one.'))


def graphics() -> Finding:
    try:
        with context.offscreen():
            from pondlight.gfx.gpu import describe
            from pondlight.gfx.target import is_software

            words, software = describe(), is_software()
    except UserError as error:
        return Finding(False, str(error), fatal=True)
    if software:
        slow = _("There is no GPU, so scenes lower their render scale to keep moving.")
        return Finding(True, f"{words}. {slow}")
    return Finding(True, f"{words}.")


def cameras() -> Finding:
    try:
        names = list_cameras()
    except UserError as error:
        return Finding(False, str(error))
    if not names:
        return Finding(False, _("No camera was found. Plug one in, or play with the mouse."))
    return Finding(True, ", ".join(f"camera:{n} ({name})" for n, name in enumerate(names)))


def models() -> Finding:
    if models_ready() and not has_bodypix(models_folder()):
        words = _('In {folder}, except the one for crowds. Run "pondlight models" to fetch it.')
        return Finding(True, words.format(folder=models_folder()))
    if models_ready():
        return Finding(True, _("In {folder}.").format(folder=models_folder()))
    return Finding(
        False,
        _('Not all in {folder}. Run "pondlight models" to fetch them.').format(
            folder=models_folder()
        ),
    )


def saves() -> Finding:
    try:
        with writing(folder := data_folder()):
            folder.mkdir(parents=True, exist_ok=True)
        check_writable(folder / "trial")
    except UserError:
        return Finding(
            False,
            _("Nothing can be saved in {folder}. Set PONDLIGHT_HOME to a folder.").format(
                folder=folder
            ),
        )
    return Finding(True, _("In {folder}.").format(folder=folder))


def sound() -> Finding:
    try:
        with suppress_stderr():
            pygame.mixer.init()
    except pygame.error:
        return Finding(False, _("No sound device was found. Scenes play in silence."))
    pygame.mixer.quit()
    return Finding(True, _("A sound device is there."))


def pads() -> Finding:
    with suppress_stderr():
        pygame.display.init()  # pads need SDL's events
    start_pads()
    names = pad_names()
    pygame.quit()
    return Finding(bool(names), ", ".join(names) or _("No pad was found. Keys work instead."))


CHECKS = {
    check.__name__: check for check in (display, graphics, cameras, models, saves, sound, pads)
}
