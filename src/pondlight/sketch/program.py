"""A sketch's file, run from the top, with the functions that it defines."""

import random
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from pondlight.sketch.helper_files import importing_beside
from pondlight.sketch.mistakes import explaining
from pondlight.sketch.options import Options, PythonsRun, collected
from pondlight.sketch.runs import begin_run
from pondlight.sketch.users_file import UsersFile


def seed_chance(seed: int) -> None:
    """A sketch takes its chance from wherever it likes, and a seed should still repeat it."""
    random.seed(seed)
    np.random.seed(seed % 2**32)  # noqa: NPY002


class Program:
    """With no `seed`, its chance will not repeat. With `begun`, it goes on with Python's run."""

    def __init__(self, file: UsersFile, seed: int | None, begun: PythonsRun | None = None) -> None:
        self.file, self.seed = file, seed
        if begun:
            self.names, self.options = begun.names, begun.options
            random.setstate(begun.chance)  # loading Pondlight has drawn from it since
            return
        begin_run(file.path)
        self.names = vars(ModuleType("__main__"))
        self.names["__file__"] = str(file.path)
        if seed is not None:
            seed_chance(seed)
        token = collected.set(options := [Options()])
        try:
            with importing_beside(file.path), explaining(file.path, file.source):
                exec(file.code, self.names)
        finally:
            collected.reset(token)
        self.options = options[-1]

    def has(self, hook: str) -> bool:
        return isinstance(self.names.get(hook), FunctionType)

    def call(self, hook: str, *given: object) -> Any:
        """A function may be left out, and may leave out what it does not need."""
        if not self.has(hook):
            return None
        function = self.names[hook]
        with explaining(self.file.path, self.file.source):
            return function(*given[: function.__code__.co_argcount])


class Starts:
    """Gives each world a run of its own. The first gets the run that gave the options."""

    def __init__(self, first: Program) -> None:
        self._unplayed: Program | None = first
        self._file = first.file

    def __call__(self, seed: int) -> Program:
        first, self._unplayed = self._unplayed, None
        if first and first.seed in (None, seed):
            return first
        return Program(self._file, seed)
