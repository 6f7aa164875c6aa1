"""The launcher's way into the drawings."""

import os
import subprocess
import sys
from functools import partial

from pondlight.app.screens.menu_screens import MenuScreen, NoteScreen
from pondlight.app.screens.menus import LauncherEntry, Menus
from pondlight.classroom.editor import show
from pondlight.core import drawings
from pondlight.core.errors import UserError
from pondlight.core.files import writing
from pondlight.core.folders import documents_folder, inbox_folder
from pondlight.scenes import SCENES
from pondlight.ui.menu import Choice

LISTED = 50
HOW_TO_DRAW = (
    "Colour in the sheet, or draw a fish on plain paper. Take a photo, and drop it on this window "
    "or into the photo folder. Call the photo by the artist's name, and that swims too."
)


def _open_drawing(menus: Menus) -> None:
    choices = [
        Choice("Print the sheet", partial(_print_sheet, menus), by_hand=False),
        Choice("Open the photo folder", partial(_show_inbox, menus), by_hand=False),
        Choice("Watch them swim", partial(menus.host.play, SCENES["tank"])),
        Choice("Remove a drawing", partial(_choose_drawing, menus), by_hand=False),
        Choice("Back", menus.back),
    ]
    menus.push(NoteScreen("Draw your own fish", HOW_TO_DRAW, choices))


def _print_sheet(menus: Menus) -> None:
    path = documents_folder() / "fish_sheet.pdf"
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        done = subprocess.run(  # apart, which keeps OpenCV out of the window's process
            [sys.executable, "-P", "-m", "pondlight", "drawing", "sheet", "--out", path],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"PYTHONIOENCODING": "utf-8:replace"},
        )
        if done.returncode:
            raise UserError(done.stderr.strip())
    show(path)
    menus.host.hud.say(f"The sheet to print is {path}")


def _show_inbox(menus: Menus) -> None:
    with writing(folder := inbox_folder()):
        folder.mkdir(parents=True, exist_ok=True)
    show(folder)
    menus.host.hud.say(f"Put photos into {folder}")


def _choose_drawing(menus: Menus, before: int | None = None) -> None:
    """Offer some of the drawings, newest first."""

    def turn_to(before: int | None) -> None:
        menus.back()
        _choose_drawing(menus, before)

    def confirm(number: int, label: str) -> None:
        def remove() -> None:
            drawings.remove(number)
            menus.back()
            menus.back()
            menus.host.hud.say(f"Removed {label}")

        choices = Choice("No, keep it", menus.back), Choice("Yes, remove it", remove, by_hand=False)
        menus.push(MenuScreen(f"Remove {label}?", choices))

    numbers = drawings.newest(LISTED + 1, before)[::-1]
    labels = {it: f"{it}. {name}" for it, name in drawings.names(numbers[:LISTED]).items()}
    choices = [Choice(label, partial(confirm, number, label)) for number, label in labels.items()]
    if len(numbers) > LISTED:
        choices.append(Choice("Older ones", partial(turn_to, numbers[LISTED - 1])))
    title = "Remove which?" if choices else "No drawings yet"
    menus.push(MenuScreen(title, [Choice("Back", menus.back), *choices]))


DRAWINGS = LauncherEntry("Draw a fish", _open_drawing)
