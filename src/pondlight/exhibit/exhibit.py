"""A running exhibit: it keeps its opening hours, steps through its playlist, and obeys orders."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any

from pydantic import BaseModel

from pondlight.app.persistence.language import use_language
from pondlight.app.run_config import RunConfig
from pondlight.audio.match import fanfare
from pondlight.core.messages import _
from pondlight.exhibit.act_saves import ActSaves
from pondlight.exhibit.desk.arrivals import Arrivals
from pondlight.exhibit.director import Cue, Director
from pondlight.exhibit.equipment.equipment import Equipment
from pondlight.exhibit.kiosk import Kiosk
from pondlight.exhibit.messages import BringBack, GoTo, Order, ServiceState
from pondlight.exhibit.osc_cues import as_order, waiting_cues
from pondlight.exhibit.programme import Programme
from pondlight.exhibit.scene_picture import ScenePicture
from pondlight.exhibit.signs import Signs
from pondlight.exhibit.sketch_turns import SketchTurns, stand_in
from pondlight.exhibit.visitor_count import VisitorCount
from pondlight.exhibit.visitor_data import stored_collections

log = logging.getLogger(__name__)

PLACE_SECONDS = 2.0  # between looks for displays, sound and room on the disk
SHEETS = "pondlight.drawing.beside_tracking:SheetsBesideTracking"


class ResumePoint(BaseModel):
    """What a restarted show goes on from."""

    act: int = 0
    volume: int | None = None
    blackout: bool = False
    welcomed: int | None = None  # this and the next are as `Arrivals` has them
    last_called: int | None = None


class Exhibit:
    """`loading` is called before each scene is opened, which can take a while.

    `services` is what the supervisor last said, and `requests` are waiting to be sent to it.
    """

    def __init__(
        self,
        programme: Programme,
        equipment: Equipment,
        place: ResumePoint,
        open_staff_menu: Callable[["Exhibit"], None],
        loading: Callable[[int], None] = lambda act: None,
    ) -> None:
        self.programme, self.equipment, self._loading = programme, equipment, loading
        self.director, self.blackout = Director(programme, place.act), place.blackout
        self.arrivals, self.visitors = Arrivals(place.welcomed, place.last_called), VisitorCount()
        self.services, self.requests = ServiceState(), list[dict[str, Any]]()
        self.picture, self._signs = ScenePicture(), Signs(equipment.trackers)
        self._unplaced = 0.0
        self._follow_programme()
        self._saves = ActSaves(programme.folder)
        is_sketch = self.director.playing.read_sketch
        config = stand_in() if is_sketch else self._run_config()
        config.sources, config.listener = equipment.sources, equipment.hear
        self.kiosk = Kiosk(
            config, equipment.projector, programme, lambda: open_staff_menu(self), self._draw_over
        )
        self._sketches = SketchTurns(self.kiosk.start)
        if is_sketch:
            self._start()
        self.kiosk.set(self.kiosk.volume if place.volume is None else place.volume, dark=True)

    def frame(self, elapsed: float, now: datetime) -> None:
        kiosk, director, is_open = self.kiosk, self.director, self.programme.hours.is_open(now)
        for cue in waiting_cues(self.equipment.listeners):
            self.obey(as_order(cue, self.programme.acts, director.act))
        self._open_or_close(kiosk.locked and (self.blackout or not is_open))
        self._unplaced += elapsed
        if self._unplaced > PLACE_SECONDS:
            self._unplaced = 0.0
            self.equipment.look_again()
            self._signs.logo.follow(self.programme.logo)
            kiosk.look_for_sound()
        self.arrivals.look(elapsed, closed=not (is_open and self.programme.tank))
        on = kiosk.locked and not kiosk.dark
        someone = kiosk.take_someone() and on
        self.visitors.observe(
            elapsed, kiosk.people_in_view * on, someone and not kiosk.live_sources.watching
        )
        if on and not kiosk.waiting.config:
            finished, arriving = kiosk.runner.session.world.finished, self.arrivals.need_the_tank
            self._follow(director.advance(elapsed, someone, finished, arriving))
        kiosk.attracting = director.attracting
        (kiosk.waiting.config or kiosk.runner.config).bots = self._bots
        self.equipment.projector.after_dark = self.blackout or not is_open
        self.equipment.announce(director.playing.scene.name, director.act + 1, self.state)
        if self.arrivals.advance(elapsed * on, kiosk.guests, kiosk.runner.session.time):
            kiosk.speaker.play(fanfare)
        kiosk.has_banner = self._signs.has_banner(kiosk, self.arrivals)
        self._sketches.guarded(lambda: kiosk.frame(elapsed))

    def play(self, act: int) -> None:
        """Start an entry of the playlist."""
        with self._changing_act():
            self.director.begin(act)

    def obey(self, order: Order) -> None:
        match order:
            case GoTo(changes):
                if "act" in changes:
                    self.play(changes["act"])
                self.blackout = changes.get("blackout", self.blackout)
                if changes.get("blackout"):  # an open menu would keep the wall lit
                    self.kiosk.menus.clear()
                self.kiosk.set(changes.get("volume", self.kiosk.volume), self.kiosk.dark)
            case BringBack(number):
                self.arrivals.bring_back(number)
            case ServiceState():
                self.services = order

    def change(self, programme: Programme) -> None:
        """Go on with an edited show. Its equipment stays as it is."""
        self.programme = self.kiosk.programme = programme
        self.kiosk.apply_volume()
        self._follow_programme()
        with self._changing_act(afresh=False):
            self.director.change(programme)

    def delete_stored(self, kind: str) -> None:
        """Delete the visitors' films, say. A scene that is using them starts again without."""
        runner = self.kiosk.runner
        in_use = runner.config.collection and runner.config.collection.kind.name == kind
        if runner.config.collection and in_use:
            runner.config.collection.delete(runner.session.world)
        for collection in stored_collections(self.programme).get(kind, ()):
            collection.delete()
        log.info(_("The staff deleted the visitors' {things}.").format(things=kind))
        if in_use:
            self._start()

    def close(self) -> None:
        self._sketches.close()
        self.picture.close()
        self._signs.logo.release()
        self.kiosk.close()

    @property
    def place(self) -> ResumePoint:
        return ResumePoint(
            act=self.director.act,
            volume=self.kiosk.volume,
            blackout=self.blackout,
            welcomed=self.arrivals.welcomed,
            last_called=self.arrivals.last_called,
        )

    @property
    def state(self) -> str:
        if not self.kiosk.locked:
            return "staff"
        if self.kiosk.dark:
            return "blackout" if self.blackout else "closed"
        return "attract" if self.director.attracting else "playing"

    def status(self) -> dict[str, Any]:
        kiosk = self.kiosk
        troubles = [it.status.message for it in self.equipment.trackers if it.status.message]
        return {
            "state": self.state,
            "scene": kiosk.runner.scene.name,
            "frame_rate": 0 if kiosk.dark else round(kiosk.frame_rate, 1),
            "camera": troubles[0] if troubles else "on" if kiosk.live_sources.camera_on else "off",
            **self.equipment.status(),
            "volume": kiosk.volume,
            "faults": self.faults(),
        }

    def faults(self) -> list[str]:
        """Return all that is wrong now. Each is being tried again."""
        kiosk = self.kiosk
        faults = [it.message for it in kiosk.live_sources.statuses if it.is_fault]
        listed = {act.scene.file for act in self.programme.acts}
        faults += [words for file, words in self._sketches.mistakes.items() if file in listed]
        faults += [_("There is no sound device.")] * (kiosk.volume > 0 and not kiosk.has_sound)
        return list(
            filter(
                None, [*faults, kiosk.save_fault, self._signs.logo.fault, *self.equipment.faults()]
            )
        )

    def _follow_programme(self) -> None:
        use_language(self.programme.settings.language)
        self._signs.logo.follow(self.programme.logo)
        for tracker in self.equipment.trackers:
            tracker.ask(beside=SHEETS if self.programme.desk.webcam else None)

    def _follow(self, cue: Cue | None) -> None:
        if cue in (Cue.NEXT, Cue.AGAIN):
            self.play(self.director.act + (cue is Cue.NEXT))
        elif cue:
            with self._changing_act():
                self.director.make_room() if cue is Cue.TANK else self.director.resume()

    @contextmanager
    def _changing_act(self, afresh: bool = True) -> Iterator[None]:
        """Open what the director plays after this block. The same aquarium just goes on."""
        before = self.director.playing
        yield
        after = self.director.playing
        same = (after.scene, after.changes) == (before.scene, before.changes)
        if not same or (afresh and (before.scene.seats or self._sketches.standing_in)):
            self.kiosk.save()  # the next act may go on with the same tank
            if self.kiosk.save_fault and before.scene.saves:
                self._saves.keep_in_memory(before, self.kiosk.runner.session.world)
            self._start()

    def _start(self) -> None:
        self._sketches.begin(self.director.playing, self._run_config)

    def _draw_over(self) -> None:
        self._signs.draw(self.kiosk, self.services.visitor_link, self.arrivals)
        if self.services.wants_picture:
            self.picture.take(self.kiosk.display.target)

    @property
    def _bots(self) -> int:
        return max(self.director.playing.scene.seats, 1) if self.director.attracting else 0

    def _run_config(self) -> RunConfig:
        act, drawings_come = self.director.playing, bool(self.arrivals.in_line)
        self._loading(self.director.act)
        log.info(_("Playing {scene}.").format(scene=act.scene.name))
        act.make_ready()
        return replace(self._saves.resume(act), bots=self._bots, quiet=drawings_come)

    def _open_or_close(self, dark: bool) -> None:
        kiosk = self.kiosk
        if dark != kiosk.dark:
            log.info(_("Going dark.") if dark else _("Opening."))
            kiosk.set(kiosk.volume, dark)
            if dark:
                kiosk.save()
        elif not kiosk.locked:  # the staff may turn the camera off while they work
            return
        for camera in kiosk.live_sources.cameras:
            if camera.on == dark:
                camera.switch()
