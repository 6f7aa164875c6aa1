"""One pupil's place in the class: their open pages, their file, and the tank that runs it."""

import asyncio
import math
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pondlight.classroom.handout import hand_out
from pondlight.classroom.lesson import Lesson
from pondlight.classroom.running.marks import Marking
from pondlight.classroom.running.reloader import Reloader
from pondlight.classroom.running.workers import BACKGROUND, TANKS, WorkerPool
from pondlight.classroom.server.best_version import keep_best
from pondlight.classroom.server.page_tank import TankEncoder
from pondlight.classroom.server.work_file import WorkFile
from pondlight.classroom.simple.rules import STEPS_A_SECOND
from pondlight.core.cores import usable_cores
from pondlight.core.errors import UserError
from pondlight.core.messages import _, language, using_language
from pondlight.core.mistakes import Mistake
from pondlight.web.limits import RateLimit
from pondlight.web.live_page import LivePage

SNAPSHOTS_A_SECOND, CATCH_UP = 22, 0.5  # late ones are made up for, within so many seconds
MOST_STEPS = 8  # in one snapshot; a tank that is further behind slows down
TRIAL_SECONDS = 3.0  # for which a newer save waits for the last one's trial
LOOK_SECONDS, HEARD_SECONDS = 2.0, 5.0
MOST_MISTAKES = 1000
AWAY_SECONDS = 60.0  # after which an absent pupil's process is given up


@dataclass(frozen=True)
class Pools:
    tanks: WorkerPool = field(default_factory=lambda: WorkerPool(usable_cores() + 2, 0.5, TANKS))
    markers: WorkerPool = field(
        default_factory=lambda: WorkerPool(min(usable_cores(), 4), 3.0, BACKGROUND)
    )


class Workspace:
    def __init__(self, folder: Path, lesson: Lesson, pools: Pools) -> None:
        self.folder, self._pools = folder, pools
        self.pages: dict[LivePage, bool] = {}  # and whether each can be seen
        self.pointer: list[float] | None = None
        self.pressed: dict[str, list[float] | None] = {}  # and where, since a finger soon lifts
        self.visited: set[Lesson] = set()
        self._files: dict[str, WorkFile] = {}
        self._disk = asyncio.Lock()
        self._reloader: Reloader | None = None
        self._marking: Marking | None = None
        self._looking: asyncio.Task[None] | None = None
        self._tank, self._trials = TankEncoder(), RateLimit(6, 1.2)
        self._heard_at = self._seen_at = self._tried_at = self._snapshot_due = -math.inf
        self._clock = 0.0  # the time up to which the tank has been asked to swim
        self._language = language()
        self.turn_to(lesson)

    def admit(self, page: LivePage) -> None:
        """Mistakes are explained in the language of the page that was opened last."""
        self.pages[page] = True
        if page.language != self._language:
            self._language = page.language
            self._stop()

    def hear_from_another_page(self) -> None:
        """The lab's page and the drawing page keep asking for news, and so show who is there."""
        self._heard_at = time.monotonic()

    @property
    def is_attended(self) -> bool:
        return bool(self.pages) or time.monotonic() - self._heard_at < HEARD_SECONDS

    def turn_to(self, lesson: Lesson) -> None:
        self._stop()
        self.lesson, self.met, self.fish_name = lesson, set[str](), ""
        self.visited.add(lesson)
        self.text: str | None = None  # None until the file has been read
        self.problem = ""  # why it cannot be
        self.swimming: str | None = None  # the newest version that works
        self.mistake: Mistake | None = None
        self.stuck_since = self.progress_at = time.time()
        self._first_seen: dict[str, float] = {}
        self._typist = ""
        self._to_run: float | None = None  # when the text is due to be tried
        self._tried: str | None = None
        self._looked_at, self._most_met = -math.inf, 0
        self._best, self._score, self._kept_for = (0, ""), 0, (0, 0)

    def file(self, lesson: Lesson) -> WorkFile:
        return self._files.setdefault(lesson.file, WorkFile(self.folder / lesson.file))

    async def save(
        self, lesson: Lesson, text: str, based_on: list[int], typist: str, run: bool
    ) -> str | None:
        """Return the file's own text if it has changed in another place, or else None."""
        async with self._disk:
            file = self.file(lesson)
            saved = await asyncio.to_thread(file.save, text, based_on)
            now = text if saved else await asyncio.to_thread(file.read)
            if lesson == self.lesson:
                self.text, self._typist = now, typist if saved else ""
                # Text that is still being typed runs a little later, if nothing follows it.
                self._to_run = time.monotonic() + (0 if run else TRIAL_SECONDS)
        return None if saved else now

    def swim(self, now: float, paused: bool) -> None:
        """Call this often. It passes a snapshot on, and asks for the next when that is due."""
        if self._reloader:
            with using_language(self._language):
                self._swim(self._reloader, now, paused)

    def _swim(self, reloader: Reloader, now: float, paused: bool) -> None:
        if snapshot := reloader.snapshot():
            tank = self._tank.encode(snapshot, self._clock)
            for page in (it for it, visible in self.pages.items() if visible):
                page.show(**tank)
        if reloader.trying:
            reloader.tend()
        if now < self._snapshot_due or paused or not any(self.pages.values()):
            return
        self._clock = max(self._clock, now - MOST_STEPS / STEPS_A_SECOND)
        steps = max(round((now - self._clock) * STEPS_A_SECOND), 1)
        presses = {name: name in self.pressed for name in ("click", "litter")}
        pointer = self.pressed.get("click") or self.pressed.get("litter") or self.pointer
        if reloader.ask(steps, pointer=pointer, **presses):
            self._clock += steps / STEPS_A_SECOND
            self._snapshot_due = max(self._snapshot_due + 1 / SNAPSHOTS_A_SECOND, now - CATCH_UP)
            self.pressed = {name: at for name, at in self.pressed.items() if name not in presses}

    def tend(self, now: float) -> None:
        """Do all the rest, which can wait a tenth of a second."""
        with using_language(self._language):
            self._tend(now)

    def _tend(self, now: float) -> None:
        if self.pages:
            self._seen_at = now
        unkept = (self._best[0], self._score) != self._kept_for
        wanted = self.pages or unkept or self._looked_at == -math.inf
        if wanted and now - self._looked_at > LOOK_SECONDS and not self._looking:
            self._looked_at, self._looking = now, asyncio.create_task(self._look())
        if self.pages and not self._reloader and self.text is not None:
            self._stop()
            seed = secrets.randbelow(10**6)
            self._reloader = Reloader(self.lesson, seed, self._pools.tanks, self._pools.markers)
            self._tried, self._to_run = None, now
        if self._reloader:
            self._run(self._reloader, now)
        if self._marking and (marks := self._marking.result()):
            self._marking, self.met = None, set(marks.met)
            self.fish_name = marks.fish.get("name", "")
            self._note(marks.mistake)
        if self._reloader and now - self._seen_at > AWAY_SECONDS:
            self._stop()
        if self.pages:
            state = self._state()
            for page in self.pages:
                page.show(**state)

    def close(self, code: int) -> None:
        self._stop()
        for page in self.pages:
            page.close(code)
        if self._looking:
            self._looking.cancel()

    def _stop(self) -> None:
        if self._reloader:
            self._reloader.close()
        if self._marking:
            self._marking.close()
        self._reloader = self._marking = None

    async def _look(self) -> None:
        """Hand the file out to a pupil who is here, and notice when another program changes it."""
        try:
            async with self._disk:
                lesson, file, problem = self.lesson, self.file(self.lesson), ""
                text = None
                try:
                    if self.pages and self.text is None:
                        await asyncio.to_thread(hand_out, lesson, self.folder, self._pools.tanks)
                    with suppress(FileNotFoundError):
                        file.path.lstat()
                        text = await asyncio.to_thread(file.read)
                except (UserError, OSError) as error:
                    problem = str(error)
                if lesson == self.lesson:
                    self._take(text, problem)
                    if (scores := (self._best[0], self._score)) != self._kept_for:
                        self._kept_for = scores
                        await asyncio.to_thread(keep_best, file.path, self._best, self._score)
        finally:
            self._looking = None

    def _take(self, text: str | None, problem: str) -> None:
        self.problem = problem
        if text is None and not problem and not self.pages:
            self._looked_at = 0.0  # look again as soon as the pupil comes
        if text is not None and text != self.text:
            self.text, self._typist, self._to_run = text, "", 0.0
            if not self.pages and not self._reloader:
                self._stop()
                self._marking = Marking(self.lesson, text, workers=self._pools.markers)

    def _run(self, reloader: Reloader, now: float) -> None:
        reloader.tend()
        if "again" in self.pressed and not self._trials.wait():
            del self.pressed["again"]
            self._trials.count()
            reloader.restart()
        busy = self._trials.wait() or (reloader.trying and now - self._tried_at < TRIAL_SECONDS)
        if self._to_run is not None and now >= self._to_run and self.text is not None and not busy:
            if self.text != self._tried:
                reloader.load(self.text.encode())
                self._trials.count()
                self._tried, self._tried_at = self.text, now
            self._to_run = None
        if reloader.trying:
            return
        if reloader.swimming:
            self.swimming, self.fish_name = reloader.swimming, reloader.fish_name
        empty = _("this is empty. Choose Undo or Earlier, to get your work back.")
        self._note(reloader.mistake if (self.text or "").strip() else Mistake(empty))
        if marked := reloader.ticks.marked:
            self._score, self._best = (
                marked[0],
                marked if marked[0] >= self._best[0] else self._best,
            )
        self.met = (
            reloader.ticks.met if reloader.ticks.has_marked else self.met | reloader.ticks.met
        )
        if len(self.met) > self._most_met:
            self._most_met, self.progress_at = len(self.met), time.time()

    def _note(self, mistake: Mistake | None) -> None:
        """A mistake is as old as its first showing, whatever half-typed tries came between."""
        self.mistake = mistake
        if not mistake or len(self._first_seen) > MOST_MISTAKES:
            self._first_seen.clear()
        if mistake:
            self.stuck_since = self._first_seen.setdefault(mistake.words, time.time())

    def _state(self) -> dict[str, Any]:
        reloader, mistake = self._reloader, self.mistake
        checking = not reloader or reloader.trying or self._tried != self.text
        return {
            "file": {"name": self.lesson.file, "text": self.text, "typist": self._typist},
            "problem": self.problem,
            "checking": checking,
            "mistake": mistake
            and {"words": mistake.sentence, "line": mistake.line, "hint": mistake.is_hint},
            "met": sorted(self.met),
        }
