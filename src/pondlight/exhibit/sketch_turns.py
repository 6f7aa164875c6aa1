"""Keeps a sketch's mistakes from stopping a show, since a restart would not mend them."""

from collections.abc import Callable
from pathlib import Path

from pondlight.app.run_config import RunConfig, new_seed
from pondlight.app.window.loop_guard import LoopGuard
from pondlight.core.errors import UserError
from pondlight.exhibit.act import Act
from pondlight.scenes import SCENES
from pondlight.sketch import runs

STUCK_SECONDS = 10.0


def stand_in() -> RunConfig:
    scene = SCENES["littlefish"]
    return RunConfig(scene, scene.settings(), new_seed())


class SketchTurns:
    def __init__(self, start: Callable[[RunConfig], None]) -> None:
        self._start, self._guard = start, LoopGuard()
        self._playing: Path | None = None
        self.mistakes: dict[Path, str] = {}  # each stays until its sketch's next turn
        self.standing_in = False

    def begin(self, act: Act, configure: Callable[[], RunConfig]) -> None:
        """Start any act. A sketch that played before it saves now."""
        if self._playing:
            runs.end_run(self._playing)
        self._playing, self.standing_in = act.scene.file if act.read_sketch else None, False
        if self._playing:
            self.mistakes.pop(self._playing, None)
        self.guarded(lambda: self._start(configure()))

    def guarded(self, work: Callable[[], None]) -> None:
        """After a sketch's mistake, fish take the rest of its turn."""
        if not (path := self._playing):
            work()
            return
        try:
            with self._guard.watching(STUCK_SECONDS):
                work()
            return
        except UserError as error:
            self.mistakes[path] = str(error)
        except BaseException:  # such as sys.exit(), perhaps halfway through a transaction
            runs.end_run(path, cut_short=True)
            raise
        self._playing, self.standing_in = None, True
        self._start(stand_in())
        runs.end_failed_run(path)

    def close(self) -> None:
        self._guard.close()
