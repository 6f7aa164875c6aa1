"""The menu behind the staff key."""

from functools import partial

from pondlight.app.persistence.collections import CollectionStore
from pondlight.app.screens.camera_setup import CameraSetup
from pondlight.app.screens.menu_screens import MenuScreen, NoteScreen, SettingsScreen
from pondlight.core.errors import UserError
from pondlight.core.inputs import Corners
from pondlight.exhibit.calibration_screens import (
    CameraCalibration,
    KinectCalibration,
    ProjectorCalibration,
)
from pondlight.exhibit.exhibit import Exhibit
from pondlight.exhibit.visitor_data import stored_collections
from pondlight.ui.menu import Choice


def open_staff_menu(exhibit: Exhibit) -> None:
    kiosk, menus = exhibit.kiosk, exhibit.kiosk.menus

    def keep(which: str, corners: Corners | None) -> None:
        exhibit.keep_calibration(**{which: corners})
        menus.back()

    def settings() -> None:
        runner, done = kiosk.runner, [Choice("Done", menus.back)]
        menus.push(
            SettingsScreen("Until the next scene", lambda: runner.settings, runner.change, done)
        )

    def projector() -> None:
        menus.push(ProjectorCalibration(exhibit.projector, partial(keep, "projector")))

    def camera() -> None:
        corners = exhibit.calibration.camera
        menus.push(CameraCalibration(exhibit.trackers[0], corners, partial(keep, "camera")))

    def kinect() -> None:
        corners = exhibit.calibration.kinect
        menus.push(KinectCalibration(exhibit.listeners, corners, partial(keep, "kinect")))

    def set_up() -> None:
        menus.push(CameraSetup(kiosk.live_sources.cameras[0], menus.back))

    def show_faults() -> None:
        note = "\n".join(exhibit.faults()) or "All is well again."
        menus.push(NoteScreen("Faults", note, [Choice("Back", menus.back)]))

    def delete(kind: str) -> None:
        try:
            exhibit.delete_stored(kind)
            outcome = "Deleted", f"The visitors' {kind} are gone."
        except UserError as error:
            outcome = "Not deleted", str(error)
        menus.clear()
        open_staff_menu(exhibit)
        menus.push(NoteScreen(*outcome, [Choice("Back", menus.back)]))

    def confirm_delete(kind: str, collections: list[CollectionStore]) -> None:
        count, about = (
            sum(len(collection.files()) for collection in collections),
            collections[0].kind,
        )
        title = f"Delete {count} {about.format.name if count == 1 else kind}?"
        yes = Choice("Yes, delete for good", partial(delete, kind), by_hand=False)
        menus.push(NoteScreen(title, about.about, [Choice("No, go back", menus.back), yes]))

    kiosk.save()  # so that a film made just now is counted
    offered = {
        "Back to the show": menus.back,
        "See the faults": show_faults if exhibit.faults() else None,
        "Next scene": lambda: exhibit.play(exhibit.director.act + 1),
        "Settings": settings,
        "Line up the projector": projector,
        "Set up the camera": set_up if kiosk.live_sources.cameras else None,
        "Line up the camera": camera if exhibit.trackers else None,
        "Forget the camera's corners": (
            partial(keep, "camera", None) if exhibit.calibration.camera else None
        ),
        "Line up the Kinect": kinect if exhibit.listeners else None,
        "Forget the Kinect's corners": (
            partial(keep, "kinect", None) if exhibit.calibration.kinect else None
        ),
        **{
            f"Delete visitors' {kind}": partial(confirm_delete, kind, collections)
            for kind, collections in stored_collections(exhibit.programme).items()
        },
        "End the show": kiosk.quit,
    }
    choices = [Choice(label, act, by_hand=False) for label, act in offered.items() if act]
    menus.push(MenuScreen("Staff", choices))
