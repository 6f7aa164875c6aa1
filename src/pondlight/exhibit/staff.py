"""The menu behind the staff key."""

from functools import partial
from typing import TYPE_CHECKING

from pondlight.app.camera_setup import CameraSetup
from pondlight.app.screens import Screen, SettingsScreen
from pondlight.core.inputs import Corners
from pondlight.exhibit.lining_up import CameraLiningUp, KinectLiningUp, ProjectorLiningUp
from pondlight.ui.menu import Choice

if TYPE_CHECKING:
    from pondlight.exhibit.exhibit import Exhibit


def open_staff_menu(exhibit: "Exhibit") -> None:
    kiosk, menus = exhibit.kiosk, exhibit.kiosk.menus

    def keep(which: str, corners: Corners | None) -> None:
        exhibit.keep_calibration(**{which: corners})
        menus.back()

    def settings() -> None:
        show, done = kiosk.show, [Choice("Done", menus.back)]
        menus.push(SettingsScreen("Until the next scene", lambda: show.settings, show.change, done))

    def projector() -> None:
        menus.push(ProjectorLiningUp(exhibit.projector, partial(keep, "projector")))

    def camera() -> None:
        corners = exhibit.calibration.camera
        menus.push(CameraLiningUp(exhibit.trackers[0], corners, partial(keep, "camera")))

    def kinect() -> None:
        corners = exhibit.calibration.kinect
        menus.push(KinectLiningUp(exhibit.listeners, corners, partial(keep, "kinect")))

    def set_up() -> None:
        menus.push(CameraSetup(kiosk.senses.cameras[0], menus.back))

    offered = {
        "Back to the show": menus.back,
        "Next scene": lambda: exhibit.play(exhibit.director.act + 1),
        "Settings": settings,
        "Line up the projector": projector,
        "Set up the camera": set_up if kiosk.senses.cameras else None,
        "Line up the camera": camera if exhibit.trackers else None,
        "Forget the camera's corners": (
            partial(keep, "camera", None) if exhibit.calibration.camera else None
        ),
        "Line up the Kinect": kinect if exhibit.listeners else None,
        "Forget the Kinect's corners": (
            partial(keep, "kinect", None) if exhibit.calibration.kinect else None
        ),
        "End the show": kiosk.quit,
    }
    choices = [Choice(label, act, by_hand=False) for label, act in offered.items() if act]
    menus.push(Screen("Staff", choices))
