"""What the overlay's parts share: its colours, a player's button, and a side's emblem."""

from pondlight.core.actions import Device
from pondlight.core.inputs import Point
from pondlight.core.messages import _
from pondlight.scenes.dominion import CANCEL, SELECT
from pondlight.scenes.dominion.controls.seats import DominionSeat
from pondlight.scenes.dominion.view import palette
from pondlight.ui import seat_marks, theme
from pondlight.ui.match import Style
from pondlight.ui.stamps import Stamps
from pondlight.ui.theme import Rgba

INK, GOLD, CRYSTAL = map(theme.rgba, (palette.EYES, palette.GOLD, palette.CRYSTAL))
PAPER, PANEL, SOFT, HEALTHY = map(theme.rgba, ("fffaf0", "3c3060", "d0c4ec", "70e898"))
COLORS = tuple(map(theme.rgba, palette.TEAMS))
INKS = INK, PAPER, INK, INK  # for words on each of those
STYLE = Style(PANEL, PAPER, SOFT, INK, INK)
TRACK: Rgba = (1, 1, 1, 0.16)
WAY_ICONS = (("fetch", GOLD), ("carry", CRYSTAL), ("lab", HEALTHY))  # in the order of WAYS


def cap(seat: DominionSeat, cancel: bool = False) -> str:
    """Return what a player presses to choose, or to cancel."""
    device: Device = "pad" if seat.by == "pad" else "keys" if seat.by == "keys" else "mouse"
    button = CANCEL if cancel else SELECT
    return _("Fist") if seat.by == "hand" else button.prompt(device, seat.number) or ""


def emblem(seat: int) -> str:
    return seat_marks.NAMES[seat]


def draw_emblem(stamps: Stamps, seat: int, at: Point, size: float) -> None:
    stamps.tile(at, size, COLORS[seat], size / 4)
    stamps.icon(emblem(seat), at, 0.7 * size, INKS[seat])
