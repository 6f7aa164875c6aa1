"""What a pupil reads over the tank: goals, names, speech, what they print, and any mistake."""

import math

from pondlight.classroom.scene.looks import bar_places
from pondlight.classroom.scene.world import SimpleTank
from pondlight.classroom.simple.snapshot import DEAD_FOR, HEALTH
from pondlight.core.inputs import Point
from pondlight.core.messages import _
from pondlight.core.mistakes import Mistake
from pondlight.ui import theme
from pondlight.ui.canvas import LEFT, RIGHT, Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.mistake_card import PAPER, draw_mistake
from pondlight.ui.overlay import Overlay

GREEN = theme.rgba("7cf08c")
MARGIN, PROMPT_ROOM, NOTICE_ROOM = 12, 76, 116
GOAL_SIZE, GOAL_ROW, GOALS_WIDTH = 18, 26, 380
MOST_NAMES, MOST_BUBBLES = 12, 5
NEWS_SECONDS, TICK_SECONDS = 2.0, 0.5


class LessonOverlay(Overlay[SimpleTank]):
    def draw(self, canvas: Canvas, pointer: Point | None) -> float:
        world, bottom = self.world, canvas.screen.height - PROMPT_ROOM
        self._draw_fish_words(canvas)
        if world.lesson.goals:
            self._draw_goals(canvas)
        if mistake := world.reloader.mistake:
            bottom = self._draw_mistake(canvas, mistake, bottom) - MARGIN
        bottom = self._draw_printed(canvas, bottom)
        if world.reloader.building:
            self._draw_pill(canvas, _("Getting ready. This takes half a minute, once"))
        elif world.time - world.loaded_at < NEWS_SECONDS and not mistake:
            self._draw_pill(canvas, _("Saved, and swimming"))
        elif len(world.fish) and world.fish[:, DEAD_FOR].all():
            self._draw_pill(canvas, _("Back in a moment…"))
        elif world.reloader.loads and not len(world.fish) and not mistake:
            self._draw_pill(canvas, _("No fish yet. Make one with Fish()"))
        return bottom - NOTICE_ROOM  # low down, where notices hide no fish

    def _draw_pill(self, canvas: Canvas, words: str) -> None:
        width = canvas.width(words, theme.SMALL, theme.BOLD) + 36
        pill = Rect(MARGIN, MARGIN, width, 40)
        canvas.box(pill, GREEN, 20)
        canvas.text(words, pill, theme.SMALL, theme.INK, weight=theme.BOLD)

    def _draw_goals(self, canvas: Canvas) -> None:
        world, goals = self.world, self.world.lesson.goals
        widest = max(canvas.width(goal, GOAL_SIZE) for goal in world.lesson.goal_words)
        width = min(max(widest + 62, canvas.width(world.lesson.heading, 21) + 84), GOALS_WIDTH + 40)
        card = Rect(canvas.screen.width - MARGIN - width, MARGIN, width, 72 + GOAL_ROW * len(goals))
        done = len(world.ticked_at) == len(goals)
        canvas.box(card, (*theme.PILL[:3], 0.66), 18, GREEN if done else theme.RIM)
        heading, rest = card.inset(16, 8).cut_top(34)
        title = (
            _("All done. Well swum!")
            if done and not world.reloader.mistake
            else world.lesson.heading
        )
        room = heading._replace(width=heading.width - 42)
        canvas.text(title, room, 21, GREEN if done else theme.ACCENT, LEFT, theme.BOLD)
        canvas.text(f"{len(world.ticked_at)}/{len(goals)}", heading, GOAL_SIZE, theme.MUTED, RIGHT)
        for goal in goals:
            line, rest = rest.cut_top(GOAL_ROW)
            mark, words = line.cut_left(20, 8)
            if goal in world.ticked_at:
                along = min((world.time - world.ticked_at[goal]) / TICK_SECONDS, 1)
                _draw_tick(canvas, mark.middle, 10 + 7 * math.sin(math.pi * along))
            else:
                canvas.dot(mark.middle, 9, theme.CLEAR, theme.MUTED)
            color = GREEN if goal in world.ticked_at else theme.TEXT
            canvas.text(world.lesson.translated(goal), words, GOAL_SIZE, color, LEFT)
        keys = [_("E: editor"), *[_("H: page")] * ("page" in world.openers), _("R: start again")]
        canvas.text("     ".join(keys), rest, 16, theme.MUTED, LEFT)

    def _draw_fish_words(self, canvas: Canvas) -> None:
        world = self.world
        xs, ys, halves = bar_places(world.fish)
        living = [row for row, fish in enumerate(world.fish) if not fish[DEAD_FOR]]
        named = [row for row in living if world.names[row] or row == 0][:MOST_NAMES]
        written: list[Point] = []
        for row in named:
            x, y = canvas.at((xs[row], ys[row]))
            if any(abs(x - other[0]) < 80 and abs(y - other[1]) < 26 for other in written):
                continue  # one name over another reads as neither
            written.append((x, y))
            size = 21 if row == 0 else 17
            draw_shadowed(canvas, world.names[row], Rect(x - 150, y - 32, 300, 24), size)
            if (health := world.fish[row, HEALTH]) < 1 or (row == 0 and world.lesson.garbage):
                beside = Rect(x + halves[row] * canvas.screen.height + 2, y - 10, 34, 20)
                draw_shadowed(canvas, f"{100 * health:.0f}", beside, 17)
        for row in [row for row in living if world.sayings[row]][:MOST_BUBBLES]:
            x, y = canvas.at((xs[row], ys[row]))
            draw_bubble(canvas, world.sayings[row], (x, y - (36 if world.names[row] else 12)))

    def _draw_printed(self, canvas: Canvas, bottom: float) -> float:
        """Return where it starts."""
        if lines := self.world.printed:
            widest = max(canvas.width(line, GOAL_SIZE) for line in lines)
            height = 26 * len(lines) + 34
            card = Rect(MARGIN, bottom - height, min(max(widest, 80) + 32, 560), height)
            canvas.box(card, theme.PILL, 14)
            heading, rest = card.inset(16, 8).cut_top(18)
            canvas.text(_("You printed"), heading, 15, theme.ACCENT, LEFT)
            for line in lines:
                place, rest = rest.cut_top(26)
                canvas.text(line, place, GOAL_SIZE, align=LEFT)
            return card.y
        return bottom

    def _draw_mistake(self, canvas: Canvas, mistake: Mistake, bottom: float) -> float:
        """Return the card's top."""
        reloader = self.world.reloader
        comfort = _("Fix it and save. Until then, the last version that worked swims on.")
        if not reloader.loads:
            comfort = _("Fix it and save. Until then, the lesson's own fish swims on.")
        if mistake.is_hint:
            comfort = _("Your code runs, but perhaps not as you meant.")
        return draw_mistake(canvas, mistake, reloader.path.name, comfort, bottom)


def _draw_tick(canvas: Canvas, at: Point, radius: float) -> None:
    canvas.dot(at, radius, GREEN)
    corners = (-0.48, 0.04), (-0.14, 0.38), (0.48, -0.34)
    canvas.line([(at[0] + x * radius, at[1] + y * radius) for x, y in corners], 3, theme.INK)


def draw_shadowed(canvas: Canvas, words: str, rect: Rect, size: float) -> None:
    under = rect._replace(x=rect.x + 1, y=rect.y + 1.5)
    canvas.text(words, under, size, theme.PILL, weight=theme.BOLD)
    canvas.text(words, rect, size, weight=theme.BOLD)


def draw_bubble(canvas: Canvas, words: str, tip: Point) -> None:
    width = min(canvas.width(words, theme.SMALL, theme.BOLD) + 28, canvas.screen.width - 8)
    x = min(max(tip[0] - width / 2, 4), canvas.screen.width - width - 4)
    bubble = Rect(x, max(tip[1] - 44, 4), width, 36)
    canvas.box(bubble, PAPER, 18)
    canvas.dot((tip[0] - 6, bubble.bottom + 1), 5, PAPER)
    canvas.text(words, bubble.inset(10, 0), theme.SMALL, theme.INK, weight=theme.BOLD)
