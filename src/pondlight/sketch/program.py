"""A sketch's file, run from the top, with the functions that it defines."""

import random
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from pondlight.core.open_files import flush_open_files
from pondlight.sketch.dry_run import in_dry_run
from pondlight.sketch.helper_files import importing_beside
from pondlight.sketch.mistakes import explaining
from pondlight.sketch.options import Options, collected


class Program:
    def __init__(self, path: Path, source: str, code: CodeType, seed: int) -> None:
        self.path, self._source = path, source
        if not in_dry_run():
            flush_open_files()  # or an earlier run's last lines would land among this one's
        module = ModuleType("__main__")
        self.names = vars(module)
        self.names["__file__"] = str(path)
        # A sketch takes its chance from wherever it likes, and a seed should still repeat it.
        random.seed(seed)
        np.random.seed(seed % 2**32)  # noqa: NPY002
        options: list[Options] = []
        token = collected.set(options)
        try:
            with importing_beside(path), explaining(path, source):
                exec(code, self.names)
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
        with explaining(self.path, self._source):
            return function(*given[: function.__code__.co_argcount])
