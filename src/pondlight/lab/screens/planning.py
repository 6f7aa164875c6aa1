"""The screens on which a pupil picks a question, one thing to change, and a prediction."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import pygame

from pondlight.app.screens.menu_screens import MenuScreen, NoteScreen
from pondlight.app.screens.menus import Menus
from pondlight.core.browser import show
from pondlight.core.errors import UserError
from pondlight.core.file_writing import write_text, writing
from pondlight.core.folders import documents_folder
from pondlight.core.inputs import Point
from pondlight.core.messages import _
from pondlight.lab.pupil.investigations import INVESTIGATIONS, Investigation
from pondlight.lab.pupil.plan import LONGEST_REASON, REPEATS, YEARS, Plan
from pondlight.lab.species_file import read_species
from pondlight.scenes.tank.ecology.species import SPECIES, Species
from pondlight.ui import prompts, theme
from pondlight.ui.canvas import LEFT, Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.menu import Choice, GridMenu

Run = Callable[[Plan, Mapping[str, Species]], None]

WIDTH = 640


def species_folder() -> Path:
    return documents_folder() / "Species"  # not translated: it must be found in any language


class WideScreen(NoteScreen):
    """A note over choices that are whole sentences."""

    WIDTH = MENU_WIDTH = WIDTH

    def __init__(self, title: str, note: str, choices: list[Choice]) -> None:
        super().__init__(title, note, choices, row_height=48)


class Planner:
    def __init__(self, menus: Menus, run: Run) -> None:
        self._menus, self._run = menus, run
        self._plan, self._own = Plan(), dict[str, Species]()
        self._back = Choice(_("Back"), menus.back)

    def open(self) -> None:
        choices = [
            Choice(_(it.question), partial(self._ready, it)) for it in INVESTIGATIONS.values()
        ]
        choices += [Choice(_("A question of my own"), self._own_question), self._back]
        self._menus.push(WideScreen(_("Pick a question"), "", choices))

    def _ready(self, investigation: Investigation) -> None:
        self._plan, self._own = Plan.of(investigation), {}
        choices = [
            Choice(words, partial(self._predict, change=change))
            for change, words in self._plan.changes().items()
        ]
        worksheet = partial(open_sheet, investigation, False)
        choices += [Choice(_("Open the worksheet"), worksheet, by_hand=False), self._back]
        note = f"{_(investigation.story)}\n{_('Choose what to try.')}"
        self._menus.push(WideScreen(_("Change one thing"), note, choices))

    def _own_question(self) -> None:
        self._plan, self._own = Plan(), {}
        for path in sorted(species_folder().glob("[!~.]*")):
            if path.suffix.lower() in (".csv", ".xlsx"):
                try:
                    self._own |= read_species(path)
                except UserError as error:
                    self._menus.host.hud.say(str(error))
        self._menus.push(self._own_screen())

    def _own_screen(self) -> MenuScreen:
        plan, species = self._plan, {it: _(it) for it in (*self._own, *SPECIES)}
        others = {"a": plan.b, "b": plan.a}
        rows = (
            ("a", _("Hunter"), species),
            ("b", _("Prey"), species),
            ("change", _("Change"), plan.changes()),
            ("measure", _("Measure"), plan.measures()),
        )
        choices = [
            Choice(
                f"{title}: {options[getattr(plan, part)]}",
                partial(self._pick, part, title, options, others.get(part)),
            )
            for part, title, options in rows
        ]
        choices += [Choice(_("Next"), self._predict), self._back]
        note = " ".join(plan.warnings(self._own)) or _("Click on a row to change it.")
        return WideScreen(_("Change one thing"), note, choices)

    def _pick(self, part: str, title: str, options: Mapping[str, str], taken: str | None) -> None:
        def picked(value: str) -> None:
            plan, changes = self._plan, {part: value}
            if value == taken:  # the two species change places
                changes["b" if part == "a" else "a"] = getattr(plan, part)
            self._plan = plan = plan.model_copy(update=changes)
            if plan.measure not in plan.measures():
                plan.measure = next(iter(plan.measures()))
            self._menus.back()
            self._menus.back()
            self._menus.push(self._own_screen())

        choices = [Choice(words, partial(picked, value)) for value, words in options.items()]
        self._menus.push(PickScreen(title, [*choices, self._back]))

    def _predict(self, change: str = "") -> None:
        plan = self._plan.model_copy(update={"change": change or self._plan.change})
        self._menus.push(PredictionScreen(plan, self._own, self._run, self._back))


class PickScreen(MenuScreen):
    """Choices in columns, so that none needs scrolling to unless there are very many."""

    MOST_ROWS, ROW = 10, 44

    def __init__(self, title: str, choices: list[Choice], columns: int = 2) -> None:
        super().__init__(title, choices, self.ROW)
        self._columns, self._rows = columns, -(-len(choices) // columns)
        if self._rows <= self.MOST_ROWS:
            self.menu = GridMenu(choices, most_rows=len(choices))

    def draw(self, canvas: Canvas) -> None:
        width, rows = min(860, canvas.screen.width - 90), min(self._rows, self.MOST_ROWS)
        rest = prompts.draw_card(canvas, self.title, width, rows * (self.ROW + 8), 40)
        if isinstance(self.menu, GridMenu):
            cells = []
            for _row in range(rows):
                row, rest = rest.cut_top(self.ROW, 8)
                cells += row.across(self._columns, (width + 20) / self._columns - 20, 20)
            self.menu.place_each(cells[: len(self.menu.items)])
        else:
            self.menu.place(rest)
        self.menu.draw(canvas)


class PredictionScreen(MenuScreen):
    """Typing a reason is up to the pupil, so that a mouse is enough."""

    takes_text = True

    def __init__(self, plan: Plan, own: Mapping[str, Species], run: Run, back: Choice) -> None:
        def predict(expected: str) -> None:
            run(plan.model_copy(update={"expected": expected, "reason": self.reason}), own)

        choices = [Choice(words, partial(predict, it)) for it, words in plan.predictions().items()]
        super().__init__(_("Make a prediction"), [*choices, back], row_height=48)
        self.reason = ""
        first, second = plan.experiment(0, own).labels
        self._note = _(
            "The tank will run for {years} years, {repeats} times with {first} and {repeats} times "
            "with {second}. What will happen with {second}?"
        ).format(years=YEARS, repeats=REPEATS, first=first, second=second)
        pygame.key.start_text_input()

    def handle(self, event: pygame.Event, mouse: Point) -> None:
        if event.type == pygame.TEXTINPUT:
            self.reason = (self.reason + event.text)[:LONGEST_REASON]
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_BACKSPACE:
            self.reason = self.reason[:-1]
        elif not (event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE):
            super().handle(event, mouse)

    def draw_card(self, canvas: Canvas) -> Rect:
        lines = canvas.wrap(self._note, 22, WIDTH)
        height = len(lines) * 30
        rest = prompts.draw_card(canvas, self.title, WIDTH, height + 130 + self.menu.height, 44)
        note, rest = rest.cut_top(height, 14)
        canvas.lines(lines, note, 22, theme.MUTED)
        field, rest = rest.cut_top(96, 20)
        canvas.box(field, theme.TEXT, 14)
        words = (
            f"{self.reason}|"
            if self.reason
            else _("Type your reason here if you like. Then choose below.")
        )
        color, field = theme.INK if self.reason else (*theme.INK[:3], 0.6), field.inset(14, 6)
        for line in canvas.wrap(words, theme.SMALL, field.width)[-3:]:
            row, field = field.cut_top(28)
            canvas.text(line, row, theme.SMALL, color, LEFT)
        return rest


def open_sheet(investigation: Investigation, for_teachers: bool) -> None:
    kind, text = (
        ("notes", investigation.notes())
        if for_teachers
        else ("worksheet", investigation.worksheet())
    )
    path = documents_folder() / "Worksheets" / f"{investigation.name}-{kind}.html"  # not translated
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_text(path, text)
    show(path)
