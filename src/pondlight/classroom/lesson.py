"""A lesson is a folder: lesson.toml, starter.py, solution.py, goals.py, page.md and notes.md."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

from pondlight.core.errors import UserError, suggestion
from pondlight.core.files import read_text, read_toml
from pondlight.core.messages import LANGUAGES, _, using_language
from pondlight.core.translated_files import translated_comments, translated_markdown

BUILT_IN = Path(__file__).parent / "lessons"
DEFAULTS = {"title": "", "idea": "", "file": "my_fish.py", "garbage": 0}
MOST_GARBAGE = 120  # pieces a minute


@dataclass(frozen=True)
class Lesson:
    folder: Path
    title: str
    idea: str
    file: str  # the name of the pupil's copy
    garbage: float  # pieces that fall in a minute
    starter: str
    goals: tuple[str, ...]

    @property
    def number(self) -> int | None:
        """Its place among the built-in lessons."""
        digits = re.match(r"\d+", self.folder.name)
        return int(digits[0]) if digits and not self.is_teachers_own else None

    @property
    def is_teachers_own(self) -> bool:
        return self.folder.parent != BUILT_IN

    @property
    def solution(self) -> str:
        return self.text("solution.py") if (self.folder / "solution.py").exists() else ""

    @property
    def heading(self) -> str:
        title = self.translated(self.title)
        numbered = _("Lesson {number}: {title}").format(number=self.number, title=title)
        return numbered if self.number else title

    @property
    def goal_words(self) -> list[str]:
        """The goals as they are shown. In `goals` they are as written, which identifies them."""
        return [self.translated(it) for it in self.goals]

    @property
    def goals_file(self) -> Path | None:
        return self.folder / "goals.py" if self.goals else None

    def text(self, name: str) -> str:
        return read_text(self.folder / name)

    def translated(self, words: str) -> str:
        """A teacher's own words stay as they are."""
        return words if self.is_teachers_own else _(words)

    def translated_file(self, name: str) -> str:
        """Return a page, or code with its comments, in the reader's language. It may be absent."""
        if not (self.folder / name).exists():
            return ""
        translate = translated_markdown if name.endswith(".md") else translated_comments
        return translate(self.text(name), self.translated)

    def is_starter(self, source: str) -> bool:
        """Whether this is the file as it was handed out, in whatever language."""
        for code in LANGUAGES:
            with using_language(code):
                if source.split() == translated_comments(self.starter, self.translated).split():
                    return True
        return False


def built_in() -> list[Lesson]:
    return [read_lesson(folder) for folder in sorted(BUILT_IN.glob("[0-9]*"))]


def finished_tank() -> Lesson:
    """The simple tank with all of its rules written, and no goals."""
    return read_lesson(BUILT_IN / "demo")


def find_lesson(name: str) -> Lesson:
    """Return a built-in lesson by its number, or the lesson in a teacher's own folder."""
    lessons = {str(lesson.number): lesson for lesson in built_in()}
    if name in lessons:
        return lessons[name]
    if (folder := Path(name).expanduser()).is_dir():
        return read_lesson(folder.resolve())
    raise UserError(
        _('There is no lesson "{name}". Give 1 to {count}, or a lesson\'s folder.').format(
            name=name, count=len(lessons)
        )
    )


def read_lesson(folder: Path) -> Lesson:
    path = folder / "lesson.toml"
    given = read_toml(path)
    for name in given.keys() - DEFAULTS.keys():
        raise UserError(
            _('{path}: a lesson has no "{name}". {hint}').format(
                path=path, name=name, hint=suggestion(name, DEFAULTS)
            )
        )
    title, idea, file, garbage = (DEFAULTS | given).values()
    if not isinstance(garbage, int | float) or not 0 <= garbage <= MOST_GARBAGE:
        raise UserError(
            _("{path}: garbage must be a number from 0 to {most}.").format(
                path=path, most=MOST_GARBAGE
            )
        )
    if not isinstance(title, str) or not isinstance(idea, str):
        raise UserError(
            _('{path}: title and idea must be words in quote marks, like "My fish".').format(
                path=path
            )
        )
    if not re.fullmatch(r"\w[\w -]*\.py", str(file)):
        raise UserError(
            _('{path}: file must be a plain name that ends in .py, like "my_fish.py".').format(
                path=path
            )
        )
    starter, goals = read_text(folder / "starter.py"), _goals(folder / "goals.py")
    return Lesson(folder, title or folder.name, idea, str(file), garbage, starter, goals)


def _goals(path: Path) -> tuple[str, ...]:
    """Return the goals' words without running them, which only the child process does."""
    try:
        tree = ast.parse(read_text(path) if path.exists() else "")
    except SyntaxError as error:
        raise UserError(
            _("{path}, line {line}: {reason}.").format(
                path=path, line=error.lineno, reason=error.msg
            )
        ) from None
    words = (ast.get_docstring(node) for node in tree.body if isinstance(node, ast.FunctionDef))
    return tuple(" ".join(goal.split()) for goal in words if goal)
