"""What is written beside a puzzle."""

from pondlight.core.messages import N_, _, ngettext
from pondlight.scenes.cubed.controls.layout import MARGIN, WIDTH
from pondlight.scenes.cubed.overlay.panels import ROW, Panels
from pondlight.scenes.cubed.puzzles.catalogue import PUZZLES
from pondlight.scenes.cubed.puzzles.run import PuzzleRun
from pondlight.scenes.cubed.view.palette import FLOORS, GOLD, MUTED, PAPER
from pondlight.scenes.cubed.world import Cubed
from pondlight.ui import prompts
from pondlight.ui.canvas import Canvas
from pondlight.ui.theme import BOLD, rgba

REFUSALS = {
    "standing": N_("You cannot turn a slice that you stand on."),
    "bolted": N_("That slice has a bolt in it."),
    "no_turns": N_("You have no turns left, so start again."),
}


def draw_puzzle(canvas: Canvas, panels: Panels, world: Cubed, run: PuzzleRun) -> None:
    puzzle, number = run.puzzle, PUZZLES.index(run.puzzle) + 1
    turns = ngettext("{count} turn, par {par}", "{count} turns, par {par}", run.turns)
    ways = [(panels.cap("flip") or "", _("Start again"))]
    if run.over:
        title, words = _("On par!") if run.turns <= puzzle.par else _("Solved!"), ""
        ways = [
            (panels.cap("jump") or "", _("Next") if number < len(PUZZLES) else _("Finish")),
            *ways,
        ]
    else:
        title = _(puzzle.title)
        words = _(REFUSALS[run.refusal] if run.refusal else puzzle.lesson)
        turning = " / ".join(panels.cap(it) or "" for it in ("turn_left", "turn_right"))
        ways[:0] = [
            (panels.cap("move") or "", _("Move")),
            (turning, _("Turn")),
            (panels.cap("sneak") or "", _("Hold: other way")),
        ]
    lines = canvas.wrap(words, 21, WIDTH - 40) if words else []
    inside = panels.card(MARGIN, MARGIN, 132 + 28 * len(lines) + ROW * len(ways))
    count, rest = inside.cut_top(26)
    of_all = _("Puzzle {number} of {total}").format(number=number, total=len(PUZZLES))
    canvas.text(of_all, count, 18, MUTED)
    heading, rest = rest.cut_top(44)
    canvas.text(title, heading, 34, rgba(GOLD), weight=BOLD)
    text, rest = rest.cut_top(28 * len(lines), 4)
    canvas.lines(lines, text, 21, rgba(FLOORS[0]) if run.refusal else PAPER)
    tally, rest = rest.cut_top(36)
    canvas.text(turns.format(count=run.turns, par=puzzle.par), tally, 23, MUTED, weight=BOLD)
    prompts.draw_prompts(canvas, ways, rest, stacked=True)
