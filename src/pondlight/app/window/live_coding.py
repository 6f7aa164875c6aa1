"""Plays a user's own file, and starts each version of it that they save."""

import math
import sys
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pondlight.app.run_config import RunConfig
from pondlight.app.screens.menus import LauncherEntry
from pondlight.app.session import Session
from pondlight.app.window.app import App, backdrop
from pondlight.app.window.display import Display
from pondlight.app.window.loop_guard import LoopGuard
from pondlight.core.errors import UserError
from pondlight.core.file_watcher import FileWatcher
from pondlight.core.files import read_text
from pondlight.core.messages import _
from pondlight.core.mistakes import Mistake
from pondlight.core.open_files import flush_open_files
from pondlight.core.scene import Scene
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.view import Painter
from pondlight.sketch.dry_run import dry_run
from pondlight.sketch.helper_files import helper_trees
from pondlight.sketch.mistakes import CodeError, explain, raised_in
from pondlight.sketch.scene_file import is_sketch, read_scene
from pondlight.ui.mistake_card import draw_mistake

TRIAL_STEPS, GAME_TRIAL_STEPS = 3, 200  # a game's first three seconds are its countdown
FRAME_SECONDS, LOAD_SECONDS = 3.0, 10.0  # of work, after which the file's code is taken to be stuck
VERSIONS_KEPT, PROMPT_ROOM = 20, 76


class LiveCodingApp(App):
    """A new version takes over only after a short trial. One that fails later gives way again."""

    def __init__(
        self, config: RunConfig, display: Display, entries: Sequence[LauncherEntry] = ()
    ) -> None:
        assert config.scene.file
        self._path, self._working = config.scene.file, deque([config], VERSIONS_KEPT)
        self.mistake: Mistake | None = None
        self._guard = LoopGuard(self._path)
        super().__init__(config, display, False, entries)
        self._watchers: dict[Path, FileWatcher] = {}
        self._watch_files()

    def frame(self, elapsed: float, until: float = math.inf) -> None:
        # With no version left, the empty tank stands in. A scene from the launcher is left alone.
        ours = self.runner.scene.file == self._path or not self._working
        if ours and sum(it.changed() for it in self._watchers.values()):
            self._watch_files()
            self._reload()
        try:
            with self._guard.watching(FRAME_SECONDS):
                super().frame(elapsed, until)
        except Exception as error:
            if not (isinstance(error, CodeError) or raised_in(error, self._path)):
                raise
            self._tell(error)
            self._fall_back()

    def draw(self, elapsed: float) -> None:
        super().draw(elapsed)
        if self.mistake and not self.menus.top and (self.runner.scene.file or not self._working):
            comfort = _("Fix it and save. Until then, the last version that worked runs on.")
            canvas, comfort = (
                self.display.canvas,
                comfort if self._working else _("Fix it and save."),
            )
            bottom = canvas.screen.height - PROMPT_ROOM
            draw_mistake(canvas, self.mistake, self._path.name, comfort, bottom)

    def close(self) -> None:
        for watcher in self._watchers.values():
            watcher.close()
        self._guard.close()
        super().close()

    def _watch_files(self) -> None:
        for path in helper_trees(self._path).keys() - self._watchers.keys():
            self._watchers[path] = FileWatcher(path)

    def _reload(self) -> None:
        try:
            with dry_run():
                config = self._read()
                with self._guard.watching(FRAME_SECONDS):
                    _try_out(replace(config, bots=max(config.scene.seats, 1)))
            if not is_sketch(config.scene):  # the files that it opened were the trial's copies
                flush_open_files()
                config = self._read()
        except (Exception, SystemExit) as error:
            self._tell(error)
            return
        self.mistake = None
        self._working.append(config)
        self._start_newest()

    def _read(self) -> RunConfig:
        with self._guard.watching(LOAD_SECONDS):
            return self._config_for(read_scene(self._path))

    def _config_for(self, scene: Scene) -> RunConfig:
        """A setting that was changed keeps its value, if the new version still allows it."""
        old, settings = self.runner, scene.settings()
        for name, value in old.settings if old.scene.file else ():
            if value != getattr(old.scene.settings(), name):
                with suppress(UserError):
                    settings = settings.changed({name: value})
        return RunConfig(
            scene, settings, old.config.seed, bots=old.config.bots and max(scene.seats, 1)
        )

    def _fall_back(self) -> None:
        if self._working:
            self._working.pop()
        self._start_newest()

    def _start_newest(self) -> None:
        if self.runner.config.record:
            self.runner.config.notices.append(_("The recording ends here."))
        notices = self.runner.config.notices
        if self._working:
            try:
                self.start(replace(self._working[-1], record=None, notices=notices, quiet=True))
            except CodeError:  # a file that it imports has been broken since
                self._fall_back()
        else:
            empty = backdrop()
            scene = replace(empty.scene, tracks=(), summary="", title=self.runner.scene.heading)
            self.start(
                RunConfig(
                    scene, empty.settings.changed({"fish": 0}), 1, notices=notices, quiet=True
                )
            )

    def _tell(self, error: BaseException) -> None:
        if isinstance(error, CodeError):
            self.mistake = error.mistake
        elif isinstance(error, Exception) and raised_in(error, self._path):
            source = ""
            with suppress(UserError):
                source = read_text(self._path)
            self.mistake = explain(error, self._path, source)
        else:
            self.mistake = Mistake(str(error) or type(error).__name__)
        print(CodeError(self._path, self.mistake), file=sys.stderr)


def _try_out(config: RunConfig) -> None:
    session = Session(config)
    with Gpu() as gpu, Painter(config.scene, session.world) as painter:
        for _step in range(GAME_TRIAL_STEPS if config.scene.seats else TRIAL_STEPS):
            painter.observe(session.step())
        painter.draw(gpu.layer((64, 36)))
