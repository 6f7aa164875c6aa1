"""What the overlay's parts share: its inks, a unit's badge, and speech bubbles."""

from pondlight.core.actions import Device
from pondlight.core.inputs import Point
from pondlight.gfx.color import rgb
from pondlight.scenes.dominion import CANCEL, SELECT, palette
from pondlight.scenes.dominion.icons import Stamps
from pondlight.scenes.dominion.pieces import Unit
from pondlight.scenes.dominion.seats import Player
from pondlight.ui import theme, typeface
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.match import SEAT_COLORS
from pondlight.ui.theme import Rgba

INK, PAPER, GOLD, CRYSTAL, PANEL, SOFT, HEALTHY = (
    (*rgb(code), 1.0)
    for code in (
        *(palette.EYES, "fffaf0", palette.GOLD, palette.CRYSTAL),
        *("3c3060", "d0c4ec", "70e898"),
    )
)
TRACK: Rgba = (1, 1, 1, 0.16)
WAY_ICONS = (("fetch", GOLD), ("carry", CRYSTAL), ("lab", HEALTHY))  # in the order of WAYS


def cap(seat: Player, cancel: bool = False) -> str:
    """Return what a player presses to choose, or to cancel."""
    device: Device = "pad" if seat.by == "pad" else "keys" if seat.by == "keys" else "mouse"
    button = CANCEL if cancel else SELECT
    return "Fist" if seat.by == "hand" else button.prompt(device, seat.number) or ""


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


def draw_bubble(
    canvas: Canvas,
    text: str,
    at: Point,
    width: float,
    fill: Rgba,
    rim: Rgba = INK,
    size: float = 19,
) -> None:
    """Draw a few lines of dark text, with their middle at a point or as near as fits."""
    lines, screen = canvas.wrap(text, size, width), canvas.screen
    width = max(canvas.width(line, size) for line in lines) + 26
    height = len(lines) * size * typeface.LINE_HEIGHT + 12
    x = min(max(at[0] - width / 2, 4), screen.width - width - 4)
    rect = Rect(x, min(max(at[1] - height / 2, 4), screen.height - height - 4), width, height)
    canvas.box(rect.inset(-3, -3), rim, 17)
    canvas.box(rect, fill, 14)
    canvas.lines(lines, rect, size, INK)
