"""The launcher's "Draw a fish" menu, which prints the sheet and removes drawings."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from PIL import Image, ImageOps

from pondlight.app.screens.menu_screens import MenuScreen, NoteScreen
from pondlight.app.screens.menus import LauncherEntry, Menus
from pondlight.classroom.editor import show
from pondlight.core import drawings
from pondlight.core.drawings.news import News
from pondlight.core.errors import UserError
from pondlight.core.files import writing
from pondlight.core.folders import documents_folder, inbox_folder
from pondlight.core.messages import N_, _
from pondlight.gfx.target import Texture
from pondlight.scenes import SCENES
from pondlight.ui import prompts, theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.menu import Choice, Menu

LISTED = 50
HOW_TO_DRAW = N_(
    "Colour in the sheet, or draw a fish on plain paper. Take a photo, and drop it on this window "
    "or into the photo folder. Call the photo by the artist's name, and that swims too."
)


class DrawingScreen(MenuScreen):
    """A menu under the picture of whichever drawing its focused row stands for."""

    WIDTH, HEIGHT, WATER = 400, 190, (38, 98, 128)

    def __init__(
        self, title: str, choices: Sequence[Choice], numbers: Sequence[int | None]
    ) -> None:
        """`numbers` has a drawing's number for each choice, or None."""
        self.title, self.menu = title, Menu(choices, 46, most_rows=6)
        self._numbers = numbers
        self._shown: int | None = None
        self._picture: Texture | None = None

    def draw_card(self, canvas: Canvas) -> Rect:
        height = self.HEIGHT + 42 + self.menu.height
        inside = prompts.draw_card(canvas, self.title, self.WIDTH, height, theme.TITLE)
        frame, rest = inside.cut_top(self.HEIGHT, 6)
        caption, rest = rest.cut_top(26, 10)
        if (number := self._numbers[self.menu.focus]) != self._shown or not self._picture:
            self.close()
            picture = self._in_water(number)
            self._shown, self._picture = number, Texture(picture.size, pixels=picture.tobytes())
        canvas.picture(self._picture, frame, 18)
        if number:
            added = _("Added {date}").format(date=drawings.added_at(number))
            canvas.text(added, caption, theme.SMALL, theme.MUTED)
        else:
            canvas.text(_("Move to a drawing to see it"), frame, theme.SMALL)
        return rest

    def close(self) -> None:
        if self._picture:
            self._picture.release()
            self._picture = None

    def _in_water(self, number: int | None) -> Image.Image:
        water = Image.new("RGBA", (2 * self.WIDTH, 2 * self.HEIGHT), self.WATER)
        if number:
            with suppress(UserError):  # a damaged drawing can still be removed
                fish = drawings.FORMAT.read(drawings.path_of(number)).picture
                fish = ImageOps.contain(fish, (water.width - 40, water.height - 40))
                corner = (water.width - fish.width) // 2, (water.height - fish.height) // 2
                water.alpha_composite(fish, corner)
        return water


def _open_drawing(menus: Menus) -> None:
    choices = [
        Choice(_("Print the sheet"), partial(_print_sheet, menus), by_hand=False),
        Choice(_("Open the photo folder"), partial(_show_inbox, menus), by_hand=False),
        Choice(_("Watch them swim"), partial(menus.host.play, SCENES["tank"])),
        Choice(_("Remove a drawing"), partial(_choose_drawing, menus), by_hand=False),
        Choice(_("Back"), menus.back),
    ]
    menus.push(NoteScreen(_("Draw your own fish"), _(HOW_TO_DRAW), choices))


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
    menus.host.hud.say(_("The sheet to print is {path}").format(path=path))


def _show_inbox(menus: Menus) -> None:
    with writing(folder := inbox_folder()):
        folder.mkdir(parents=True, exist_ok=True)
    show(folder)
    menus.host.hud.say(_("Put photos into {folder}").format(folder=folder))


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
            nameless = _("Removed drawing {number}.").format(number=number)
            menus.host.hud.say(News(_("Removed {drawing}").format(drawing=label), nameless))

        choices = [
            Choice(_("No, keep it"), menus.back),
            Choice(_("Yes, remove it"), remove, by_hand=False),
        ]
        title = _("Remove {drawing}?").format(drawing=label)
        menus.push(DrawingScreen(title, choices, [number, number]))

    numbers = drawings.newest(LISTED + 1, before)[::-1]
    labels = {it: f"{it}. {name}" for it, name in drawings.names(numbers[:LISTED]).items()}
    choices = [Choice(label, partial(confirm, number, label)) for number, label in labels.items()]
    if len(numbers) > LISTED:
        choices.append(Choice(_("Older ones"), partial(turn_to, numbers[LISTED - 1])))
    back = Choice(_("Back"), menus.back)
    if choices:
        menus.push(DrawingScreen(_("Remove which?"), [back, *choices], [None, *labels, None]))
    else:
        menus.push(MenuScreen(_("No drawings yet"), [back]))


DRAWINGS = LauncherEntry(N_("Draw a fish"), _open_drawing)
