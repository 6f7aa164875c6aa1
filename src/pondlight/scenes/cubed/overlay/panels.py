"""The overlay's cards: progress, score, the high scores, a lesson, the title and the result."""

from itertools import cycle

from pondlight.core.actions import Device
from pondlight.core.inputs import Point
from pondlight.core.messages import N_, N_all, _
from pondlight.game.tutorial import Lesson, Tutorial
from pondlight.scenes.cubed import SCENE, scores
from pondlight.scenes.cubed.controls.camera_arm import WIDE
from pondlight.scenes.cubed.controls.layout import MARGIN, TITLE_HEIGHT, WIDTH, card_top, is_tall
from pondlight.scenes.cubed.controls.tutorial import LESSONS
from pondlight.scenes.cubed.rules.run import LIVES
from pondlight.scenes.cubed.scores import Score
from pondlight.scenes.cubed.view.palette import BERRY, FLOORS, GHOST, GOLD, INK, MUTED, PANEL, PAPER
from pondlight.scenes.cubed.world import Cubed
from pondlight.ui import match, prompts
from pondlight.ui.canvas import LEFT, RIGHT, Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.match import SeatCard, minutes
from pondlight.ui.stamps import HEART, Icons, Stamps
from pondlight.ui.theme import BOLD, rgba

GAUGE, ROW = 92, 42
PROMPT_BAR = 78
ACTIONS = {action.name: action for action in SCENE.actions}
STYLE, ICONS = match.Style(PANEL, PAPER, MUTED, INK), Icons({"heart": HEART})
TITLES = N_all("Paint", "Jump", "Look", "Turn", "Step off", "Corner", "Flip", "Sneak", "Hide")
LESSON_WORDS = {
    "paint": N_("All that you touch takes colour. Brush along the blocks."),
    "jump": N_("The tops count too. Hop onto a block."),
    "look": N_("Swing the camera to find the faces that you missed."),
    "turn": N_("Put the cursor on a tile, and turn either slice through it."),
    "step_off": N_("Walk over the edge. On a side, blocks are platforms."),
    "corner": N_("You jump higher here. Leap round a corner of the cube."),
    "flip": N_("Flip gravity, and your side becomes the top."),
    "sneak": N_("Guards hear a runner and follow the drips. Sneaking is quiet and clean."),
    "hide": N_("Let the guard see you, then get behind a block before it fires."),
}


def percent(share: float) -> str:
    return f"{int(100 * share + 1e-9)}%"  # rounded down, so that 100% means all


def summary(score: Score) -> str:
    return _("{share} in {time}").format(share=percent(score.painted), time=minutes(score.seconds))


class Panels:
    """Cards stand beside the cube on a wide screen, and above or below it on any other."""

    def __init__(self, canvas: Canvas, world: Cubed) -> None:
        self._canvas, self._world, screen = canvas, world, canvas.screen
        self.wide = canvas.aspect >= WIDE
        self.tall = is_tall(screen.width, screen.height)
        # Notices go between the gauges, or under them, or under the cube and over the prompts.
        self.notices = 0.0 if screen.width > 1270 else MARGIN + GAUGE
        self.notices = screen.height - 290 if self.tall else self.notices
        self._left, self._right = MARGIN, screen.width - MARGIN - WIDTH

    def cap(self, action: str) -> str | None:
        device: Device = "pad" if self._world.seats.on("pad") else "keys"
        on_mouse = ACTIONS[action].prompt("mouse") if device == "keys" else None
        return ACTIONS[action].prompt(device) or on_mouse

    def card(self, x: float, y: float, height: float) -> Rect:
        self._canvas.box(card := Rect(x, y, WIDTH, height), PANEL, 24)
        return card.inset(20, 10)

    def _place(self, x: float, height: float) -> Rect:
        screen = self._canvas.screen.width, self._canvas.screen.height
        return Rect(x, card_top(screen, height, self._world.phase == "title"), WIDTH, height)

    def _beside(self, x: float, height: float) -> Rect:
        return self.card(x, self._place(x, height).y, height)

    def gauges(self) -> None:
        """Draw the share painted, the score and the lives."""
        canvas, run = self._canvas, self._world.run
        words, bar = self.card(self._left, MARGIN, GAUGE).cut_top(46, 2)
        canvas.text(_("Painted"), words, 24, MUTED, LEFT)
        canvas.text(percent(run.paint.share), words, 40, PAPER, RIGHT, BOLD)
        match.draw_meter(canvas, bar._replace(height=18), run.paint.share, rgba(GHOST))
        if self._world.tutorial:
            return
        words, under = self.card(self._right, MARGIN, GAUGE).cut_top(46)
        canvas.text(f"{run.paint.score:,}", words.cut_left(122)[1], 40, rgba(GOLD), RIGHT, BOLD)
        canvas.text(_("Seed {seed}").format(seed=self._world.cube_seed), under, 19, MUTED, LEFT)
        canvas.text(minutes(run.seconds), under, 21, PAPER, RIGHT)
        stamps = Stamps(canvas, ICONS)
        for n in range(LIVES):
            size, color = (36, "ff6c94") if n < run.lives else (20, "8070a8")
            stamps.icon("heart", (words.x + 16 + 36 * n, words.middle[1]), size, rgba(color))
        stamps.flush()

    def _choices(self, jump: str, flip: str) -> list[tuple[str, str]]:
        return [(self.cap("jump") or "", jump), (self.cap("flip") or "", flip)]

    def title(self) -> None:
        canvas, world = self._canvas, self._world
        name, room = self._place(self._left, TITLE_HEIGHT).cut_top(90)
        widths = [canvas.width(letter, 76, BOLD) for letter in SCENE.heading]
        name = name.centred(sum(widths), name.height)
        for letter, width, color in zip(SCENE.heading, widths, cycle((0, 5, 4, 1, 2))):
            cell, name = name.cut_left(width)
            match.shout(canvas, letter, cell.middle, 76, rgba(FLOORS[color]))
        ways = ((_("Play"), _("Tutorial")), (_("Learn to play"), _("Just start")))[world.teaches]
        choices = [*self._choices(*ways), (self.cap("turn_right") or "", _("Puzzles"))]
        card = SeatCard(0, _("Paint every face."), _("Don't get caught."), choices)
        match.draw_lobby(canvas, [card], room.y, 0, (WIDTH, room.height), STYLE, room)
        self._high_scores()

    def _high_scores(self) -> None:
        canvas, world = self._canvas, self._world
        if not (best := scores.table(world.scores, world.run.rules)):
            return
        heading, rest = self._beside(self._right, 66 + 46 * len(best)).cut_top(44)
        canvas.text(_("High scores"), heading, 28, rgba(GOLD), weight=BOLD)
        for score in best:
            row, rest = rest.cut_top(46)
            mine = score is world.result
            if mine:
                canvas.box(row.inset(-10, 1), rgba(GOLD), 14)
            upper, lower = row.inset(0, 2).cut_top(23)
            canvas.text(f"{score.score:,}", row, 28, INK if mine else PAPER, LEFT, BOLD)
            canvas.text(summary(score), upper, 19, INK if mine else PAPER, RIGHT)
            seed = _("Seed {seed}").format(seed=score.seed)
            canvas.text(seed, lower, 16, INK if mine else MUTED, RIGHT)

    def result(self, score: Score) -> None:
        canvas, world = self._canvas, self._world
        best = next(iter(scores.table(world.scores, score)), None) is score

        def tallies(room: Rect) -> Rect:
            points, rest = room.cut_top(50)
            canvas.text(f"{score.score:,}", points, 50, PAPER, weight=BOLD)
            lines, rest = rest.cut_top(56, 6)
            praise = _("A new high score!") if best else _("Share seed {seed}")
            canvas.lines(
                [summary(score), praise.format(seed=score.seed)],
                lines,
                22,
                rgba(GOLD) if best else MUTED,
            )
            self._high_scores()
            return rest

        title, color = (_("All painted!"), GOLD) if world.run.lives else (_("Caught!"), FLOORS[0])
        ways = self._choices(_("This cube again"), _("A new cube")) * world.offers_rematch
        age, place = world.phase_time - 0.4, self._place(self._left, 282)
        match.draw_result(
            canvas,
            0,
            [],
            ways,
            age,
            title,
            place=place,
            size=48,
            color=rgba(color),
            body=tallies,
            style=STYLE,
        )

    def lesson(self, tutorial: Tutorial, lesson: Lesson) -> None:
        canvas = self._canvas
        rows = prompts.merged(
            (cap, _("Hold: move cursor") if action == "aim" else _(ACTIONS[action].meaning))
            for action in lesson.about
            if (cap := self.cap(action))
        )
        lines = canvas.wrap(_(LESSON_WORDS[lesson.id]), 22, WIDTH - 40)
        height = 110 + 29 * len(lines) + ROW * len(rows)
        if self.tall:
            inside = self.card(self._right, MARGIN, height)
        elif self.wide:
            inside = self._beside(self._left, height)
        else:
            inside = self.card(self._left, canvas.screen.height - PROMPT_BAR - height, height)
        heading, rest = inside.cut_top(52)
        title = _("Well done!") if tutorial.praised else _(TITLES[tutorial.number])
        size = match.popped(self._canvas, 36, tutorial.praised or tutorial.seconds)
        canvas.text(
            title, heading, size, rgba(FLOORS[4] if tutorial.praised else GOLD), weight=BOLD
        )
        text, rest = rest.cut_top(29 * len(lines), 6)
        canvas.lines(lines, text, 22, PAPER)
        keys, foot = rest.cut_top(ROW * len(rows))
        prompts.draw_prompts(canvas, rows, keys, stacked=True)
        count = _("{number} of {total}").format(number=tutorial.number + 1, total=len(LESSONS))
        first, foot = foot.cut_left(66, 10)
        canvas.text(count, first, 18, MUTED, LEFT)
        if skip := self.cap("skip"):
            canvas.text(_("{button} skips all").format(button=skip), foot, 18, MUTED, RIGHT)

    def pointer(self, at: Point) -> None:
        """An arrow that points down at the player."""
        x, y = at
        for width, color in (12, PAPER), (7, rgba(BERRY)):
            self._canvas.line([(x - 10, y - 11), (x, y), (x + 10, y - 11)], width, color)
