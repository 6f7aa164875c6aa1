"""The stage's name and lesson, the count of throws, the result and the list of stages."""

from pondlight.core.inputs import Point
from pondlight.core.messages import N_, N_all, _, ngettext
from pondlight.scenes.orbs import layout
from pondlight.scenes.orbs.cameras import on_board
from pondlight.scenes.orbs.catalogue import ENTRIES
from pondlight.scenes.orbs.layout import ScreenButton
from pondlight.scenes.orbs.world import TEXT_HINT, Orbs
from pondlight.ui import match, prompts, theme
from pondlight.ui.canvas import CENTRE, LEFT, Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.overlay import Overlay
from pondlight.ui.stamps import STAR, Icons, Stamps

NIGHT: theme.Rgba = (0.03, 0.05, 0.14, 0.72)
CARD: theme.Rgba = (0.04, 0.07, 0.18, 0.92)
RIM: theme.Rgba = (0.7, 0.82, 1.0, 0.3)
MUTED: theme.Rgba = (0.78, 0.85, 0.98, 1.0)
UNLIT: theme.Rgba = (0.7, 0.8, 1.0, 0.2)
BUTTON_LABELS = N_all("Hint", "Restart", "Stages", "Again")  # their actions, with a capital
ICONS = Icons({"star": STAR})
VR_PROMPTS = (
    (N_("Grip"), N_("Grab an orb, or twist a mirror")),
    (N_("Let go"), N_("Throw")),
    (N_("Trigger"), N_("Send it straight")),
)


class OrbsOverlay(Overlay[Orbs]):
    def __init__(self, world: Orbs, in_vr: bool = False) -> None:
        super().__init__(world)
        self._in_vr = in_vr
        self._aspect = world.aspect  # the canvas's, which in a replay may not be the world's

    @property
    def showing(self) -> object:
        """Everything that its picture depends on."""
        world = self.world
        return world.space, world.throws, world.hinted, world.keys, self._pointed()

    def draw(self, canvas: Canvas, pointer: Point | None) -> float:
        world, self._aspect = self.world, canvas.aspect
        if world.choosing:
            self._draw_stages(canvas)
        elif world.showing_result:
            self._draw_result(canvas)
        else:
            self._draw_header(canvas)
        pointed = self._pointed()
        for key in world.keys_for(self._aspect):
            self._draw_key(canvas, key, key.does in pointed)
        if world.cursor.drawn and not self._in_vr:
            at, closed = canvas.at(world.cursor.at), bool(world.cursor.holding)
            canvas.dot(at, 8 if closed else 15, (*theme.TEXT[:3], 0.2), theme.TEXT)
            canvas.dot(at, 3, theme.TEXT)
        return layout.header_height(self._aspect) - 6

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
        title = stage.title if world.index is None else f"{world.index + 1}   {stage.title}"
        side = 350 if roomy else 20
        canvas.text(title, Rect(side, 10, width - 2 * side, 46), 34, weight=theme.BOLD)
        hinting = world.hinted >= TEXT_HINT
        words = (stage.hint or _("This stage has no hint.")) if hinting else stage.lesson
        if world.hinted > TEXT_HINT and stage.throws > 1:
            throw = _("Throw {number} of {total}.")
            words = f"{throw.format(number=world.hinted - TEXT_HINT, total=stage.throws)} {words}"
        if words:
            line = Rect(0, 60, width, 30).inset(190 if roomy else 20, 0)
            pill = line.centred(min(canvas.width(words, 21) + 32, line.width + 20), 32)
            canvas.box(pill, (*NIGHT[:3], 0.45), 16)
            canvas.text(words, line, 21, theme.ACCENT if hinting else MUTED)
        count = Rect(width - 176, 64, 160, 32) if roomy else Rect(width / 2 - 268, 96, 212, 44)
        canvas.box(count, NIGHT, 22)
        throws = ngettext("{count} throw, par {par}", "{count} throws, par {par}", world.throws)
        throws = throws.format(count=world.throws, par=stage.par)
        canvas.text(throws, count.inset(12, 0), theme.SMALL, MUTED)
        if self._in_vr and not (world.index or world.finished):
            ways = [(_(cap), _(meaning)) for cap, meaning in VR_PROMPTS]
            prompts.draw_prompt_row(canvas, ways, Rect(0, 110, width, 50))

    def _draw_result(self, canvas: Canvas) -> None:
        world, card = self.world, Rect(*layout.result_card(self._aspect))
        roomy, over = canvas.screen.width >= layout.ROOMY, world.throws - world.stage.par
        verdict = _("Under par!") if over < 0 else _("Par is {par}.") if over else _("On par!")
        solved = ngettext("Solved in {count} throw.", "Solved in {count} throws.", world.throws)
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
        solved = sum(entry.name in world.best for entry in ENTRIES)
        heading = Rect(170, keys[0].box[1], canvas.screen.width - 340, 46)
        stars = sum(it.stage.stars(world.best[it.name]) for it in ENTRIES if it.name in world.best)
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
        for name, box in names:
            canvas.text(name, Rect(*box), 23, MUTED, LEFT, theme.BOLD)

    def _draw_key(self, canvas: Canvas, key: ScreenButton, pointed: bool) -> None:
        world, box = self.world, Rect(*key.box)
        grown = box.inset(-3, -3) if pointed else box
        lit = pointed or key.does == "next"
        color = theme.INK if lit else theme.TEXT
        if isinstance(key.does, str):
            canvas.box(grown, theme.ACCENT if lit else NIGHT, 25, RIM)
            canvas.text(self._label(key.does), box.inset(8, 0), 20, color, weight=theme.BOLD)
            return
        stage, best = world.stages[key.does], world.best.get(ENTRIES[key.does].name)
        rim = theme.TEXT if key.does == world.index else RIM
        canvas.box(grown, theme.ACCENT if lit else CARD, 16, rim)
        name, stars = box.inset(10, 6).cut_top(0.55 * (box.height - 12))
        canvas.text(f"{key.does + 1}  {stage.title}", name, 20, color, CENTRE, theme.BOLD)
        earned = 0 if best is None else stage.stars(best)
        _draw_stars(canvas, stars.middle, 21, earned, theme.INK if lit else theme.ACCENT)

    def _label(self, action: str) -> str:
        world = self.world
        if action == "stages" and world.choosing:
            return _("Back")
        if action == "hint" and world.hinted:
            last = world.hinted == TEXT_HINT + world.stage.throws
            return _("Hide") if last else _("Show me") if world.hinted == TEXT_HINT else _("Then?")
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
