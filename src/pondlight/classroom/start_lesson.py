"""Sets a pupil up for a lesson: their file, their page, an editor and the tank."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from pondlight.app.run_config import RunConfig
from pondlight.classroom.editor import Editor, show
from pondlight.classroom.handout import hand_out, write_page
from pondlight.classroom.lesson import Lesson
from pondlight.classroom.scene import lesson_config
from pondlight.core.errors import UserError

_editor = cache(Editor)  # so that a lesson chosen twice does not open its file twice


def prepare(lesson: Lesson, folder: Path, command: list[str], opening: bool = True) -> RunConfig:
    """Without `opening`, the editor and the page wait for their keys."""
    path = hand_out(lesson, folder)
    notices: list[str] = []
    editor = _editor(tuple(command), path)

    def edit() -> None:
        try:
            editor.open()
        except UserError as error:
            notices.append(str(error))

    openers: dict[str, Callable[[], object]] = {"editor": edit}
    if page := write_page(lesson, folder):
        openers["page"] = partial(show, page)
    config = lesson_config(lesson, path, openers)
    config.notices, config.beside = notices, opening
    if opening:
        for opener in reversed(openers.values()):
            opener()
    return config
