"""Keeps a pupil's best version beside their file while that is worse, so that marking sees it."""

import re
from contextlib import suppress
from pathlib import Path

from pondlight.core.errors import UserError
from pondlight.core.file_writing import write_text


def keep_best(file: Path, best: tuple[int, str], goals_now: int) -> None:
    """`best` is the highest score so far, and the text that earned it. This waits for the disk."""
    pattern = rf"{re.escape(file.stem)} with (\d+) goals\.py"  # not translated
    with suppress(OSError, UserError):  # it is only a spare copy, and Earlier has one too
        found = ((re.fullmatch(pattern, it.name), it) for it in file.parent.iterdir())
        kept = {int(name[1]): path for name, path in found if name}
        goals, text = best
        if goals > max(goals_now, *kept, 0):
            copy = f"{file.stem} with {goals} goals.py"  # not translated
            write_text(file.with_name(copy), text, keep_spare=False)
        for count, path in kept.items():
            if count <= goals_now or count < goals:
                path.unlink()
