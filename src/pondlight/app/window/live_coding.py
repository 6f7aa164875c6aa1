"""Plays a user's own file, and starts each version of it that they save."""

import math
import sys
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pondlight.app.run_config import RunConfig
from pondlight.app.screens.menus import LauncherEntry
from pondlight.app.window.app import App, backdrop
from pondlight.app.window.display import Display
from pondlight.app.window.loop_guard import LoopGuard
from pondlight.core.errors import UserError
from pondlight.core.file_watcher import FileWatcher
from pondlight.core.files import read_text
from pondlight.core.messages import N_, _
from pondlight.core.mistakes import Mistake
from pondlight.core.scene import Scene
from pondlight.sketch import runs
from pondlight.sketch.helper_files import helper_trees
from pondlight.sketch.mistakes import CodeError, explain, raised_in
from pondlight.sketch.scene_file import read_scene
from pondlight.sketch.world import SketchWorld
from pondlight.ui.mistake_card import draw_mistake

FRAME_SECONDS, LOAD_SECONDS = 3.0, 10.0  # of work, after which the file's code is taken to be stuck
EARLIER_VERSIONS, PROMPT_ROOM = 3, 76
RECORDING_ENDS = N_("The recording ends here.")


def _from_the_top(versions: Iterable[RunConfig]) -> list[RunConfig]:
    """A sketch can start again. A scene of classes would keep its old variables."""
    sketches = (it for it in versions if not it.world or isinstance(it.world, SketchWorld))
    return [replace(it, world=None) for it in sketches]


class LiveCodingApp(App):
    """A new version takes over at once. If it fails, the one before plays again."""

    def __init__(
        self, config: RunConfig, display: Display, entries: Sequence[LauncherEntry] = ()
    ) -> None:
        assert config.scene.file
        self._path, self._earlier = config.scene.file, deque[RunConfig](maxlen=EARLIER_VERSIONS)
        self._played = runs.played[self._path]
        self._has_version = True  # or else the empty tank stands in
        self.mistake: Mistake | None = None
        self._mistake_in = self._path
        self._guard = LoopGuard()
        super().__init__(config, display, False, entries)
        self._watchers: dict[Path, FileWatcher] = {}
        self._watch_files()

    def frame(self, elapsed: float, until: float = math.inf) -> None:
        ours = self.runner.scene.file == self._path  # a scene from the launcher is left alone
        watched = ours or not self._has_version
        if watched and sum(it.changed() for it in self._watchers.values()):
            self._watch_files()
            self._reload()
        for notice in runs.notices.pop(self._path, ()):
            self.hud.say(notice)
        if not self._plays_a_frame(elapsed, until):
            world = self.runner.session.world
            self._fall_back(world.program.names if isinstance(world, SketchWorld) else None)

    def _plays_a_frame(self, elapsed: float, until: float) -> bool:
        # After an edit, even an error in Pondlight's own code is most likely the edit's doing.
        edited = self._earlier and self.runner.scene.file == self._path
        try:
            with self._guard.watching(FRAME_SECONDS):
                super().frame(elapsed, until)
        except Exception as error:
            if not (edited or isinstance(error, CodeError) or raised_in(error, self._path)):
                raise
            self._tell(error)
            return False
        return True

    def draw(self, elapsed: float) -> None:
        super().draw(elapsed)
        if (
            self.mistake
            and not self.menus.top
            and (self.runner.scene.file or not self._has_version)
        ):
            comfort = _("Fix it and save. Until then, the last version that worked runs on.")
            canvas, comfort = (
                self.display.canvas,
                comfort if self._has_version else _("Fix it and save."),
            )
            bottom = canvas.screen.height - PROMPT_ROOM
            draw_mistake(canvas, self.mistake, self._mistake_in.name, comfort, bottom)

    def close(self) -> None:
        for watcher in self._watchers.values():
            watcher.close()
        self._guard.close()
        super().close()

    def _watch_files(self) -> None:
        for path in helper_trees(self._path).keys() - self._watchers.keys():
            self._watchers[path] = FileWatcher(path)

    def _reload(self) -> None:
        self._end_outdated_versions()
        old, begun, config = self.runner, runs.begun[self._path], None
        paused = replace(old.config, settings=old.settings, world=old.session.world)
        kept = [paused] if runs.can_pause(self._path) else _from_the_top([paused])
        try:
            with self._guard.watching(LOAD_SECONDS):
                config = self._config_for(read_scene(self._path, old.config.seed))
        except (Exception, SystemExit) as error:
            self._tell(error)
        if runs.begun[self._path] == begun:  # none of the new version has run
            return
        if self._has_version:
            self._earlier += kept
        if config:
            self.mistake, self._has_version = None, True
            self._take_over(config)
        else:
            self._fall_back()

    def _end_outdated_versions(self) -> None:
        """One that went on with the data that it had would save that over a later version's."""
        if self._played != runs.played[self._path]:
            self._played = runs.played[self._path]
            self._earlier = deque(_from_the_top(self._earlier), EARLIER_VERSIONS)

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

    def _fall_back(self, variables: dict[str, object] | None = None) -> None:
        runs.end_failed_run(self._path, variables)
        self._end_outdated_versions()
        if self._earlier:
            config = self._earlier.pop()
        else:
            empty, self._has_version = backdrop(), False
            scene = replace(empty.scene, tracks=(), summary="", title=self.runner.scene.heading)
            config = RunConfig(scene, empty.settings.changed({"fish": 0}), self.runner.config.seed)
        self._take_over(config)

    def _take_over(self, config: RunConfig) -> None:
        old = self.runner.config
        if old.record and _(RECORDING_ENDS) not in old.notices:
            old.notices.append(_(RECORDING_ENDS))
        try:
            with self._guard.watching(LOAD_SECONDS):
                self.start(replace(config, record=None, notices=old.notices, quiet=True))
        except Exception as error:
            if not self._has_version:
                raise
            if not self.mistake:  # the newest version's is the one to mend
                self._tell(error)
        else:
            return
        self._fall_back()

    def _tell(self, error: BaseException) -> None:
        self._mistake_in = self._path
        if isinstance(error, CodeError):
            self._mistake_in, self.mistake = error.path, error.mistake
        elif isinstance(error, Exception) and raised_in(error, self._path):
            source = ""
            with suppress(UserError):
                source = read_text(self._path)
            self.mistake = explain(error, self._path, source)
        else:
            self.mistake = Mistake(str(error) or type(error).__name__)
        print(CodeError(self._mistake_in, self.mistake), file=sys.stderr)
