"""The guided first game's bubbles and arrows."""

import math

from pondlight.core.inputs import Point
from pondlight.scenes.dominion.controls.command import lab_spot
from pondlight.scenes.dominion.controls.layout import Layout, on_board
from pondlight.scenes.dominion.controls.radial import RING
from pondlight.scenes.dominion.overlay import badges, words
from pondlight.scenes.dominion.overlay.badges import COLORS, INK, INKS
from pondlight.scenes.dominion.overlay.icons import SHEET
from pondlight.scenes.dominion.overlay.space import overlaps
from pondlight.scenes.dominion.rules.arena import Arena
from pondlight.scenes.dominion.world import Dominion
from pondlight.ui.canvas import Canvas
from pondlight.ui.labels import draw_bubble
from pondlight.ui.layout import Rect
from pondlight.ui.stamps import Stamps

WIDTH, HEIGHT, LABEL_ROOM = 270, 66, 130  # the last is for the words beside a ring
PICTURE = 104


def ring_areas(world: Dominion, layout: Layout) -> list[Rect]:
    across = 2 * (RING + 1) * layout.cell
    return [
        Rect(*layout.point(command.radial.middle), 0, 0).centred(
            across + 2 * LABEL_ROOM, across + 20
        )
        for seat, command in zip(world.seats, world.commands, strict=True)
        if seat.human and command.radial
    ]


def bubble_places(world: Dominion, layout: Layout) -> dict[int, Rect]:
    """Each guide keeps to its own corner, and steps aside from any open ring."""
    taken, places = ring_areas(world, layout), {}
    board = Rect(*layout.board).inset(WIDTH / 2, HEIGHT / 2 + 4)
    for seat in (seat for seat, guide in world.guides.items() if guide.lesson):
        east, south = (-1 if seat % 2 else 1), (-1 if seat // 2 else 1)
        x, y = board.right if seat % 2 else board.x, board.bottom if seat // 2 else board.y
        rects = [
            Rect(
                x + east * board.width * across / 4, y + south * board.height * down / 10, 0, 0
            ).centred(WIDTH, HEIGHT)
            for across in range(5)
            for down in range(11)
        ]
        free = (rect for rect in rects if not any(overlaps(rect, it) for it in taken))
        places[seat] = next(free, rects[0])
        taken.append(places[seat])
    return places


def needs_a_fist(world: Dominion, seat: int) -> bool:
    lesson = world.guides[seat].lesson
    return lesson is not None and words.is_by_hand(lesson.id) and not world.commands[seat].radial


def beside(bubble: Rect, screen: Rect) -> Rect:
    """Return a square for a picture, on the side of a bubble that is nearer the middle."""
    x = bubble.right + 6 if bubble.middle[0] < screen.middle[0] else bubble.x - PICTURE - 6
    return Rect(x, min(bubble.y, screen.bottom - PICTURE - 6), PICTURE, PICTURE)


def draw_guides(canvas: Canvas, world: Dominion, layout: Layout) -> None:
    stamps, bob = Stamps(canvas, SHEET), canvas.lively(5) * math.sin(6 * world.time)
    for number, rect in bubble_places(world, layout).items():
        seat, lesson, color = world.seats[number], world.guides[number].lesson, COLORS[number]
        assert lesson
        text = words.lesson(lesson.id, seat.by, badges.cap(seat))
        bubble = draw_bubble(canvas, text, rect.middle, WIDTH - 30, color, INK, 17, INKS[number])
        spot = _spot(world.arena, number, "".join(lesson.about))
        if spot and not world.commands[number].radial:
            x, y = layout.point(spot)
            y = bubble.bottom + 18 if bubble.inset(-12, -12).holds((x, y - 30)) else y - 30
            stamps.icon("arrow", (x, y + bob), 46, INK)
            stamps.icon("arrow", (x, y + bob), 36, color)
    stamps.flush()


def _spot(arena: Arena, seat: int, thing: str) -> Point | None:
    """Return the point on the board that a lesson is about."""
    side, treasure = arena.sides[seat], arena.treasure
    if thing == "worker" and (workers := side.with_role("worker")):
        return on_board(arena.island, arena.place(workers[0]), 1.4)
    places = {
        "crystals": [it.place for it in treasure.deposits if it.crystals],
        "star": [it.place for it in treasure.stars if it.ice],
    }.get(thing)
    if places:
        return on_board(
            arena.island, min(places, key=lambda at: math.dist(at, side.lab.place)), 0.8
        )
    labs = {"lab": side, "rival": arena.sides[seat ^ 1]}
    return lab_spot(labs[thing]) if thing in labs else None
