"""What the venue puts over the scene: its logo, its invitation, and the code for drawing."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from pondlight.core.messages import _
from pondlight.exhibit.desk import welcome
from pondlight.exhibit.desk.arrivals import Arrivals
from pondlight.exhibit.kiosk import Kiosk
from pondlight.gfx.target import Texture
from pondlight.inputs.camera import Camera
from pondlight.inputs.vision.sources import LiveTracking
from pondlight.ui import theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.qr_code import draw_qr_code

LOGO, LOGO_AREA, LOGO_PIXELS, MARGIN, CODE = (200, 170), 17_000, 4, 16, 128
DARK = 90  # out of 255; a logo that is darker than this gets a pale plate
SIDE_ROOM = 2 * (max(LOGO[0], CODE + 20) + 2 * MARGIN)  # that the invitation leaves for them


class Signs:
    def __init__(self, trackers: Sequence[Camera | LiveTracking]) -> None:
        self.logo, self._trackers = Logo(), trackers

    def has_banner(self, kiosk: Kiosk, arrivals: Arrivals) -> bool:
        return arrivals.since < welcome.SECONDS or bool(self._words(kiosk, arrivals))

    def draw(self, kiosk: Kiosk, link: str, arrivals: Arrivals) -> None:
        """`link` leads to the visitors' drawing page, if there is one."""
        canvas, runner, programme = kiosk.display.canvas, kiosk.runner, kiosk.programme
        room = runner.overlay.prompt_room(canvas.screen) if runner.overlay else canvas.screen
        if not runner.scene.seats or kiosk.attracting:  # a game in play needs its corners
            self.logo.draw(canvas, room)
            if link and kiosk.locked and arrivals.since > welcome.SECONDS:
                _draw_drawing_code(canvas, link, room)
        if kiosk.locked and arrivals.since < welcome.SECONDS:
            artist = arrivals.artist if programme.settings.labels else ""
            welcome.draw_welcome(canvas, artist, arrivals.since)
        elif kiosk.locked and (words := self._words(kiosk, arrivals)):
            _draw_banner(canvas, words, room, runner.session.time, bool(link or programme.logo))

    def _words(self, kiosk: Kiosk, arrivals: Arrivals) -> str:
        """Guide someone who holds up a sheet, or with nobody there, invite people."""
        hints = [seen.note for it in self._trackers if (seen := it.seen) and seen.note]
        if hints or not kiosk.attracting or (kiosk.guests and arrivals.need_the_tank):
            return next(iter(hints), "")
        if own := kiosk.programme.settings.invitation:
            return own
        if kiosk.live_sources.watching and kiosk.runner.scene.tracks:
            return _("Come and play: step up and wave")
        return _("Come and play: press any button")


class Logo:
    """A file that is missing or unreadable is a fault, and is taken up once it is mended."""

    def __init__(self) -> None:
        self._texture: Texture | None = None
        self._read: tuple[Path, int] | None = None
        self.fault = ""

    def follow(self, path: Path | None) -> None:
        try:
            version = (path, path.stat().st_mtime_ns) if path else None
            if version != self._read:
                self.release()
                self._texture = _texture_of(path) if path else None
            self._read, self.fault = version, ""
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            words = _("The logo, {path}, is missing or is not a PNG or JPEG picture.")
            self._read, self.fault = None, words.format(path=path)

    def draw(self, canvas: Canvas, room: Rect) -> None:
        """Draw it in the bottom left corner of `room`."""
        if self._texture:
            width, height = (side / LOGO_PIXELS for side in self._texture.size)
            place = Rect(room.x + MARGIN, room.bottom - MARGIN - height, width, height)
            canvas.picture(self._texture, place, clear=True)

    def release(self) -> None:
        if self._texture:
            self._texture.release()
        self._texture = None


def _texture_of(path: Path) -> Texture:
    with Image.open(path) as file:
        picture = ImageOps.exif_transpose(file).convert("RGBA")
    picture = picture.crop(picture.getchannel("A").getbbox())
    scale = min(math.sqrt(LOGO_AREA / math.prod(picture.size)), *np.divide(LOGO, picture.size))
    width, height = (max(round(side * scale * LOGO_PIXELS), 1) for side in picture.size)
    picture = picture.resize((width, height), Image.Resampling.LANCZOS)
    cover = np.asarray(picture.getchannel("A")) > 127
    if 0 < cover.mean() < 0.95 and np.asarray(picture.convert("L"))[cover].mean() < DARK:
        plate = Image.new("RGBA", (width + 80, height + 80))
        ImageDraw.Draw(plate).rounded_rectangle((0, 0, width + 79, height + 79), 50, "#f4fffbe8")
        plate.alpha_composite(picture, (40, 40))
        picture = plate
    picture = picture.convert("RGBa")
    texture = Texture(picture.size, pixels=picture.tobytes())
    texture.make_mipmaps()
    return texture


def _draw_banner(canvas: Canvas, words: str, room: Rect, time: float, crowded: bool) -> None:
    """If it is `crowded`, there is a logo or a code beside it."""
    beside = crowded and room.width > 2 * SIDE_ROOM
    most = room.width - (SIDE_ROOM if beside else 40) - 64
    lift = canvas.lively(4) * math.sin(2 * time) - (CODE + 70) * (crowded and not beside)
    size = 36 if canvas.width(words, 36, theme.BOLD) < most else 27
    lines = canvas.wrap(words, size, most if size == 36 else 0.92 * most)
    width = min(max(canvas.width(it, size, theme.BOLD) for it in lines), most) + 64
    height = 16 + (size + 10) * len(lines)
    pill = room.centred(width, height)._replace(y=room.bottom - 14 - height + lift)
    canvas.box(pill, theme.ACCENT, 31)
    rest = pill.inset(24, 8)
    for line in lines:
        row, rest = rest.cut_top(size + 10)
        canvas.text(line, row, size, theme.INK, weight=theme.BOLD)


def _draw_drawing_code(canvas: Canvas, link: str, room: Rect) -> None:
    width, height = CODE + 20, CODE + 48
    card = Rect(room.right - MARGIN - width, room.bottom - MARGIN - height, width, height)
    canvas.box(card, theme.PILL, 16)
    heading, code = card.inset(10, 0).cut_top(38)
    canvas.text(_("Draw a fish"), heading, 22, weight=theme.BOLD)
    draw_qr_code(canvas, link, code._replace(height=CODE))
