"""The screens of "Draw a fish" that show a picture: a drawing, an outline or the camera's view."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from PIL import Image, ImageOps

from pondlight.app.screens.menu_screens import MenuScreen
from pondlight.app.screens.menus import Menus
from pondlight.core import drawings
from pondlight.core.inputs import Point
from pondlight.core.messages import _
from pondlight.drawing.webcam import SheetCamera
from pondlight.gfx.target import Texture
from pondlight.inputs.camera import Camera
from pondlight.ui import prompts, theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.menu import Choice, Menu

WATER, ROW = (38, 98, 128), 46

Shown = tuple[Image.Image | None, str]  # a picture, and the words that go under it


class PictureScreen(MenuScreen):
    """A menu under the picture that `shown` gives for the place of the row in focus."""

    WIDTH, HEIGHT = 400, 190

    def __init__(
        self,
        title: str,
        choices: Sequence[Choice],
        shown: Callable[[int], Shown],
        signature: Image.Image | None = None,
    ) -> None:
        self.title, self.menu = title, Menu(choices, ROW, most_rows=6)
        self._signature = signature
        self._shown, self._focus, self._caption = shown, 0, ""
        self._texture: Texture | None = None

    def draw_card(self, canvas: Canvas) -> Rect:
        height = self.HEIGHT + 42 + self.menu.height
        inside = prompts.draw_card(canvas, self.title, self.WIDTH, height, theme.TITLE)
        frame, rest = inside.cut_top(self.HEIGHT, 6)
        caption, rest = rest.cut_top(26, 10)
        if self.menu.focus != self._focus or not self._texture:
            self.close()
            self._focus, (picture, self._caption) = self.menu.focus, self._shown(self.menu.focus)
            self._texture = _in_water(picture, frame, self._signature)
        canvas.picture(self._texture, frame, 18)
        canvas.text(self._caption, caption, theme.SMALL, theme.MUTED)
        return rest

    def close(self) -> None:
        if self._texture:
            self._texture.release()
        self._texture = None


class WebcamScreen(MenuScreen):
    """Takes sheets from the webcam, and lets each child turn, flip and keep theirs.

    It borrows the camera from tracking, since only one process can hold it.
    """

    WIDTH, HEIGHT = 520, 300

    def __init__(self, menus: Menus, camera: Camera) -> None:
        self._menus, self._camera = menus, camera
        self._watch = SheetCamera(camera.lend(), preview=True)
        self._waiting: list[drawings.Drawing] = []  # the first is on show
        self._picture: Image.Image | None = None
        self._texture: Texture | None = None
        self._offer()

    def hover(self, hand: Point | None, elapsed: float) -> None:
        super().hover(hand, elapsed)
        if not self._camera.on:  # F2 has turned it off
            self._menus.dismiss(WebcamScreen)
        elif taken := self._watch.poll():
            self._waiting += taken
            if len(self._waiting) == len(taken):
                self._offer()

    def draw_card(self, canvas: Canvas) -> Rect:
        height = self.HEIGHT + 66 + self.menu.height
        inside = prompts.draw_card(canvas, self.title, self.WIDTH, height, theme.TITLE)
        frame, rest = inside.cut_top(self.HEIGHT, 6)
        caption, rest = rest.cut_top(54, 6)
        if self._waiting:
            self._draw_fish(canvas, frame)
            words = _("It swims to the right, this way up.")
        else:
            self._draw_view(canvas, frame)
            words = self._watch.hint
        canvas.paragraph(words, caption, theme.BODY)
        return rest.centred(400, rest.height)

    def close(self) -> None:
        self._watch.close()
        self._camera.take_back()
        self._forget_texture()

    def _draw_fish(self, canvas: Canvas, frame: Rect) -> None:
        drawing = self._waiting[0]
        if drawing.picture is not self._picture or not self._texture:
            self._forget_texture()
            self._texture = _in_water(drawing.picture, frame, drawing.signature)
            self._picture = drawing.picture
        canvas.picture(self._texture, frame, 18)

    def _draw_view(self, canvas: Canvas, frame: Rect) -> None:
        canvas.box(frame, (*theme.VEIL[:3], 0.8), 18, theme.RIM)
        if not (picture := self._watch.picture):
            return
        if picture is not self._picture or not self._texture:
            self._forget_texture()
            self._picture, self._texture = picture, Texture(picture.size, pixels=picture.tobytes())
        scale = min(frame.width / picture.width, frame.height / picture.height)
        view = frame.centred(scale * picture.width, scale * picture.height)
        canvas.picture(self._texture, view, 18)
        if corners := self._watch.aim.corners:
            ring = np.clip([*corners, corners[0]], 0, 1) * view[2:] + view[:2]
            canvas.line(ring, 2 + 5 * self._watch.aim.steadiness, theme.ACCENT)

    def _forget_texture(self) -> None:
        if self._texture:
            self._texture.release()
        self._picture = self._texture = None

    def _offer(self) -> None:
        self.title, choices = _("Hold up your sheet"), [Choice(_("Done"), self._menus.back)]
        if self._waiting:
            self.title = _("Is this right?")
            choices = [
                Choice(_("Keep it"), self._keep),
                Choice(_("Turn it"), lambda: self._change(Image.Transpose.ROTATE_270)),
                Choice(_("Flip it"), lambda: self._change(Image.Transpose.FLIP_LEFT_RIGHT)),
                Choice(_("Try again"), self._try_again),
            ]
        self.menu = Menu(choices, ROW)

    def _change(self, how: Image.Transpose) -> None:
        drawing = self._waiting[0]
        self._waiting[0] = replace(drawing, picture=drawing.picture.transpose(how))

    def _keep(self) -> None:
        number = drawings.keep(self._waiting[0])  # if this fails, the fish stays on show
        self._menus.host.hud.say(_("Drawing {number} is in the tank.").format(number=number))
        del self._waiting[0]
        self._offer()

    def _try_again(self) -> None:
        del self._waiting[0]
        if not self._waiting:
            self._watch.take_again()
        self._offer()


def _in_water(fish: Image.Image | None, frame: Rect, name: Image.Image | None = None) -> Texture:
    water = Image.new("RGBA", (round(2 * frame.width), round(2 * frame.height)), WATER)
    room = water.height
    if name:
        name = ImageOps.contain(name, (water.width // 2, 60))
        slip = Image.new("RGBA", (name.width + 32, name.height + 20), "#fffaf0")
        slip.alpha_composite(name, (16, 10))
        room -= slip.height + 14
        water.paste(slip, ((water.width - slip.width) // 2, room))
    if fish:
        fish = ImageOps.contain(fish, (water.width - 40, room - 40))
        water.alpha_composite(fish, ((water.width - fish.width) // 2, (room - fish.height) // 2))
    return Texture(water.size, pixels=water.tobytes())
