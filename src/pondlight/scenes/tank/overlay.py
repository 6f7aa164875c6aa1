"""The numbers over the tank, the graph, and the card about the fish under the pointer."""

from typing import Any

import numpy as np

from pondlight.core.inputs import Point
from pondlight.scenes.tank import looks
from pondlight.scenes.tank.census import describe
from pondlight.scenes.tank.world import RESTOCK_BUTTON, Tank
from pondlight.ui import prompts, theme
from pondlight.ui.canvas import LEFT, RIGHT, Canvas
from pondlight.ui.labels import draw_pill
from pondlight.ui.layout import Rect
from pondlight.ui.overlay import Overlay

Cell = tuple[str, str, theme.Rgba]  # a label, and its figure

TINY = 16
GREEN, RED, BLUE, PEARL = map(theme.rgba, ("8cf070", "ff8088", "a8d8ff", "fff0d0"))
SWITCH_LABELS = {"hunger": "Hunger off", "breeding": "Breeding off", "aging": "Ageing off"}


class TankOverlay(Overlay[Tank]):
    def draw(self, canvas: Canvas, pointer: Point | None) -> float:
        world = self.world
        bar = self._draw_statistics(canvas) if world.settings.statistics else Rect(0, 0, 0, 0)
        bottom = self._draw_switches(canvas, bar)
        if world.settings.graph:
            bottom = self._draw_graph(canvas)
        self._draw_cards(canvas, pointer)
        return bottom

    def _draw_cards(self, canvas: Canvas, pointer: Point | None) -> None:
        world = self.world
        hands = [(hand.x, hand.y) for person in world.inputs.people for hand in person.hands]
        cursor = world.keeper.cursor if world.keeper.cursor_left else pointer
        if world.offers_restock:
            self._draw_restock(canvas)
        elif not world.keeper.barrel:
            rows = [world.fish_at(place) for place in (cursor, *hands) if place]
            if (row := next((row for row in rows if row >= 0), None)) is not None:
                self._draw_fish_card(canvas, row)

    def _cells(self) -> list[Cell]:
        stats = self.world.stats()
        cells = [
            ("Alive", stats["alive"], theme.ACCENT),
            ("Young", stats["young"], theme.TEXT),
            ("Adult", stats["adult"], theme.TEXT),
            ("Hungry", stats["hungry"], GREEN),
            ("Pregnant", stats["pregnant"], RED),
            ("Eggs", stats["eggs"], PEARL),
            ("Births", stats["births"], PEARL),
            ("Died old", stats["deaths"]["age"], BLUE),
            ("Starved", stats["deaths"]["hunger"], BLUE),
        ]
        if stats["deaths"]["shot"]:
            cells.append(("Shot", stats["deaths"]["shot"], BLUE))
        return [(label, f"{count:,}", color) for label, count, color in cells]

    def _draw_statistics(self, canvas: Canvas) -> Rect:
        cells = self._cells()
        width = min(80, (canvas.screen.width - 44) / len(cells))
        bar = canvas.screen.centred(width * len(cells) + 20, 0)._replace(y=10, height=58)
        canvas.box(bar, theme.PILL, 18)
        rest = bar.inset(10, 3)
        for label, count, color in cells:
            cell, rest = rest.cut_left(width)
            number, name = cell.inset(3, 0).cut_top(31)
            canvas.text(count, number, 27, color, weight=theme.BOLD)
            canvas.text(label, name._replace(height=17), TINY, theme.MUTED)
        return bar

    def _draw_switches(self, canvas: Canvas, bar: Rect) -> float:
        """Return where notices may start: under the labels, if those had to go under the bar."""
        pill = Rect(canvas.screen.width - 162, 10, 152, 36)
        if crowded := bar.right > pill.x:
            pill = pill._replace(y=bar.bottom + 8)
        settings = self.world.settings
        labels = [label for name, label in SWITCH_LABELS.items() if not getattr(settings, name)]
        for label in labels + ["S ends shooting"] * self.world.keeper.barrel:
            draw_pill(canvas, label, pill, theme.SMALL, theme.ACCENT)
            pill = pill._replace(y=pill.bottom + 6)
        return pill.y - 8 if crowded else bar.bottom

    def _draw_graph(self, canvas: Canvas) -> float:
        card = Rect(10, 128, 400, 206)
        canvas.box(card, theme.CARD, 18, theme.RIM)
        heading, rest = card.inset(16, 8).cut_top(30, 6)
        plot, ages = rest.cut_top(128, 2)
        counts, plot = plot.cut_left(36, 8)
        canvas.text("Population", heading, theme.SMALL, align=LEFT, weight=theme.BOLD)
        stacked = np.cumsum(np.array([*self.world.history] or [(0, 0, 0)])[:, ::-1], axis=1)
        top, span = max(10, -(-int(stacked.max()) // 10) * 10), max(len(stacked), 60)
        canvas.box(plot, theme.ROW, 2)
        layers = ("Adult", theme.DEEP_ACCENT), ("Young", BLUE), ("Eggs", PEARL)
        keys = heading.cut_left(150)[1]
        for layer, (name, color) in reversed(list(enumerate(layers))):
            shown = plot._replace(width=plot.width * len(stacked) / min(span, Tank.HISTORY_SECONDS))
            canvas.area(stacked[:, layer] / top, shown, color)
            key = keys._replace(x=keys.x + 76 * layer, width=60)
            canvas.dot((key.x - 9, key.middle[1]), 5, color)
            canvas.text(name, key, TINY, theme.MUTED, LEFT)
        canvas.text(str(top), counts._replace(height=12), TINY, theme.MUTED, RIGHT)
        canvas.text("0", counts._replace(y=counts.bottom - 12, height=12), TINY, theme.MUTED, RIGHT)
        canvas.text(f"The last {len(stacked)} s", ages, TINY, theme.MUTED, RIGHT)
        return card.bottom

    def _draw_restock(self, canvas: Canvas) -> None:
        x, y, _, down = RESTOCK_BUTTON
        button = Rect(*canvas.at((x, y)), 0, 0).centred(
            280, min(60, 2 * down * canvas.screen.height)
        )
        card = Rect(button.x - 90, button.y - 92, button.width + 180, button.height + 156)
        canvas.box(card, theme.CARD, 32, theme.RIM)
        canvas.text("The tank is empty", card._replace(height=100), 38, weight=theme.BOLD)
        draw_pill(canvas, "Restock it", button, theme.BODY, theme.ACCENT)
        ways = [("R", "or pad Y, or close a hand on it")]
        prompts.draw_prompt_row(canvas, ways, card._replace(y=button.bottom, height=64))

    def _introduce(self, record: Any) -> tuple[str, float]:
        """Return what to call a fish, and the most food that it holds."""
        kind = f"{looks.PATTERN_NAMES[record['pattern']]} {looks.COLOR_NAMES[record['color']]}"
        return f"Fish {record['id']}, {kind}", self.world.settings.stomach

    def _draw_fish_card(self, canvas: Canvas, row: int) -> None:
        world, record = self.world, self.world.fish[row]
        fish = describe(record)
        x, y = canvas.at((record["x"] / world.width, record["y"] / world.height))
        radius = 0.7 * record["size"] * canvas.screen.height / world.height + 8
        canvas.dot((x, y), radius, theme.CLEAR, theme.TEXT)
        card = Rect(x + radius + 12, min(max(y - 105, 80), canvas.screen.height - 230), 310, 210)
        if card.right > canvas.screen.width:
            card = card._replace(x=max(x - radius - 12 - card.width, 0))
        canvas.box(card, theme.CARD, 18, theme.RIM)
        line, rest = card.inset(18, 10).cut_top(34, 2)
        title, stomach = self._introduce(record)
        canvas.text(title, line, 23, align=LEFT, weight=theme.BOLD)
        meters = (
            ("Age", fish["age"] / fish["life_span"], f"{fish['age']:.0f} s", BLUE),
            ("Food", fish["food"] / stomach, f"{max(fish['food'], 0):.0f} s", GREEN),
        )
        for name, share, amount, color in meters:
            line, rest = rest.cut_top(30)
            canvas.text(name, line, theme.SMALL, theme.MUTED, LEFT)
            canvas.text(amount, line, theme.SMALL, align=RIGHT)
            track = Rect(line.x + 62, line.middle[1] - 4, line.width - 122, 8)
            canvas.box(track, theme.RIM, 4)
            canvas.box(track._replace(width=track.width * min(max(share, 0.03), 1)), color, 4)
        doing = "hovering" if fish["mood"] == "hover" else "swimming"
        states = [fish["stage"], *(name for name in ("hungry", "pregnant") if fish[name]), doing]
        family = (
            "Child of fish {} and {}".format(*fish["parents"])
            if fish["parents"]
            else "One of the first fish"
        )
        eggs = f"Generation {fish['generation']}, eggs laid: {fish['eggs_laid']}"
        for words in (", ".join(states).capitalize(), family, eggs):
            line, rest = rest.cut_top(30)
            canvas.text(words, line, theme.SMALL, align=LEFT)
