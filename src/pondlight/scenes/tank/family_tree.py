"""Draws one fish's family: grandparents, parents, the fish itself, and its children."""

import numpy as np

from pondlight.core.inputs import Point
from pondlight.core.messages import _
from pondlight.gfx.color import mix, rgb
from pondlight.scenes.tank import looks
from pondlight.scenes.tank.family import Relative
from pondlight.scenes.tank.world import Tank
from pondlight.ui import theme
from pondlight.ui.canvas import LEFT, RIGHT, Canvas
from pondlight.ui.charts import TINY
from pondlight.ui.layout import Rect

WIDTH, ROW, HEADING, MOST_CHILDREN = 430, 66, 44, 5
HEIGHT = HEADING + 4 * ROW + 6
BODIES = (19, 8), (16, 11), (12, 13)  # half a body's length and height, by shape


def draw_family_tree(canvas: Canvas, world: Tank, fish: Relative, corner: Point) -> None:
    card = Rect(*corner, WIDTH, HEIGHT)
    canvas.box(card, theme.CARD, 18, theme.RIM)
    heading = card.inset(18, 8).cut_top(30)[0]
    title = _("{name}'s family").format(name=world.name_of(fish.id))
    left, heading = heading.cut_left(0.55 * heading.width, 8)
    canvas.text(title, left, theme.SMALL, align=LEFT, weight=theme.BOLD)
    canvas.text(_("Faded fish have died"), heading, TINY, theme.MUTED, RIGHT)

    def place(row: int, number: int, count: int) -> Point:
        return card.x + 10 + (WIDTH - 20) * (
            number + 0.5
        ) / count, card.y + HEADING + ROW * row + 14

    def with_ancestors(id: int, row: int, number: int) -> None:
        here, relative = place(row, number, 4 >> row), world.family.find(world.fish, id)
        if relative and relative.mother and row:
            for side, parent in enumerate((relative.mother, relative.father)):
                _join(canvas, place(row - 1, 2 * number + side, 8 >> row), here)
                with_ancestors(parent, row - 1, 2 * number + side)
        _draw_relative(canvas, here, world.name_of(id), relative, id == fish.id)

    children = world.family.children(world.fish, fish.id)
    for number, child in enumerate(shown := children[-MOST_CHILDREN:]):
        at = place(3, number, len(shown))
        _join(canvas, place(2, 0, 1), at)
        _draw_relative(canvas, at, world.name_of(child.id), child, False)
    with_ancestors(fish.id, 2, 0)

    def note(words: str, row: int, align: float = 0.5) -> None:
        line = Rect(card.x + 18, place(row, 0, 1)[1] - 6, WIDTH - 36, 24)
        canvas.text(words, line, TINY, theme.MUTED, align)

    if not fish.mother:
        note(_("One of the first fish"), 1)
    if not children:
        note(_("No children yet"), 3)
    elif len(children) > len(shown):
        note(_("Children: {count}").format(count=len(children)), 2, RIGHT)


def _join(canvas: Canvas, parent: Point, child: Point) -> None:
    (x, top), (to_x, bottom) = parent, child
    middle = bottom - 23
    canvas.line([(x, top + 37), (x, middle), (to_x, middle), (to_x, bottom - 16)], 2, theme.RIM)


def _draw_relative(
    canvas: Canvas, at: Point, name: str, fish: Relative | None, chosen: bool
) -> None:
    """A tank from before there were trees knows its dead only by name."""
    (x, y), alive = at, bool(fish and fish.alive)
    if fish:
        codes = looks.BODIES[fish.color], looks.ACCENTS[fish.accent]
        body, marks = ((*mix(rgb(it), theme.CARD[:3], 0 if alive else 0.55), 1.0) for it in codes)
        long, tall = BODIES[fish.shape]
        for side in -1, 1:
            canvas.line([(x - long + 3, y), (x - long - 7, y + 6 * side)], 7, body)
        canvas.box(Rect(x - long, y - tall, 2 * long, 2 * tall), body, tall)
        for stroke in _markings(fish.pattern):
            canvas.line(np.multiply(stroke, (long, tall)) + at, 4, marks)
        canvas.dot((x + 0.58 * long, y - 2), 2.4, theme.INK)
    else:
        canvas.dot(at, 9, theme.CLEAR, theme.MUTED)
    color = theme.ACCENT if chosen else theme.TEXT if alive else theme.MUTED
    canvas.text(name, Rect(x - 41, y + 15, 82, 20), 17, color, weight=theme.BOLD)


def _markings(pattern: int) -> list[list[Point]]:
    """Return strokes, in half bodies, in the order of `looks.PATTERN_NAMES`."""
    patches = [[(-0.5, -0.3), (-0.3, -0.4)], [(0.0, 0.3), (0.2, 0.4)]]
    bars = [[(x, -0.65), (x, 0.65)] for x in (-0.4, 0.15)]
    return [[], patches, bars, [[(-0.75, 0.1), (0.3, 0.1)]]][pattern]
