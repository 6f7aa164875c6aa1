"""Finishing a command's several files, so that none is lost because another failed."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import TypeVar

from pondlight.core.errors import UserError

T = TypeVar("T")


class Outputs:
    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self.failures: list[str] = []

    def add(self, output: AbstractContextManager[T]) -> T:
        return self._stack.enter_context(self._finished_apart(output))

    @contextmanager
    def _finished_apart(self, output: AbstractContextManager[T]) -> Iterator[T]:
        finishing = False
        try:
            with output as opened:
                yield opened
                finishing = True
        except UserError as error:
            if not finishing:
                raise
            self.failures.append(str(error))


@contextmanager
def separate_outputs() -> Iterator[Outputs]:
    """If the block succeeds, every output is finished before any failure is raised."""
    with ExitStack() as stack:
        yield (outputs := Outputs(stack))
    if outputs.failures:
        raise UserError("\n".join(outputs.failures))
