"""A user's Python file, read and checked for mistakes of form, but not run."""

import ast
import os
from pathlib import Path

from pondlight.core.files import read_text
from pondlight.sketch.mistakes import check_hooks, explaining
from pondlight.sketch.syntax_trees import calls_to


def full_path(path: Path | str) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (links stay links)


class UsersFile:
    def __init__(self, path: Path) -> None:
        self.source, self.path = read_text(path), full_path(path)
        with explaining(self.path, self.source):
            self.tree = ast.parse(self.source, str(self.path))
            self.code = compile(self.tree, str(self.path), "exec")
        self.is_sketch = bool(calls_to("run", self.tree))
        if self.is_sketch:
            check_hooks(self.tree, self.path, self.source)

    @property
    def title(self) -> str:
        return self.path.stem.replace("_", " ").title()
