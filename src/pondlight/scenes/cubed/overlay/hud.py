"""Everything written over the cube."""

import math

import numpy as np

from pondlight.core.inputs import Point
from pondlight.game.camera import Camera
from pondlight.scenes.cubed.controls.layout import MARGIN
from pondlight.scenes.cubed.overlay.panels import GAUGE, Panels
from pondlight.scenes.cubed.overlay.puzzle_cards import draw_puzzle
from pondlight.scenes.cubed.puzzles.run import PuzzleRun
from pondlight.scenes.cubed.rules.guard import Guard
from pondlight.scenes.cubed.view import actors, marks
from pondlight.scenes.cubed.view.figures import mood_color
from pondlight.scenes.cubed.view.palette import ALARM, GOLD, INK, PAPER, SPARK
from pondlight.scenes.cubed.world import Cubed
from pondlight.ui import match, theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.overlay import Overlay
from pondlight.ui.theme import rgba

SIGNS = {"search": "?", "track": "?", "aim": "!"}


class CubedOverlay(Overlay[Cubed]):
    def draw(self, canvas: Canvas, pointer: Point | None) -> float:
        world, run, panels = self.world, self.world.run, Panels(canvas, self.world)
        if world.phase == "title":
            panels.title()
            return panels.notices
        if isinstance(run, PuzzleRun):
            draw_puzzle(canvas, panels, world, run)
        else:
            panels.gauges()
        if world.result:
            panels.result(world.result)
            return 0.0 if panels.tall else panels.notices
        camera = run.arm.shown(canvas.reduced_motion).camera(run.cube.half, canvas.aspect)
        if not run.turn:
            for place in () if isinstance(run, PuzzleRun) else marks.last_bare_faces(run):
                radius = 6 + canvas.lively(1.5) * math.sin(6 * world.time)
                canvas.dot(canvas.seen(camera, place), radius, rgba(GOLD), INK)
            if world.shows_cursor:
                self._draw_turn_buttons(canvas, camera, panels)
            for guard in run.guards.here:
                if guard.mood in SIGNS:
                    self._draw_sign(canvas, camera, guard)
            x, y = canvas.seen(camera, run.player.place + np.array([0, 2.7, 0]))
            panels.pointer((x, y - canvas.lively(6) * abs(math.sin(4 * world.time))))
        if world.tutorial and world.tutorial.lesson:
            panels.lesson(world.tutorial, world.tutorial.lesson)
        elif not isinstance(run, PuzzleRun):
            match.draw_countdown(canvas, world.countdown_left, canvas.screen.height * 0.62)
        return panels.notices

    def mark_top(self, canvas: Canvas) -> float:
        return MARGIN + GAUGE

    def prompt_room(self, screen: Rect) -> Rect:
        """A puzzle's card has its own keys, so the window's go below the screen."""
        return screen._replace(height=screen.height * (1 + isinstance(self.world.run, PuzzleRun)))

    def _draw_turn_buttons(self, canvas: Canvas, camera: Camera, panels: Panels) -> None:
        """Show each slice's button where the slice rolls over the edge, and which way it goes."""
        run = self.world.run
        canvas.opacity = 0.75 + 0.25 * run.cursor.fresh
        for button, ends in zip(("turn_left", "turn_right"), marks.arrows(run), strict=True):
            at, ahead = (np.array(canvas.seen(camera, end)) for end in ends)
            way = (ahead - at) / max(math.dist(ahead, at), 1e-6)
            wing = np.array([-way[1], way[0]])
            chevron = at + np.array([(22, 10), (32, 0), (22, -10)]) @ np.array([way, wing])
            for width, color in (10, INK), (5, rgba(SPARK)):
                canvas.line(chevron, width, color)
            canvas.dot((at[0], at[1]), 17, rgba(SPARK), INK)
            label = Rect(at[0] - 15, at[1], 30, 0)
            canvas.text(panels.cap(button) or "", label, 20, INK, weight=theme.BOLD)
        canvas.opacity = 1.0

    def _draw_sign(self, canvas: Canvas, camera: Camera, guard: Guard) -> None:
        """A question mark for a suspicious guard. One who aims has a beam and a filling ring."""
        run = self.world.run
        place = actors.chest(run, guard)
        x, y = canvas.seen(camera, place + 1.1 * camera.axes[1])
        y -= 14
        canvas.dot((x, y), 14, rgba(mood_color(guard)), PAPER)
        canvas.text(SIGNS[guard.mood], Rect(x - 14, y, 28, 0), 23, PAPER, weight=theme.BOLD)
        if guard.mood == "aim":
            angles = np.linspace(0, math.tau * guard.charge, 24)
            ring = (x, y) + 19 * np.column_stack([np.sin(angles), -np.cos(angles)])
            start, end = (np.array(canvas.seen(camera, it)) for it in (place, run.player.place))
            beam = start + np.outer((0.15, 0.9), end - start)
            for width, color in (7, rgba(ALARM)), (3, PAPER):
                canvas.line(ring, width, color)
                canvas.line(beam, width * (0.3 + 0.7 * guard.charge), color)
