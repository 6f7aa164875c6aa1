import numpy as np

from pondlight.core.settings import Declaration
from pondlight.ui import theme, typeface
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.menu import DWELL_SECONDS, Choice, Menu, Slider

ROWS = [(200, 28 + 64 * row) for row in range(3)]


def menu_of(count, **options):
    chosen = []
    menu = Menu([Choice(str(n), lambda n=n: chosen.append(n)) for n in range(count)], **options)
    menu.place(Rect(0, 0, 400, menu.height))
    return menu, chosen


def test_keys_wrap_round_and_the_mouse_picks_its_row():
    menu, chosen = menu_of(3)
    menu.move("up")
    menu.move("accept")
    menu.press(ROWS[1])
    menu.press((999, 999))
    assert chosen == [2, 1]


def test_a_hand_chooses_once_by_resting_but_not_where_it_already_was():
    menu, chosen = menu_of(3)
    for row, seconds in [(2, 5), (0, DWELL_SECONDS / 2), (1, 5)]:
        for _ in range(int(seconds * 10)):
            menu.hover(ROWS[row], 0.1)
    assert chosen == [1]


def test_a_long_menu_scrolls_to_its_focus():
    menu, chosen = menu_of(20, most_rows=3)
    menu.move("up")
    menu.place(Rect(0, 0, 400, menu.height))
    menu.press(ROWS[0])
    assert chosen == [17]


def test_a_hand_on_the_last_row_scrolls_to_the_end_and_then_chooses():
    menu, chosen = menu_of(6, most_rows=3)
    menu.hover(None, 0.1)
    for _ in range(40):
        menu.hover(ROWS[2], 0.1)
        menu.place(Rect(0, 0, 400, menu.height))
    assert chosen == [5]


def test_a_slider_follows_a_drag_beyond_its_row():
    values = [5.0]
    declared = Declaration(5.0, "", "", 0, 10, ())
    menu = Menu([Slider("Speed", declared, lambda: values[-1], values.append)])
    menu.place(Rect(0, 0, 400, 56))
    menu.move("left")
    menu.press((240, 28))
    menu.point((999, 300))
    menu.release()
    menu.point((160, 28))
    assert values == [5, 4.5, 5, 10]


def test_a_long_path_wraps_whole():
    text = "Saved " + "/folder" * 30
    lines = typeface.wrap(text, 20, theme.REGULAR, 300)
    assert "".join(lines) == text.replace(" ", "")
    assert all(typeface.text_width(line, 20, theme.REGULAR) <= 300 for line in lines)


def test_text_stays_in_its_box_at_any_density(gpu):
    canvas = Canvas(gpu)
    for side in (360, 1440):
        target = gpu.layer((side, side))
        target.clear()
        canvas.begin(target)
        canvas.text("Far too many words for so small a box", Rect(180, 300, 360, 120), 48)
        rows, columns = np.nonzero(target.read().max(axis=2) > 100)
        assert 0.245 < columns.min() / side < 0.3 and 0.7 < columns.max() / side < 0.755
        assert abs(rows.mean() / side - 0.5) < 0.01
