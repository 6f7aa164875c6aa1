"""What a class reads on the projector: the way in, the names, and the code in the spotlight."""

from typing import Any

import numpy as np

from pondlight.classroom.projector.code_panel import draw_code
from pondlight.classroom.projector.world import ClassTank
from pondlight.classroom.scene.looks import bar_places
from pondlight.classroom.scene.overlay import draw_bubble
from pondlight.classroom.simple.snapshot import DEAD_FOR, ID
from pondlight.core.inputs import Point
from pondlight.core.messages import _, ngettext
from pondlight.gfx.aquarium.labels import LabelLayout
from pondlight.ui import prompts, theme
from pondlight.ui.canvas import LEFT, Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.overlay import Overlay
from pondlight.ui.qr_code import draw_qr_code

MARGIN, BANNER, TAG, TAG_SIZE = 12, 116, 26, 18
ROOMY_FOR, TURN_SECONDS = 12, 8.0  # among more pupils, the fish's name and its owner's take turns


class ClassOverlay(Overlay[ClassTank]):
    def __init__(self, world: ClassTank) -> None:
        super().__init__(world)
        self._tags, self._drawn_at = LabelLayout(), world.time

    def draw(self, canvas: Canvas, pointer: Point | None) -> float:
        world, board, top = self.world, self.world.board, float(MARGIN)
        frozen = _("Screens are frozen.") if board.get("frozen") else ""
        advice = "" if board.get("here") else board.get("advice")
        notices = [it for it in (world.server.trouble, frozen, advice) if it]
        covered: list[Rect] = []
        if board and (lit := world.spotlit):
            covered.append(draw_code(canvas, _tag(lit), lit["source"], world.code_page))
        elif board and board["show_address"]:
            empty = not board["fish"] and not board["drawings"] and not board["camera"]
            has_room = empty and len(notices) < 2  # more would reach down to the prompts
            covered.append((_draw_welcome if has_room else _draw_banner)(canvas, board))
            top = covered[0].bottom + MARGIN
        self._draw_tags(canvas, covered)
        if camera := board.get("camera"):
            if camera["on"]:
                prompts.draw_on_mark(canvas, _("Camera on"), top)
            top = prompts.draw_notice(canvas, camera["hint"], top)
        for words in notices:
            top = prompts.draw_notice(canvas, words, top)
        return top

    def _draw_tags(self, canvas: Canvas, covered: list[Rect]) -> None:
        world, lit = self.world, self.world.spotlit
        shown = [lit] if lit else world.board.get("fish", ())
        turn = int(world.time / TURN_SECONDS) if len(shown) > ROOMY_FOR else None
        tags = {it["id"]: _tag(it, turn) for it in shown}
        rows = [
            row
            for row, owner in enumerate(world.owners)
            if world.leads[row] and tags.get(owner) and not world.fish[row, DEAD_FOR]
        ]
        xs, ys, _halves = bar_places(world.fish)
        size = np.tile((canvas.screen.width, canvas.screen.height), 2)
        words = [tags[world.owners[row]] for row in rows]
        widths = np.array([canvas.width(it, TAG_SIZE, theme.BOLD) + 20 for it in words])
        corners = xs[rows] * size[0] - widths / 2, ys[rows] * size[1] - TAG - 6
        wanted = np.column_stack([*corners, widths, np.full(len(rows), TAG)]) / size
        obstacles = np.reshape(covered, (-1, 4)) / size
        seconds, self._drawn_at = world.time - self._drawn_at, world.time
        boxes, opacity = self._tags.place(world.fish[rows, ID], wanted, seconds, obstacles)
        world.covered = np.vstack([obstacles, boxes[opacity > 0]])
        for text, box, share in zip(words, boxes * size, opacity, strict=True):
            if share:
                canvas.opacity, tag = float(share), Rect(*box.tolist())
                canvas.box(tag, theme.ACCENT if lit else theme.PILL, TAG / 2)
                canvas.text(
                    text, tag, TAG_SIZE, theme.INK if lit else theme.TEXT, weight=theme.BOLD
                )
        canvas.opacity = 1.0
        for row in [row for row, said in enumerate(world.sayings) if said][:3]:
            x, y = canvas.at((xs[row], ys[row]))
            draw_bubble(canvas, world.sayings[row], (x, y - TAG - 12))


def _tag(fish: dict[str, Any], turn: int | None = None) -> str:
    names = [it for it in (fish["name"], fish["owner"]) if it]
    return " · ".join(names) if turn is None or not names else str(names[turn % len(names)])


def _count(board: dict[str, Any]) -> str:
    here = board["here"]
    words = ngettext("{here} pupil is here", "{here} pupils are here", here).format(here=here)
    return f"{board['heading']} · {words}" if here else str(board["heading"])


def _draw_welcome(canvas: Canvas, board: dict[str, Any]) -> Rect:
    """Large enough for the back row."""
    width = min(canvas.screen.width - 2 * MARGIN, 1120)
    card = Rect((canvas.screen.width - width) / 2, 60, width, 430)
    canvas.box(card, theme.CARD, 30, theme.RIM)
    side = min(350, 0.34 * width)
    words, code = card.inset(40, 34).cut_left(width - 80 - side - 30, 30)
    draw_qr_code(canvas, board["link"], code.centred(side, side))
    for text, height, size, color in (
        (_("In a web browser, go to"), 44, 32, theme.MUTED),
        (board["address"], 104, 80, theme.TEXT),
        (_("and type the class code"), 52, 32, theme.MUTED),
        (" ".join(board["code"]), 116, 104, theme.ACCENT),
        (_count(board), 46, theme.BODY, theme.MUTED),
    ):
        line, words = words.cut_top(height)
        canvas.text(text, line, size, color, LEFT, theme.BOLD if size > 40 else theme.REGULAR)
    return card


def _draw_banner(canvas: Canvas, board: dict[str, Any]) -> Rect:
    width = min(canvas.screen.width - 2 * MARGIN, 900)
    card = Rect((canvas.screen.width - width) / 2, MARGIN, width, BANNER)
    canvas.box(card, (*theme.CARD[:3], 0.8), 22, theme.RIM)
    code, rest = card.inset(8, 8).cut_left(BANNER - 16, 22)
    draw_qr_code(canvas, board["link"], code)
    for label, text, color, place in zip(
        (_count(board), _("Class code")),
        (board["address"], " ".join(board["code"])),
        (theme.TEXT, theme.ACCENT),
        rest._replace(width=rest.width - 14).cut_left(0.62 * rest.width, 20),
        strict=True,
    ):
        above, below = place.cut_top(32)
        canvas.text(label, above, theme.SMALL, theme.MUTED, LEFT)
        canvas.text(text, below, 52, color, LEFT, theme.BOLD)
    return card
