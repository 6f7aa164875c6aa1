"""The menu behind the staff key."""

from functools import partial
from typing import TYPE_CHECKING

from pondlight.app.camera_setup import CameraSetup
from pondlight.app.keeping import Album
from pondlight.app.screens import NoteScreen, Screen, SettingsScreen
from pondlight.core.errors import UserError
from pondlight.core.inputs import Corners
from pondlight.exhibit.lining_up import CameraLiningUp, KinectLiningUp, ProjectorLiningUp
from pondlight.exhibit.visitor_data import stored_albums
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

    def confirm_delete(kind: str, albums: list[Album]) -> None:
        count, about = sum(len(album.files()) for album in albums), albums[0].kind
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
        "Set up the camera": set_up if kiosk.senses.cameras else None,
        "Line up the camera": camera if exhibit.trackers else None,
        "Forget the camera's corners": (
            partial(keep, "camera", None) if exhibit.calibration.camera else None
        ),
        "Line up the Kinect": kinect if exhibit.listeners else None,
        "Forget the Kinect's corners": (
            partial(keep, "kinect", None) if exhibit.calibration.kinect else None
        ),
        **{
            f"Delete visitors' {kind}": partial(confirm_delete, kind, albums)
            for kind, albums in stored_albums(exhibit.programme).items()
        },
        "End the show": kiosk.quit,
    }
    choices = [Choice(label, act, by_hand=False) for label, act in offered.items() if act]
    menus.push(Screen("Staff", choices))
