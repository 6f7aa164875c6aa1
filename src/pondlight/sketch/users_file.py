"""A user's Python file, read and checked for mistakes of form, but not run."""

import ast
import os
from pathlib import Path

from pondlight.core.files import read_text
from pondlight.core.messages import _
from pondlight.core.mistakes import mistake_in
from pondlight.sketch.helper_files import helper_trees
from pondlight.sketch.mistakes import CodeError, check_hooks, explaining
from pondlight.sketch.syntax_trees import calls_to, waiting_for


def full_path(path: Path | str) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (links stay links)


class UsersFile:
    def __init__(self, path: Path) -> None:
        self.source, self.path = read_text(path), full_path(path)
        with explaining(self.path, self.source):
            self.tree = ast.parse(self.source, str(self.path))
            self.code = compile(self.tree, str(self.path), "exec")
        for helper in (it for it, tree in helper_trees(self.path).items() if not tree):
            with explaining(helper, text := read_text(helper)):
                ast.parse(text, str(helper))
        runs = calls_to("run", self.tree)
        self.is_sketch = bool(runs)
        if self.is_sketch:
            check_hooks(self.tree, self.path, self.source)
        for line in filter(None, (waiting_for(it, self.tree) for it in runs)):
            words = _(
                "run() must come last, and outside any with or try. "
                "To save at the end, give a function to atexit.register."
            )
            raise CodeError(self.path, mistake_in(self.source, words, line.lineno))

    @property
    def title(self) -> str:
        return self.path.stem.replace("_", " ").title()
