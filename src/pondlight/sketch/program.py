"""A sketch's file, run from the top, with the functions that it defines."""

import ast
import random
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from pondlight.sketch.helper_files import importing_beside
from pondlight.sketch.mistakes import explaining
from pondlight.sketch.options import Options, PythonsRun, collected
from pondlight.sketch.runs import begin_run


class Program:
    """With no `seed`, its chance will not repeat. With `begun`, it goes on with Python's run."""

    def __init__(
        self, path: Path, source: str, seed: int | None, begun: PythonsRun | None = None
    ) -> None:
        self.path, self.source, self.seed = path, source, seed
        tree = ast.parse(source, str(path))
        if begun:
            self.names, options = begun.names, [begun.options]
            tree.body = [it for it in tree.body if it.lineno > begun.line]
        else:
            begin_run(path)
            self.names, options = vars(ModuleType("__main__")), []
            self.names["__file__"] = str(path)
        if seed is not None:
            # A sketch takes its chance from wherever it likes, and a seed should still repeat it.
            random.seed(seed)
            np.random.seed(seed % 2**32)  # noqa: NPY002
        token = collected.set(options)
        try:
            with importing_beside(path, afresh=not begun), explaining(path, source):
                exec(compile(tree, str(path), "exec"), self.names)
        finally:
            collected.reset(token)
        self.options = options[-1] if options else Options()

    def has(self, hook: str) -> bool:
        return isinstance(self.names.get(hook), FunctionType)

    def call(self, hook: str, *given: object) -> Any:
        """A function may be left out, and may leave out what it does not need."""
        if not self.has(hook):
            return None
        function = self.names[hook]
        with explaining(self.path, self.source):
            return function(*given[: function.__code__.co_argcount])


class Starts:
    """Gives each world a run of its own. The first gets the run that gave the options."""

    def __init__(self, first: Program) -> None:
        self._unplayed: Program | None = first
        self._path, self._source = first.path, first.source

    def __call__(self, seed: int) -> Program:
        first, self._unplayed = self._unplayed, None
        if first and first.seed in (None, seed):
            return first
        return Program(self._path, self._source, seed)
