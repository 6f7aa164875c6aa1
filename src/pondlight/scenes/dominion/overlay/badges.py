"""What the overlay's parts share: its colours, a player's button, and a unit's badge."""

from pondlight.core.actions import Device
from pondlight.core.inputs import Point
from pondlight.core.messages import _
from pondlight.scenes.dominion import CANCEL, SELECT
from pondlight.scenes.dominion.controls.seats import DominionSeat
from pondlight.scenes.dominion.rules.pieces import Unit
from pondlight.scenes.dominion.view import palette
from pondlight.ui import theme
from pondlight.ui.match import SEAT_COLORS
from pondlight.ui.stamps import Stamps
from pondlight.ui.theme import Rgba

INK, GOLD, CRYSTAL = map(theme.rgba, (palette.EYES, palette.GOLD, palette.CRYSTAL))
PAPER, PANEL, SOFT, HEALTHY = map(theme.rgba, ("fffaf0", "3c3060", "d0c4ec", "70e898"))
TRACK: Rgba = (1, 1, 1, 0.16)
WAY_ICONS = (("fetch", GOLD), ("carry", CRYSTAL), ("lab", HEALTHY))  # in the order of WAYS


def cap(seat: DominionSeat, cancel: bool = False) -> str:
    """Return what a player presses to choose, or to cancel."""
    device: Device = "pad" if seat.by == "pad" else "keys" if seat.by == "keys" else "mouse"
    button = CANCEL if cancel else SELECT
    return _("Fist") if seat.by == "hand" else button.prompt(device, seat.number) or ""


def draw_badge(stamps: Stamps, unit: Unit, at: Point, size: float) -> None:
    """A worker's badge is round and pale, and a fighter's square and dark."""
    team, fighter = SEAT_COLORS[unit.seat], unit.role == "fighter"
    radius = size / 4 if fighter else size
    fill, ink, rim = (INK, team, team) if fighter else (team, INK, INK)
    if unit.doing in ("hide", "flee"):
        fill, ink = PAPER, theme.ALERT
    stamps.tile(at, size, rim, radius)
    stamps.tile(at, size - 3.5, fill, radius - 1.5)
    stamps.icon(unit.doing, at, 0.7 * size, ink)
