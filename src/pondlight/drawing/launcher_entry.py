"""The launcher's "Draw a fish" menu, which prints sheets, takes them and removes drawings."""

import os
import subprocess
import sys
from functools import partial

from PIL import Image

from pondlight.app.screens.camera_consent import CameraQuestion
from pondlight.app.screens.menu_screens import NoteScreen
from pondlight.app.screens.menus import LauncherEntry, Menus
from pondlight.core.browser import show
from pondlight.core.errors import UserError
from pondlight.core.file_writing import writing
from pondlight.core.folders import documents_folder, inbox_folder
from pondlight.core.messages import N_, _
from pondlight.drawing.outlines import OUTLINES, colouring_page
from pondlight.drawing.removal_menu import choose_for_removal
from pondlight.drawing.screens import PictureScreen, Shown, WebcamScreen
from pondlight.scenes import SCENES
from pondlight.ui.menu import Choice

HOW_TO_DRAW = N_(
    "Colour in a sheet, and hold it up to the camera. Or draw a fish on plain paper, take a photo, "
    "and drop it on this window or into the photo folder. Call the photo by the artist's name."
)
CAMERA_QUESTION = N_(
    "Only the fish and the name are kept. The camera's picture is never stored or sent, "
    "and a mark on screen shows when it is on. F2 turns it off."
)


def _open_drawing(menus: Menus) -> None:
    choices = [
        Choice(_("Print a sheet"), partial(_choose_outline, menus)),
        Choice(_("Hold it up to the camera"), partial(_use_camera, menus), by_hand=False),
        Choice(_("Open the photo folder"), partial(_show_inbox, menus), by_hand=False),
        Choice(_("Watch them swim"), partial(_watch, menus)),
        Choice(_("Remove a drawing"), partial(choose_for_removal, menus), by_hand=False),
        Choice(_("Back"), menus.back),
    ]
    menus.push(NoteScreen(_("Draw your own fish"), _(HOW_TO_DRAW), choices))


def _watch(menus: Menus) -> None:
    menus.host.play(SCENES["tank"])
    menus.host.hud.say(_("A fish that you drew never goes hungry or grows old."))


def _use_camera(menus: Menus) -> None:
    sources = menus.host.live_sources
    if not sources.cameras:
        raise UserError(_("This window has no camera. Start Pondlight again with --input camera."))

    def begin() -> None:
        menus.dismiss(CameraQuestion)
        menus.push(WebcamScreen(menus, sources.cameras[0]))

    if sources.camera_on:
        begin()
    else:
        yes = Choice(_("Yes, use the camera"), begin, by_hand=False)
        no = Choice(_("No, keep it off"), menus.back)
        question = CameraQuestion(_("Use the camera?"), _(CAMERA_QUESTION), [yes, no])
        question.menu.focus = 1  # a second press of Enter is not a yes
        menus.push(question)


def _choose_outline(menus: Menus) -> None:
    def shown(place: int) -> Shown:
        if place >= len(OUTLINES):
            return None, ""
        lines, mask = colouring_page([*OUTLINES][place], 560)
        animal = Image.alpha_composite(Image.new("RGBA", lines.size, "white"), lines)
        animal.putalpha(mask)
        return animal, _("It opens as a page to print")

    titles = {name: _(it.title) for name, it in OUTLINES.items()} | {"all": _("One of each")}
    choices = [
        Choice(title, partial(_print_sheet, menus, name), by_hand=False)
        for name, title in titles.items()
    ]
    menus.push(PictureScreen(_("Print which?"), [*choices, Choice(_("Back"), menus.back)], shown))


def _print_sheet(menus: Menus, outline: str) -> None:
    path = documents_folder() / ("all_sheets.pdf" if outline == "all" else f"{outline}_sheet.pdf")
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        words = "drawing", "sheet", "--outline", outline, "--out", str(path)
        done = subprocess.run(  # apart, which keeps OpenCV out of the window's process
            [sys.executable, "-P", "-m", "pondlight", *words],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"PYTHONIOENCODING": "utf-8:replace"},
        )
        if done.returncode:
            raise UserError(done.stderr.strip())
    show(path)
    menus.back()
    menus.host.hud.say(_("The sheet to print is {path}").format(path=path))


def _show_inbox(menus: Menus) -> None:
    with writing(folder := inbox_folder()):
        folder.mkdir(parents=True, exist_ok=True)
    show(folder)
    menus.host.hud.say(_("Put photos into {folder}").format(folder=folder))


DRAWINGS = LauncherEntry(N_("Draw a fish"), _open_drawing)
