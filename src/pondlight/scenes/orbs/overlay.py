"""The stage's name and lesson, the count of throws, the result and the list of stages."""

from pondlight.core.inputs import Point
from pondlight.core.messages import N_, N_all, _, ngettext
from pondlight.scenes.orbs import layout
from pondlight.scenes.orbs.catalogue import ENTRIES
from pondlight.scenes.orbs.layout import ScreenButton
from pondlight.scenes.orbs.stage import Put, Throw, Turn
from pondlight.scenes.orbs.vr_room import on_board
from pondlight.scenes.orbs.world import Orbs
from pondlight.ui import match, prompts, theme
from pondlight.ui.canvas import CENTRE, LEFT, Canvas
from pondlight.ui.gesture_pictures import Cue, at_the_side, close_to_choose, grab_and_throw
from pondlight.ui.layout import Rect
from pondlight.ui.overlay import Overlay
from pondlight.ui.stamps import STAR, Icons, Stamps

NIGHT: theme.Rgba = (0.03, 0.05, 0.14, 0.72)
CARD: theme.Rgba = (0.04, 0.07, 0.18, 0.92)
RIM: theme.Rgba = (0.7, 0.82, 1.0, 0.3)
MUTED: theme.Rgba = (0.78, 0.85, 0.98, 1.0)
WARNING: theme.Rgba = (1.0, 0.72, 0.66, 1.0)
UNLIT: theme.Rgba = (0.7, 0.8, 1.0, 0.2)
BUTTON_LABELS = N_all("Hint", "Restart", "Stages", "Again")  # their actions, with a capital
ICONS = Icons({"star": STAR})
VR_PROMPTS = (
    (N_("Grip"), N_("Take an orb or a part")),
    (N_("Let go"), N_("Throw")),
    (N_("Trigger"), N_("Send it straight, or turn a mirror")),
)
MOVES = {
    Throw: N_("Move {number} of {total}: throw along the gold line."),
    Turn: N_("Move {number} of {total}: turn the mirror to fit the gold frame."),
    Put: N_("Move {number} of {total}: carry the part along the gold line."),
}
SETBACKS = {
    "side": N_("That ring takes an orb only along its arrows."),
    "color": N_("That ring wants another colour."),
    "rock": N_("A rock was in the way."),
    "cage": N_("The cage was shut."),
    "missed": N_("That orb flew off. The dots show where it went."),
    "burnt": N_("That orb was burnt."),
}


class OrbsOverlay(Overlay[Orbs]):
    def __init__(self, world: Orbs, in_vr: bool = False) -> None:
        super().__init__(world)
        self._in_vr = in_vr
        self._aspect = world.aspect  # the canvas's, which in a replay may not be the world's

    @property
    def showing(self) -> object:
        """Everything that its picture depends on."""
        world = self.world
        return world.space, world.throws, world.hinted, world.setback, world.keys, self._pointed()

    def draw(self, canvas: Canvas, pointer: Point | None) -> float:
        world, self._aspect = self.world, canvas.aspect
        if world.choosing:
            self._draw_stages(canvas)
        elif world.showing_result:
            self._draw_result(canvas)
        elif not (world.finished and world.stage.finale):
            self._draw_header(canvas)
            self._draw_tray(canvas)
        pointed = self._pointed()
        for key in world.keys_for(self._aspect):
            self._draw_key(canvas, key, key.does in pointed)
        if world.cursor.drawn and not self._in_vr:
            at, closed = canvas.at(world.cursor.at), bool(world.cursor.holding)
            canvas.dot(at, 8 if closed else 15, (*theme.TEXT[:3], 0.2), theme.TEXT)
            canvas.dot(at, 3, theme.TEXT)
        return layout.header_height(self._aspect) - 6

    def gesture_cues(self, canvas: Canvas) -> list[Cue]:
        world, place = self.world, at_the_side(canvas.screen)
        if world.choosing:
            return [Cue(close_to_choose, Rect(8, canvas.screen.height - 92, 84, 84))]
        if world.showing_result:
            return [Cue(close_to_choose, place)]
        return [Cue(grab_and_throw, place)] * (world.index == 0 and not world.finished)

    def _pointed(self) -> list[str | int]:
        world = self.world
        points = [on_board(it.pose) for it in world.controllers if it.pose and not it.holding]
        if not (self._in_vr or world.cursor.holding):
            points.append(world.cursor.at)
        keys = (layout.key_at(world.keys, point, world.aspect) for point in points)
        return [key.does for key in keys if key]

    def _draw_header(self, canvas: Canvas) -> None:
        world, width = self.world, canvas.screen.width
        roomy, stage = width >= layout.ROOMY, world.stage
        title = stage.title if world.index is None else f"{world.index + 1}   {_(stage.title)}"
        side = 350 if roomy else 20
        canvas.text(title, Rect(side, 10, width - 2 * side, 46), 34, weight=theme.BOLD)
        words, hinting = self._words(), bool(world.hinted)
        if words:
            line = Rect(0, 60, width, 30).inset(190 if roomy else 20, 0)
            pill = line.centred(min(canvas.width(words, 21) + 32, line.width + 20), 32)
            canvas.box(pill, (*NIGHT[:3], 0.45), 16)
            canvas.text(words, line, 21, theme.ACCENT if hinting else MUTED)
        count = Rect(width - 176, 64, 160, 32) if roomy else Rect(width / 2 - 268, 96, 212, 44)
        canvas.box(count, NIGHT, 22)
        if (left := world.space.orbs_left) is None:
            throws = ngettext("{count} throw, par {par}", "{count} throws, par {par}", world.throws)
            throws = throws.format(count=world.throws, par=stage.par)
        else:
            throws = ngettext("{count} orb left", "{count} orbs left", left).format(count=left)
        canvas.text(throws, count.inset(12, 0), theme.SMALL, MUTED)
        if stage.in_space and world.setback in SETBACKS and not world.finished:
            why = _(SETBACKS[world.setback])
            below = Rect(0, layout.header_height(self._aspect) + 4, width, 30)
            canvas.box(below.centred(canvas.width(why, 19) + 32, 30), NIGHT, 15)
            canvas.text(why, below, 19, WARNING)
        if self._in_vr and not (world.index or world.finished):
            ways = [(_(cap), _(meaning)) for cap, meaning in VR_PROMPTS]
            prompts.draw_prompt_row(canvas, ways, Rect(0, 130, width, 50))

    def _words(self) -> str:
        stage, hint = self.world.stage, self.world.hint
        if hint is None or isinstance(hint, str):
            return _(stage.lesson) if hint is None else _(hint) or _("This stage has no hint.")
        total = len(stage.solution)
        number = self.world.hinted - (len(stage.hints) - total)
        return _(MOVES[type(hint)]).format(number=number, total=total)

    def _draw_tray(self, canvas: Canvas) -> None:
        """The view draws the parts, so this only frames them."""
        if self._in_vr or not (parts := self.world.space.parts):
            return
        for part, slot in zip(parts, layout.tray_slots(self._aspect, len(parts))[0], strict=True):
            x, y = canvas.at(slot)
            box = Rect(x, y, 0, 0).inset(3 - layout.SLOT / 2, 3 - layout.SLOT / 2)
            canvas.box(box, (*MUTED[:3], 0.05), 16, RIM)
            name = box._replace(y=box.bottom - 26, height=22).inset(4, 0)
            canvas.text(part.label, name, 16, MUTED if part.stowed else UNLIT)

    def _draw_result(self, canvas: Canvas) -> None:
        world, card = self.world, Rect(*layout.result_card(self._aspect))
        roomy, over = canvas.screen.width >= layout.ROOMY, world.throws - world.stage.par
        verdict = _("Under par!") if over < 0 else _("Par is {par}.") if over else _("On par!")
        solved = ngettext("Solved in {count} throw.", "Solved in {count} throws.", world.throws)
        verdict = _("The sky is yours.") if world.stage.finale else verdict
        words = f"{solved} {verdict}".format(count=world.throws, par=world.stage.par)
        top = card.cut_top(84 if roomy else 70)[0].inset(0 if roomy else 80, 0)
        stars, rest = top.cut_left(190)
        heading, style = rest._replace(width=310), match.Style(CARD)
        match.draw_result(
            canvas, None, [], [], 1, words, place=card, size=25, heading=heading, style=style
        )
        _draw_stars(canvas, stars.middle, 46, world.stage.stars(world.throws))

    def _draw_stages(self, canvas: Canvas) -> None:
        world = self.world
        names, keys = layout.stage_grid(self._aspect)
        canvas.box(canvas.screen, (*NIGHT[:3], 0.55), 40 * self._in_vr)
        solved = sum(entry.key in world.best for entry in ENTRIES)
        heading = Rect(170, keys[0].box[1], canvas.screen.width - 340, 46)
        stars = sum(it.stage.stars(world.best[it.key]) for it in ENTRIES if it.key in world.best)
        words = _("{solved} of {total} solved")
        if solved == len(ENTRIES):
            words = ngettext(
                "The sky is lit, with {stars} star", "The sky is lit, with {stars} stars", stars
            )
        elif stars > 1:
            words = ngettext(
                "{solved} of {total} solved, with {stars} star",
                "{solved} of {total} solved, with {stars} stars",
                stars,
            )
        words = words.format(solved=solved, total=len(ENTRIES), stars=stars)
        canvas.text(words, heading, 32, weight=theme.BOLD)
        if earlier := len(world.best.keys() - {entry.key for entry in ENTRIES}):
            words = ngettext(
                "Your logbook also keeps {count} earlier stage.",
                "Your logbook also keeps {count} earlier stages.",
                earlier,
            )
            canvas.text(words.format(count=earlier), heading._replace(y=heading.y + 32), 16, MUTED)
        for name, box in names:
            canvas.text(_(name), Rect(*box), 23, MUTED, LEFT, theme.BOLD)

    def _draw_key(self, canvas: Canvas, key: ScreenButton, pointed: bool) -> None:
        world, box = self.world, Rect(*key.box)
        grown = box.inset(-3, -3) if pointed else box
        lit = pointed or key.does == "next"
        color = theme.INK if lit else theme.TEXT
        if isinstance(key.does, str):
            canvas.box(grown, theme.ACCENT if lit else NIGHT, 25, RIM)
            canvas.text(self._label(key.does), box.inset(8, 0), 20, color, weight=theme.BOLD)
            return
        stage, best = world.stages[key.does], world.best.get(ENTRIES[key.does].key)
        rim = theme.TEXT if key.does == world.index else RIM
        canvas.box(grown, theme.ACCENT if lit else CARD, 16, rim)
        name, stars = box.inset(10, 6).cut_top(0.55 * (box.height - 12))
        canvas.text(f"{key.does + 1}  {_(stage.title)}", name, 20, color, CENTRE, theme.BOLD)
        earned = 0 if best is None else stage.stars(best)
        _draw_stars(canvas, stars.middle, 21, earned, theme.INK if lit else theme.ACCENT)

    def _label(self, action: str) -> str:
        world = self.world
        if action == "stages" and world.choosing:
            return _("Back")
        if action == "hint" and world.hinted:
            if not (following := world.stage.hints[world.hinted :]):
                return _("Hide")
            if isinstance(following[0], str):
                return _("More")
            return _("Show me") if isinstance(world.hint, str) else _("Then?")
        if action == "next":
            return _("Finish") if world.index in (None, len(ENTRIES) - 1) else _("Next stage")
        return _(action.title())


def _draw_stars(
    canvas: Canvas, middle: Point, size: float, earned: int, color: theme.Rgba = theme.ACCENT
) -> None:
    """A star that is not earned is small as well as dim."""
    stamps = Stamps(canvas, ICONS)
    for star in range(3):
        side, shade = (size, color) if star < earned else (0.62 * size, UNLIT)
        stamps.icon("star", (middle[0] + 1.15 * size * (star - 1), middle[1]), 1.08 * side, shade)
    stamps.flush()
