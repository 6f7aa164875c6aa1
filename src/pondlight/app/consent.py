"""Whether the user wants the camera on."""

from pondlight.app.keeping import Preferences
from pondlight.app.senses import Senses


class CameraConsent:
    def __init__(self, senses: Senses, preferences: Preferences) -> None:
        self._senses, self._preferences = senses, preferences
        self._was_on, self._lent = senses.camera_on, False

    def remember(self) -> None:
        """Keep the user's answer, whichever screen or key they gave it on."""
        if self._was_on != self._senses.camera_on:
            self._was_on, self._lent = self._senses.camera_on, False
            self._preferences.change("camera", "on" if self._was_on else "off")
            self._preferences.store()

    def lend(self, wanted: bool) -> None:
        """Until the user has answered, choosing a camera scene turns it on for that scene."""
        lend = wanted and self._preferences.now.camera == "ask" and not self._senses.camera_on
        if lend or (self._lent and not wanted):
            self._senses.switch_cameras()
            self._was_on, self._lent = self._senses.camera_on, lend
