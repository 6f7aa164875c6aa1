"""An experiment's two conditions side by side, and the buttons under a watched run."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from pondlight.app.screens.menu_screens import MenuScreen
from pondlight.app.screens.menus import Host
from pondlight.core.browser import show
from pondlight.core.inputs import Point
from pondlight.core.messages import _
from pondlight.lab.pupil.summary import Side, Summary
from pondlight.lab.results import REPORT
from pondlight.scenes.tank.ecology.overlay import BLUE, ORANGE
from pondlight.scenes.tank.ecology.species import YEAR
from pondlight.ui import prompts, theme
from pondlight.ui.canvas import LEFT, RIGHT, Canvas
from pondlight.ui.charts import TINY, draw_axes, round_top
from pondlight.ui.labels import draw_pill
from pondlight.ui.layout import Rect
from pondlight.ui.menu import Choice, GridMenu

WIDEST, HEIGHT, LINE = 1120, 590, 26
LINES = (ORANGE, 4), (BLUE, 2)  # a colour and a width for each species


def _open(path: Path) -> None:
    show(path)


class ResultsScreen(MenuScreen):
    menu: GridMenu

    def __init__(
        self, summary: Summary, folder: Path, watch: Callable[[int], None], back: Callable[[], None]
    ) -> None:
        choices = [
            Choice(_("Run {number}").format(number=run + 1), partial(watch, side.first_run + run))
            for side in summary.sides
            for run in range(len(side.a))
        ]
        choices += [
            Choice(_("Open the report"), partial(_open, folder / REPORT), by_hand=False),
            Choice(_("Show the table and report"), partial(_open, folder), by_hand=False),
            Choice(_("Done"), back),
        ]
        super().__init__(summary.question, choices)
        self.menu = GridMenu(choices, most_rows=len(choices))
        self.menu.focus = len(choices) - 3
        self.summary, self._folder = summary, folder
        self._top = round_top(max(np.max([it.a, it.b]) for it in summary.sides), 50)

    def draw(self, canvas: Canvas) -> None:
        width = min(WIDEST, canvas.screen.width - 90)
        rest = prompts.draw_card(canvas, self.title, width, HEIGHT, 32)
        answer, *more = self.summary.findings
        notes = (answer, 23, theme.ACCENT), (" ".join(more[:2]), 19, theme.TEXT)
        for words, size, color in (*notes, (" ".join(self.summary.reasons[:2]), 19, theme.MUTED)):
            if words:
                count = min(len(canvas.wrap(words, size, width)), 3)
                place, rest = rest.cut_top(count * size * 1.3, 4)
                canvas.paragraph(words, place, size, color)
        sides, rest = rest.cut_top(rest.height - 84, 6)
        buttons: list[Rect] = []
        for side, place in zip(
            self.summary.sides, sides.across(2, width / 2 - 12, 24), strict=True
        ):
            buttons += self._draw_side(canvas, side, place, len(buttons))
        saved, row = rest.cut_top(28, 4)
        words = _("The table and report are saved in {folder}").format(folder=self._folder)
        canvas.text(words, saved, TINY + 1, theme.MUTED)
        self.menu.place_each([*buttons, *row.across(3, width / 3 - 16, 24)])
        self.menu.draw(canvas)

    def _draw_side(self, canvas: Canvas, side: Side, place: Rect, first_choice: int) -> list[Rect]:
        """Return where its runs' buttons go. The run whose button is in focus stands out."""
        canvas.box(place, theme.PILL, 18, theme.RIM)
        heading, rest = place.inset(16, 10).cut_top(30)
        canvas.text(side.label, heading, 23, weight=theme.BOLD)
        result, rest = rest.cut_top(LINE, 4)
        canvas.text(side.result, result, theme.SMALL, theme.ACCENT)
        chart, rest = rest.cut_top(rest.height - LINE - 44)
        plot = draw_axes(canvas, chart, self._top, 36, 6)
        canvas.text(_("fish"), chart._replace(width=36), TINY, theme.MUTED, RIGHT)
        lit = self.menu.focus - first_choice
        for runs, (color, width) in zip((side.a, side.b), LINES, strict=True):
            for run, counts in enumerate(np.array(runs)):
                x = np.linspace(plot.x, plot.right, len(counts))
                points = np.column_stack([x, plot.bottom - plot.height * counts / self._top])
                canvas.opacity = 1.0 if run == (lit if 0 <= lit < len(runs) else 0) else 0.22
                canvas.line(points, width, color)
        canvas.opacity = 1.0
        under, row = rest.cut_top(LINE, 6)
        years = _("{years:g} years").format(years=self.summary.years)
        canvas.text(years, under, TINY, theme.MUTED, RIGHT)
        keys = under._replace(width=under.width - 80)
        for key, name, (color, width) in zip(
            keys.across(2, keys.width / 2, 0), self.summary.names, LINES, strict=True
        ):
            sample, key = key.cut_left(20, 6)
            canvas.box(sample.centred(20, width), color, 2)
            canvas.text(name, key, TINY + 1, align=LEFT)
        label, row = row.cut_left(62)
        canvas.text(_("Watch"), label, TINY + 2, theme.MUTED, LEFT)
        return row.across(len(side.a), row.width / len(side.a) - 10, 10)


class WatchScreen(MenuScreen):
    """It takes the clicks, so the run goes just as it did, and stops where it did."""

    stops_time = False
    menu: GridMenu

    def __init__(self, host: Host, title: str, years: float, back: Callable[[], None]) -> None:
        self._host, self._end, self._back = host, years * YEAR, back
        super().__init__(title, [])
        self.menu = GridMenu(self._choices())

    def _choices(self) -> Sequence[Choice]:
        runner = self._host.runner
        speed = _("Speed: {pace}x").format(pace=runner.pace)
        return Choice(speed, runner.switch_pace), Choice(_("Back to results"), self._back)

    def hover(self, hand: Point | None, elapsed: float) -> None:
        super().hover(hand, elapsed)
        self.menu.offer(self._choices())
        self._host.runner.last_second = self._end

    def draw(self, canvas: Canvas) -> None:
        screen = canvas.screen
        strip = Rect(10, screen.height - 62, screen.width - 20, 48)
        title, buttons = strip.cut_left(strip.width - 420, 12)
        ended = self._host.runner.session.time >= self._end
        words = _("{run}: the end").format(run=self.title) if ended else self.title
        draw_pill(
            canvas, words, title._replace(width=min(title.width, 640)), 21, theme.CARD, theme.TEXT
        )
        places = buttons.cut_left(170, 18)
        for place in places:
            canvas.box(place, theme.CARD, place.height)
        self.menu.place_each(places)
        self.menu.draw(canvas)
