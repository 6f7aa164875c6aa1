"""Where the cards stand. The world needs it to know which row of the title is clicked."""

from pondlight.core.inputs import Point
from pondlight.core.stage import stage_points

MARGIN, WIDTH = 18, 280
TITLE_HEIGHT, ROWS_TOP, ROW_HEIGHT = 376, 238, 42
TITLE_ROWS = "jump", "flip", "turn_right"  # the button that each row names


def is_tall(width: float, height: float) -> bool:
    return height > 1.4 * width


def card_top(screen: Point, height: float, is_title: bool) -> float:
    spare = screen[1] - height
    end = MARGIN if is_title else spare - MARGIN
    return end if is_tall(*screen) else spare / 2


def clicked_button(place: Point, aspect: float) -> str:
    """Return the button that a click on the title stands for. Off the rows, it is the first."""
    screen = stage_points(aspect)
    row = (place[1] * screen[1] - card_top(screen, TITLE_HEIGHT, True) - ROWS_TOP) // ROW_HEIGHT
    on_a_row = 0 <= place[0] * screen[0] - MARGIN <= WIDTH and 0 <= row < len(TITLE_ROWS)
    return TITLE_ROWS[int(row) if on_a_row else 0]
