"""The numbers over the tank, the graph, and the card about the fish under the pointer."""

import math
from typing import Any

import numpy as np

from pondlight.core.inputs import Point
from pondlight.core.messages import N_all, _
from pondlight.game.gestures import without_hanging_hands
from pondlight.scenes.tank import family_tree, looks
from pondlight.scenes.tank.census import describe
from pondlight.scenes.tank.records import ADULT, YOUNG
from pondlight.scenes.tank.world import RESTOCK_BUTTON, SWITCHES, Tank
from pondlight.ui import prompts, theme
from pondlight.ui.canvas import LEFT, RIGHT, Canvas
from pondlight.ui.charts import TINY, draw_axes, round_top
from pondlight.ui.labels import draw_pill
from pondlight.ui.layout import Rect
from pondlight.ui.overlay import Overlay

Cell = tuple[str, str, theme.Rgba]  # a label, and its figure

GREEN, RED, BLUE, PEARL = map(theme.rgba, ("8cf070", "ff8088", "a8d8ff", "fff0d0"))
DEEP_BLUE = theme.rgba("4878d8")  # so that the chart's layers differ in lightness, not just in hue
SWITCH_LABELS = N_all("Hunger off", "Breeding off", "Ageing off")  # in the order of SWITCHES
TREE_AFTER, TREE_LINGERS = 1.0, 5.0  # seconds of pointing at a fish, and after that
CONDITIONS = N_all("hungry", "pregnant")


class TankOverlay(Overlay[Tank]):
    _met, _met_at, _left_at = 0, 0.0, -math.inf  # the last fish pointed at, and from and until when
    _tree_is_left = False
    CELL_WIDTH = 80

    def draw(self, canvas: Canvas, pointer: Point | None) -> float:
        counts = self.shows_numbers and self.world.settings.statistics
        bar = self._draw_statistics(canvas) if counts else Rect(0, 0, 0, 0)
        bottom = self._draw_switches(canvas, bar) if self.shows_labels else bar.bottom
        if self.shows_numbers:
            bottom = self._draw_charts(canvas) or bottom
        self._draw_cards(canvas, pointer)
        return bottom

    def _draw_cards(self, canvas: Canvas, pointer: Point | None) -> None:
        world = self.world
        people = without_hanging_hands(world.inputs.people, world.aspect)
        hands = [(hand.x, hand.y) for person in people for hand in person.hands]
        cursor = world.controls.cursor if world.controls.cursor_left else pointer
        if world.offers_restock:
            self._draw_restock(canvas)
        elif self.shows_labels and not world.controls.barrel:
            rows = [world.fish_at(place) for place in (cursor, *hands) if place]
            row = next((row for row in rows if row >= 0), None)
            if not world.ECOLOGY:
                self._draw_family(canvas, row)
            if row is not None:
                self._draw_fish_card(canvas, row)

    def _draw_family(self, canvas: Canvas, row: int | None) -> None:
        """The tree is of the last fish that was met, or failing that of the youngest."""
        world, now = self.world, self.world.time
        if row is not None:
            met = int(world.fish["id"][row])  # one that only swims past the pointer opens no tree
            same = met == self._met and now - self._left_at < TREE_LINGERS
            self._met, self._met_at, self._left_at = met, self._met_at if same else now, now
        lingers = self._left_at - self._met_at > TREE_AFTER and now - self._left_at < TREE_LINGERS
        if not (lingers or world.settings.family_tree):
            return
        living = world.fish["id"][np.isin(world.fish["stage"], (YOUNG, ADULT))]
        found = (world.family.find(world.fish, id) for id in (self._met, *living[-1:].tolist()))
        if fish := next(filter(None, found), None):
            self._met, screen = fish.id, canvas.screen
            if row is not None:  # out of the way of the fish and its card
                self._tree_is_left = world.fish["x"][row] > 0.36 * world.width
            for one in world.fish[world.fish["id"] == fish.id]:
                self._draw_ring(canvas, one)
            x = 10 if self._tree_is_left else screen.width - family_tree.WIDTH - 10
            corner = x, screen.height - family_tree.HEIGHT - 70
            family_tree.draw_family_tree(canvas, world, fish, corner)

    def _cells(self) -> list[Cell]:
        stats = self.world.stats()
        cells = [
            (_("Alive"), stats["alive"], theme.ACCENT),
            (_("Young"), stats["young"], theme.TEXT),
            (_("Adult"), stats["adult"], theme.TEXT),
            (_("Hungry"), stats["hungry"], GREEN),
            (_("Pregnant"), stats["pregnant"], RED),
            (_("Eggs"), stats["eggs"], PEARL),
            (_("Births"), stats["births"], PEARL),
            (_("Died old"), stats["deaths"]["age"], BLUE),
            (_("Starved"), stats["deaths"]["hunger"], BLUE),
        ]
        if stats["deaths"]["shot"]:
            cells.append((_("Shot"), stats["deaths"]["shot"], BLUE))
        return [(label, f"{count:,}", color) for label, count, color in cells]

    def _draw_statistics(self, canvas: Canvas) -> Rect:
        cells = self._cells()
        width = min(self.CELL_WIDTH, (canvas.screen.width - 44) / len(cells))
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
        settings, switches = self.world.settings, zip(SWITCHES, SWITCH_LABELS, strict=True)
        labels = [_(label) for name, label in switches if not getattr(settings, name)]
        for label in labels + [_("S ends shooting")] * self.world.controls.barrel:
            draw_pill(canvas, label, pill, theme.SMALL, theme.ACCENT)
            pill = pill._replace(y=pill.bottom + 6)
        return pill.y - 8 if crowded else bar.bottom

    def _draw_charts(self, canvas: Canvas) -> float:
        """Return how far down from the top they reach, or 0 if they are not in the notices' way."""
        if not self.world.settings.graph:
            return 0.0
        card = Rect(10, 128, 400, 206)
        canvas.box(card, theme.CARD, 18, theme.RIM)
        heading, rest = card.inset(16, 8).cut_top(30, 6)
        chart, ages = rest.cut_top(128, 2)
        canvas.text(_("Population"), heading, theme.SMALL, align=LEFT, weight=theme.BOLD)
        stacked = np.cumsum(np.array([*self.world.history] or [(0, 0, 0)])[:, ::-1], axis=1)
        top, span = round_top(stacked.max(), 10), max(len(stacked), 60)
        plot = draw_axes(canvas, chart, top, 36, 8)
        layers = (_("Adult"), theme.DEEP_ACCENT), (_("Young"), DEEP_BLUE), (_("Eggs"), PEARL)
        keys = heading.cut_left(150)[1]
        for layer, (name, color) in reversed(list(enumerate(layers))):
            shown = plot._replace(width=plot.width * len(stacked) / min(span, Tank.HISTORY_SECONDS))
            canvas.area(stacked[:, layer] / top, shown, color)
            key = keys._replace(x=keys.x + 76 * layer, width=60)
            canvas.dot((key.x - 9, key.middle[1]), 5, color)
            canvas.text(name, key, TINY, theme.MUTED, LEFT)
        words = _("The last {duration}").format(
            duration=_duration(len(stacked) * self.world.slowness)
        )
        canvas.text(words, ages, TINY, theme.MUTED, RIGHT)
        return card.bottom

    def _draw_restock(self, canvas: Canvas) -> None:
        height = min(60, 2 * RESTOCK_BUTTON[3] * canvas.screen.height)
        button = Rect(*canvas.at(RESTOCK_BUTTON[:2]), 0, 0).centred(280, height)
        card = Rect(button.x - 90, button.y - 92, button.width + 180, button.height + 156)
        canvas.box(card, theme.CARD, 32, theme.RIM)
        canvas.text(_("The tank is empty"), card._replace(height=100), 38, weight=theme.BOLD)
        draw_pill(canvas, _("Restock it"), button, theme.BODY, theme.ACCENT)
        ways = [("R", _("or pad Y, or close a hand on it"))]
        prompts.draw_prompt_row(canvas, ways, card._replace(y=button.bottom, height=64))

    def _name_and_stomach(self, record: Any) -> tuple[str, float]:
        """Return what to call a fish, and the most food that it holds."""
        pattern, color = looks.PATTERN_NAMES[record["pattern"]], looks.COLOR_NAMES[record["color"]]
        title, name = _("{name}, {pattern} {color}"), self.world.name_of(int(record["id"]))
        title = title.format(name=name, pattern=_(pattern), color=_(color))
        return title, self.world.settings.stomach

    def _draw_ring(self, canvas: Canvas, record: Any) -> tuple[float, float, float]:
        """Ring a fish, and return the ring's middle and radius."""
        world = self.world
        x, y = canvas.at((record["x"] / world.width, record["y"] / world.height))
        radius = 0.7 * record["size"] * canvas.screen.height / world.height + 8
        canvas.dot((x, y), radius, theme.CLEAR, theme.TEXT)
        return x, y, radius

    def _draw_fish_card(self, canvas: Canvas, row: int) -> None:
        world, record = self.world, self.world.fish[row]
        fish = describe(record)
        x, y, radius = self._draw_ring(canvas, record)
        card = Rect(x + radius + 12, min(max(y - 105, 80), canvas.screen.height - 230), 310, 210)
        if card.right > canvas.screen.width:
            card = card._replace(x=max(x - radius - 12 - card.width, 0))
        canvas.box(card, theme.CARD, 18, theme.RIM)
        line, rest = card.inset(18, 10).cut_top(34, 2)
        title, stomach = self._name_and_stomach(record)
        canvas.text(title, line, 23, align=LEFT, weight=theme.BOLD)
        meters = (
            (_("Age"), fish["age"] / fish["life_span"], fish["age"], BLUE),
            (_("Food"), fish["food"] / stomach, max(fish["food"], 0), GREEN),
        )
        for name, share, seconds, color in meters:
            line, rest = rest.cut_top(30)
            canvas.text(name, line._replace(width=72), theme.SMALL, theme.MUTED, LEFT)
            figure = line.cut_left(line.width - 68)[1]
            canvas.text(_duration(seconds * world.slowness), figure, theme.SMALL, align=RIGHT)
            track = Rect(line.x + 78, line.middle[1] - 4, line.width - 152, 8)
            canvas.box(track, theme.RIM, 4)
            canvas.box(track._replace(width=track.width * min(max(share, 0.03), 1)), color, 4)
        doing = _("hovering") if fish["mood"] == "hover" else _("swimming")
        states = [_(fish["stage"]), *(_(name) for name in CONDITIONS if fish[name]), doing]
        mother, father = fish["parents"] or (0, 0)
        family = _("Child of fish {mother} and {father}") if mother else _("One of the first fish")
        if mother and not world.ECOLOGY:
            family = _("Child of {mother} and {father}")
            mother, father = world.name_of(mother), world.name_of(father)
        family = family.format(mother=mother, father=father)
        eggs = _("Generation {generation}, eggs laid: {eggs_laid}").format_map(fish)
        for words in (", ".join(states).capitalize(), family, eggs):
            line, rest = rest.cut_top(30)
            canvas.text(words, line, theme.SMALL, align=LEFT)


def _duration(seconds: float) -> str:
    if seconds < 600:
        return _("{seconds:.0f} s").format(seconds=seconds)
    if seconds < 7200:
        return _("{minutes:.0f} min").format(minutes=seconds / 60)
    return _("{hours:.0f} h").format(hours=seconds / 3600)
