"""The menu behind the staff key."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pondlight.app.persistence.collections import CollectionStore
from pondlight.app.screens.camera_setup import CameraSetup
from pondlight.app.screens.menu_screens import MenuScreen, NoteScreen, SettingsScreen
from pondlight.core.errors import UserError
from pondlight.core.inputs import Corners
from pondlight.core.messages import N_, _
from pondlight.core.scene import CollectionSpec
from pondlight.exhibit.calibration_screens import (
    CameraCalibration,
    OscCalibration,
    ProjectorCalibration,
)
from pondlight.exhibit.exhibit import Exhibit
from pondlight.exhibit.visitor_data import stored_collections
from pondlight.inputs.camera import Camera
from pondlight.inputs.osc.decoder import SENSORS
from pondlight.inputs.vision.sources import LiveTracking
from pondlight.ui.menu import Choice

CORNER_LABELS = {  # by the field of the Calibration
    "camera": (N_("Line up the camera"), N_("Forget the camera's corners")),
    "depth_camera": (N_("Line up the depth camera"), N_("Forget the depth camera's corners")),
    "kinect": (N_("Line up the Kinect"), N_("Forget the Kinect's corners")),
    "touch": (N_("Line up the touches"), N_("Forget the touches' corners")),
    "face": (N_("Line up FaceOSC"), N_("Forget FaceOSC's corners")),
}


def open_staff_menu(exhibit: Exhibit) -> None:
    kiosk, menus = exhibit.kiosk, exhibit.kiosk.menus
    kinects = exhibit.kinects
    webcams = [it for it in kiosk.live_sources.cameras if it not in kinects]
    cameras: dict[str, Sequence[Camera | LiveTracking]] = {
        "camera": [it for it in exhibit.trackers if it not in kinects],
        "depth_camera": kinects,
    }

    def keep(which: str, corners: Corners | None) -> None:
        exhibit.keep_calibration(**{which: corners})
        menus.back()

    def settings() -> None:
        runner, done = kiosk.runner, [Choice(_("Done"), menus.back)]
        menus.push(
            SettingsScreen(_("Until the next scene"), lambda: runner.settings, runner.change, done)
        )

    def projector() -> None:
        menus.push(ProjectorCalibration(exhibit.projector, partial(keep, "projector")))

    def line_up(sensor: str) -> None:
        corners, kept = getattr(exhibit.calibration, sensor), partial(keep, sensor)
        if sensor in SENSORS:
            menus.push(OscCalibration(exhibit.listeners, sensor, corners, kept))
        else:
            menus.push(CameraCalibration(cameras[sensor][0], corners, kept))

    def corner_choices() -> Iterator[tuple[str, Callable[[], None]]]:
        for sensor, (lining_up, forgetting) in CORNER_LABELS.items():
            if cameras.get(sensor, exhibit.listeners):
                yield _(lining_up), partial(line_up, sensor)
            if getattr(exhibit.calibration, sensor):
                yield _(forgetting), partial(keep, sensor, None)

    def set_up(camera: Camera) -> None:
        menus.push(CameraSetup(camera, menus.back))

    def show_faults() -> None:
        note = "\n".join(exhibit.faults()) or _("All is well again.")
        menus.push(NoteScreen(_("Faults"), note, [Choice(_("Back"), menus.back)]))

    def delete(kind: CollectionSpec) -> None:
        try:
            exhibit.delete_stored(kind.name)
            outcome = _("Deleted"), kind.message("staff_deleted")
        except UserError as error:
            outcome = _("Not deleted"), str(error)
        menus.clear()
        open_staff_menu(exhibit)
        menus.push(NoteScreen(*outcome, [Choice(_("Back"), menus.back)]))

    def confirm_delete(collections: list[CollectionStore]) -> None:
        kind, count = collections[0].kind, sum(len(it.files()) for it in collections)
        title = kind.message("staff_confirm", count)
        yes = Choice(_("Yes, delete for good"), partial(delete, kind), by_hand=False)
        menus.push(NoteScreen(title, _(kind.about), [Choice(_("No, go back"), menus.back), yes]))

    kiosk.save()  # so that a film made just now is counted
    offered = {
        _("Back to the show"): menus.back,
        _("See the faults"): show_faults if exhibit.faults() else None,
        _("Next scene"): lambda: exhibit.play(exhibit.director.act + 1),
        _("Settings"): settings,
        _("Line up the projector"): projector,
        _("Set up the camera"): partial(set_up, webcams[0]) if webcams else None,
        _("Set up the depth camera"): partial(set_up, kinects[0]) if kinects else None,
        **dict(corner_choices()),
        **{
            collections[0].kind.message("staff_offer"): partial(confirm_delete, collections)
            for collections in stored_collections(exhibit.programme).values()
        },
        _("End the show"): kiosk.quit,
    }
    choices = [Choice(label, act, by_hand=False) for label, act in offered.items() if act]
    menus.push(MenuScreen(_("Staff"), choices))
