"""One version of a pupil's file, running in a child process that can be killed."""

import math
import sys
import threading
import time
from collections.abc import Sequence
from typing import Any, Literal

from pondlight.classroom.lesson import Lesson
from pondlight.classroom.running.workers import FRESH, Workers
from pondlight.classroom.sandbox.build import sandbox_file
from pondlight.classroom.sandbox.mistake import SHUT_DOWN, TOO_LONG
from pondlight.core.child_process import ChildCrashed, ChildProcess
from pondlight.core.errors import UserError
from pondlight.core.messages import _, language
from pondlight.core.mistakes import Mistake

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
        workers: Workers = FRESH,
    ) -> None:
        """`places` are where the fish of the version before had come to."""
        self.source = source
        self.building = False  # it is waiting for the sandbox to be built
        self._failure: Mistake | None = None
        self._due, self._sending = math.inf, threading.Lock()
        self._workers, self._closed, self._begun = workers, threading.Event(), threading.Event()
        self._child: ChildProcess | None = None
        self._owning = threading.Lock()
        goals = str(lesson.goals_file) if judging and lesson.goals_file else None
        order: dict[str, object] = {
            "job": job,
            "source": source,
            "goals": goals,
            "litter": lesson.garbage,
        }
        order |= {"aspect": aspect, "seed": seed, "places": places, "language": language()}
        threading.Thread(target=self._start, args=(order,), daemon=True).start()

    def send(self, **order: object) -> None:
        assert self._child
        self._due = time.monotonic() + LONGEST_SILENCE
        self._child.send(order)

    def answer(self, seconds: float = 0.0) -> Answer | Mistake | None:
        """Return the next answer, or None if it has not come in time."""
        if not self._begun.wait(seconds) or not (child := self._child):
            return self._failure
        if not child.ready(seconds):
            return Mistake(_(TOO_LONG)) if time.monotonic() > self._due else None
        try:
            answer: Answer | Mistake = child.receive() or Mistake(_(SHUT_DOWN))
        except (ChildCrashed, UserError) as failure:
            print(getattr(failure, "trace", failure), file=sys.stderr, end="")
            return Mistake(_(SHUT_DOWN))
        more_to_come = isinstance(answer, dict) and answer.get("done") is False
        self._due = time.monotonic() + LONGEST_SILENCE if more_to_come else math.inf
        if isinstance(answer, dict) and answer.get("ready"):
            self._workers.has_started(child)
        return answer

    def close(self) -> None:
        with self._owning:
            self._closed.set()
            child, self._child = self._child, None
        if child:
            self._workers.give_back(child, self._sending)

    def _start(self, order: dict[str, object]) -> None:
        try:
            sandbox = sandbox_file(lambda _: setattr(self, "building", True))
            self.building = False
            child = self._workers.take(self._closed)
        except (UserError, OSError) as error:
            self._failure = Mistake(_("tell your teacher: {error}").format(error=error))
            return
        if not child:
            return
        with self._sending:
            with self._owning:
                unwanted = self._closed.is_set()
                self._child = None if unwanted else child
            self._due = time.monotonic() + LONGEST_SILENCE
            self._begun.set()
            if not unwanted:
                child.send(order | {"sandbox": str(sandbox), "rushed": self._workers.is_rushed()})
        if unwanted:
            self._workers.give_back(child, self._sending)
