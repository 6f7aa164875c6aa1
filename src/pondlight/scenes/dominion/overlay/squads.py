"""One badge for each bunch of minions that are of one side and doing one thing."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from pondlight.core.messages import N_, _
from pondlight.scenes.dominion.controls.layout import Layout, on_board
from pondlight.scenes.dominion.overlay.badges import COLORS, INK, INKS, draw_emblem, emblem
from pondlight.scenes.dominion.overlay.icons import SHEET
from pondlight.scenes.dominion.overlay.space import Space
from pondlight.scenes.dominion.rules.arena import Arena
from pondlight.scenes.dominion.rules.pieces import Building, Unit
from pondlight.ui import theme
from pondlight.ui.canvas import LEFT, Canvas
from pondlight.ui.stamps import Stamps

ACTIVITIES = {  # by icon, the most urgent first
    "attack": N_("{count} attacking"),
    "fetch": N_("{count} getting a star"),
    "fight": N_("{count} fighting"),
    "chip": N_("{count} chipping ice"),
    "dazed": N_("{count} dazed"),
    "hunt": N_("{count} hunting"),
    "defend": N_("{count} guarding"),
    "build": N_("{count} building"),
    "flee": N_("{count} fleeing"),
    "hide": N_("{count} healing"),
    "scavenge": N_("{count} mining"),
    "change": N_("{count} changing"),
    "nap": N_("{count} napping"),
}
SAME_AS = {"chase": "fight", "patrol": "defend"} | dict.fromkeys(
    ("carry", "search", "idle"), "scavenge"
)
URGENT = tuple(ACTIVITIES)[:4]  # these get words even for one minion
BUNCH, HEAD, HEIGHT, TEXT = 4.0, 1.3, 20, 14  # the first two in cells


def activity(unit: Unit) -> str:
    return SAME_AS.get(unit.doing, unit.doing)


def victim(unit: Unit) -> int | None:
    """Return the seat whose building it is attacking."""
    return unit.foe.seat if isinstance(unit.foe, Building) else None


def caption(name: str, count: int) -> str:
    return _(ACTIVITIES[name]).format(count=count)


def bunches(arena: Arena) -> Iterator[tuple[str, list[Unit]]]:
    order, alike = list(ACTIVITIES), defaultdict(list)
    for unit in arena.units:
        alike[activity(unit), unit.seat].append((unit, arena.place(unit)))
    for (name, _seat), left in sorted(alike.items(), key=lambda it: order.index(it[0][0])):
        while left:
            bunch = [left.pop(0)]
            for _member, at in bunch:  # which grows as neighbours join
                bunch += [it for it in left if math.dist(it[1], at) < BUNCH]
                left[:] = [it for it in left if math.dist(it[1], at) >= BUNCH]
            yield name, [unit for unit, _at in bunch]


def draw_squads(canvas: Canvas, arena: Arena, layout: Layout, space: Space) -> None:
    stamps, placed = Stamps(canvas, SHEET), []
    for name, bunch in bunches(arena):
        heads = [
            layout.point(on_board(arena.island, arena.place(it), HEAD + 1.1 * bool(it.star)))
            for it in bunch
        ]
        text = caption(name, len(bunch))
        if name not in URGENT and (len(bunch) == 1 or name == "scavenge"):
            text = str(len(bunch)) if len(bunch) > 1 else ""
        width = 40 + (canvas.width(text, TEXT, theme.BOLD) + 6 if text else 0)
        target = victim(bunch[0])
        width += 16 * (target is not None)
        x, y = sum(x for x, _y in heads) / len(heads), min(y for _x, y in heads)
        key, at = (name, bunch[0].id), (x, y - 0.7 * HEIGHT)
        if not (rect := space.place(key, at, (width, HEIGHT), name in URGENT)):
            continue
        ends = heads + [(x, y + HEAD * layout.cell) for x, y in heads]  # and feet
        nearest = min(ends, key=partial(math.dist, rect.middle))
        for thickness, color in (5, INK), (2.5, COLORS[bunch[0].seat]):
            stamps.line((nearest[0], nearest[1] + 4), rect.middle, thickness, color)
        placed.append((name, text, bunch[0].seat, target, rect))
    for name, text, seat, target, rect in placed:
        stamps.box(rect.inset(-2, -2), INK)
        stamps.box(rect, COLORS[seat])
        stamps.icon(emblem(seat), (rect.x + 11, rect.middle[1]), 13, INKS[seat])
        stamps.icon(name, (rect.x + 28, rect.middle[1]), 16, INKS[seat])
        if target is not None:
            draw_emblem(stamps, target, (rect.right - 11, rect.middle[1]), 16)
        if text:
            stamps.text(text, rect.cut_left(39)[1], TEXT, INKS[seat], LEFT)
    stamps.flush()
