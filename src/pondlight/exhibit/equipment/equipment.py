"""A show's open window, sensors and outputs, with how they are lined up."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import pygame

from pondlight.app.video_out.capture import VideoOut
from pondlight.core.corners import WHOLE
from pondlight.core.errors import UserError
from pondlight.core.events import Event
from pondlight.core.inputs import Inputs
from pondlight.core.messages import _
from pondlight.core.settings import Settings
from pondlight.exhibit.equipment import calibration, placement
from pondlight.exhibit.equipment.osc_out import ShowOscOutput
from pondlight.exhibit.equipment.projector import Projector
from pondlight.exhibit.equipment.settings import EquipmentSettings
from pondlight.gfx import context
from pondlight.inputs.camera import Camera
from pondlight.inputs.camera_group.source import CameraGroup, Member
from pondlight.inputs.osc.decoder import SENSORS
from pondlight.inputs.osc.source import OscInput
from pondlight.inputs.source import Source, camera_or_file, osc_address, source_kind
from pondlight.inputs.vision.sources import LiveTracking

log = logging.getLogger(__name__)


class Equipment:
    def __init__(
        self,
        settings: EquipmentSettings,
        folder: Path,
        window: pygame.Window,
        sources: Sequence[Source],
    ) -> None:
        """`folder` is where the corners are kept."""
        self.settings, self.sources = settings, sources
        self.projector = Projector(window, settings.projectors, settings.columns)
        self.whole_stage = [it for it in sources if isinstance(it, Camera | LiveTracking)]
        self.members = [one for it in sources if isinstance(it, CameraGroup) for one in it.members]
        self.trackers = [*self.whole_stage, *(it.source for it in self.members)]
        for tracker in self.trackers:
            tracker.ask(unattended=True)
        self.kinects = [it for it in sources if isinstance(it, Camera) and it.is_kinect]
        self.listeners = [it for it in sources if isinstance(it, OscInput)]
        displays = [it.display for it in settings.projectors]
        self._placement = placement.Placement(window, displays, settings.columns)
        self._follow_displays()
        self._visibility = placement.Visibility(window)
        self._autosave, self._corners_fault = calibration.autosave(folder), ""
        self._calibrate(self._autosave.load() or calibration.Calibration())
        for problem in self._autosave.problems:
            log.warning(problem)
        self._osc_out = ShowOscOutput(settings.osc_out) if settings.osc_out else None
        self.projector.video = VideoOut(settings.video_out) if settings.video_out else None

    def look_again(self) -> None:
        """Follow the displays, and store corners that are waiting. Call it every few seconds."""
        self._follow_displays()
        if self._corners_fault:
            self._store_calibration()
        if self._osc_out:
            self._osc_out.look_again()

    def is_visible(self, now: float) -> bool:
        return self._visibility.check(now)

    def announce(self, scene: str, entry: int, state: str) -> None:
        """Hear what is on, each frame. `entry` counts from 1, and `state` is as in the status."""
        self.projector.staff = state == "staff"
        if self._osc_out:
            self._osc_out.announce(scene, entry, state)

    def announce_the_end(self) -> None:
        if self._osc_out:
            self._osc_out.announce_the_end()

    def hear(self, inputs: Inputs, events: Sequence[Event]) -> None:
        """Hear each step of the scene."""
        if self._osc_out:
            self._osc_out.send(inputs, events)

    def keep_calibration(self, new: calibration.Calibration) -> None:
        self._calibrate(new)
        self._store_calibration()

    def status(self) -> dict[str, Any]:
        return {
            "render_scale": self.projector.render_scale.scale,
            "display": ", ".join(it.name for it in self._placement.screens) or None,
            "display_missing": bool(self._placement.missing),
        }

    def faults(self) -> list[str]:
        missing = _('Display "{display}" is not connected.')
        refused = _("The desktop does not let the window cover all the displays.")
        faults = [missing.format(display=it) for it in self._placement.missing]
        faults += [refused * self._placement.refused, self._corners_fault]
        known = {it.input for it in self.calibration.cameras}
        faults += [
            _("{camera} covers another part now. Line it up again.").format(camera=name)
            for name, part, _source in self.members
            if name in known and not self.calibration.part_corners(name, part)
        ]
        faults += [it.fault for it in (self.projector.video, self._osc_out) if it]
        return list(filter(None, faults))

    def close(self) -> None:
        if self._osc_out:
            self._osc_out.close()
        self.projector.close()

    def _follow_displays(self) -> None:
        self._placement.follow(placement.connected())
        self.projector.outputs = self._placement.outputs

    def _store_calibration(self) -> None:
        try:
            self._autosave.store(self.calibration.model_dump())
            self._corners_fault = ""
        except UserError as error:
            self._corners_fault = str(error)

    def _calibrate(self, new: calibration.Calibration) -> None:
        self.calibration, projector = new, self.projector
        projector.setup = new.wall(projector.setup.columns, projector.setup.rows)
        moved = any(it.corners != WHOLE for it in projector.setup.projectors)
        projector.lined_up = moved or 0 in projector.setup.overlap  # screens that only touch
        for tracker in self.whole_stage:
            tracker.ask(corners=new.depth_camera if tracker in self.kinects else new.camera)
        for member in self.members:
            member.source.ask(corners=new.part_corners(member.name, member.part))
        for listener in self.listeners:
            listener.set_corners({sensor: getattr(new, sensor) for sensor in SENSORS})


@contextmanager
def open_equipment(settings: EquipmentSettings, folder: Path) -> Iterator[Equipment]:
    os.environ["SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS"] = "0"
    with ExitStack() as stack:
        sources = stack.enter_context(open_sources(settings))
        window = stack.enter_context(context.window("Pondlight", None))
        pygame.display.set_allow_screensaver(False)
        yield stack.enter_context(closing(Equipment(settings, folder, window, sources)))


@contextmanager
def open_sources(settings: EquipmentSettings) -> Iterator[list[Source]]:
    """Yield sources that keep trying, however they fail."""
    with ExitStack() as stack:

        def camera(name: str) -> Camera | LiveTracking:
            source = camera_or_file(name, settings.folder)
            if isinstance(source, Path):
                return stack.enter_context(closing(LiveTracking(source, (), waits_for_file=True)))
            return stack.enter_context(closing(Camera(source, (), on=False)))

        def port(name: str) -> OscInput:
            address = osc_address(name)
            return stack.enter_context(closing(OscInput(address, Settings(), waits_out=UserError)))

        sources: list[Source] = [
            port(name) if source_kind(name) == "osc" else camera(name)
            for name in settings.inputs
            if source_kind(name) != "mouse"
        ]
        if members := [Member(name, part, camera(name)) for name, part in settings.cameras]:
            sources.append(CameraGroup(members))
        yield sources
