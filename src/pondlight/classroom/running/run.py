"""One version of a pupil's file, running in a child process that can be killed."""

import math
import sys
import threading
import time
from collections.abc import Sequence
from typing import Any, Literal

from pondlight.classroom.lesson import Lesson
from pondlight.classroom.sandbox.build import sandbox_file
from pondlight.classroom.sandbox.mistake import SHUT_DOWN, TOO_LONG
from pondlight.core.child_process import ChildCrashed, ChildProcess
from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.core.mistakes import Mistake

WORKER = "pondlight.classroom.running.worker:serve"
# The sandbox stops code that works too long. This is for code that waits, and for stuck goals.
LONGEST_SILENCE = 20.0

Answer = dict[str, Any]


class Run:
    def __init__(
        self,
        job: Literal["swim", "mark", "find_fish"],
        source: str,
        lesson: Lesson,
        *,
        judging: bool = True,
        aspect: float = 16 / 9,
        seed: int = 1,
        places: Sequence[Sequence[float]] = (),
    ) -> None:
        """`places` are where the fish of the version before had come to."""
        self.source = source
        self.building = False  # it is waiting for the sandbox to be built
        self._build_failure: Mistake | None = None
        self._due, self._sending = math.inf, threading.Lock()
        self._child = ChildProcess(WORKER, quiet=False)  # a teacher's goals may print
        goals = str(lesson.goals_file) if judging and lesson.goals_file else None
        order: dict[str, object] = {
            "job": job,
            "source": source,
            "goals": goals,
            "litter": lesson.garbage,
        }
        order |= {"aspect": aspect, "seed": seed, "places": places}
        threading.Thread(target=self._start, args=(order,), daemon=True).start()

    def send(self, **order: object) -> None:
        self._due = time.monotonic() + LONGEST_SILENCE
        self._child.send(order)

    def answer(self, seconds: float = 0.0) -> Answer | Mistake | None:
        """Return the next answer, or None if it has not come in time."""
        if not self._child.ready(seconds):
            late = time.monotonic() > self._due
            return self._build_failure or (Mistake(_(TOO_LONG)) if late else None)
        try:
            answer: Answer | Mistake = self._child.receive() or Mistake(_(SHUT_DOWN))
        except (ChildCrashed, UserError) as failure:
            print(getattr(failure, "trace", failure), file=sys.stderr, end="")
            return Mistake(_(SHUT_DOWN))
        more_to_come = isinstance(answer, dict) and answer.get("done") is False
        self._due = time.monotonic() + LONGEST_SILENCE if more_to_come else math.inf
        return answer

    def close(self) -> None:
        self._child.kill()  # which ends a long first `send`
        with self._sending:
            self._child.close()

    def _start(self, order: dict[str, object]) -> None:
        try:
            sandbox = sandbox_file(lambda _: setattr(self, "building", True))
        except UserError as error:
            self._build_failure = Mistake(_("tell your teacher: {error}").format(error=error))
            return
        self.building = False
        with self._sending:
            self.send(**order, sandbox=str(sandbox))
