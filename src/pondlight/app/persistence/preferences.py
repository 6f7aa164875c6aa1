"""The user's choices that hold for every scene: sound, comfort, the camera and the microphone."""

from collections.abc import Callable

from pondlight.audio.balance import Balance
from pondlight.core.folders import data_folder
from pondlight.core.inputs import SettingValue
from pondlight.core.messages import LANGUAGES
from pondlight.core.saves import AutosaveStore, Format
from pondlight.core.settings import Settings, setting

AUTOMATIC = "auto"


class BalanceSettings(Settings):
    music: int = setting(100, "How loud the music is", 0, 100, "%")
    effects: int = setting(100, "How loud splashes, chimes and other effects are", 0, 100, "%")
    ambience: int = setting(100, "How loud the water's own sound is", 0, 100, "%")

    @property
    def balance(self) -> Balance:
        return Balance(self.music / 100, self.effects / 100, self.ambience / 100)


class ComfortSettings(Settings):
    text_size: int = setting(100, "How large small text is", 100, 130, "%")
    game_speed: int = setting(100, "How fast the games run", 40, 100, "%")
    reduced_motion: bool = setting(False, "Whether the view keeps still and nothing shakes")
    language: str = setting(AUTOMATIC, "The language of all text", choices=(AUTOMATIC, *LANGUAGES))


class Choices(BalanceSettings, ComfortSettings):
    volume: int = setting(80, "How loud sounds are", 0, 100, "%")
    mute: bool = setting(False, "Whether all sound is off")
    camera: str = setting("ask", "Whether to use the camera", choices=("ask", "on", "off"))
    microphone: str = setting("ask", "Whether to use the microphone", choices=("ask", "on", "off"))


class Preferences:
    def __init__(self, on_change: Callable[[], None] = lambda: None) -> None:
        self._autosave = AutosaveStore(
            data_folder() / "preferences", Format("preferences", 3, Choices().changed, (dict, dict))
        )
        self.now = self._stored = self._autosave.load() or Choices()
        self.problems, self._on_change = self._autosave.problems, on_change

    def change(self, name: str, value: SettingValue) -> None:
        self.now = self.now.changed({name: value})
        self._on_change()

    def answer(self, device: str, on: bool) -> None:
        """Store the answer even if it is unchanged here, as another window may have changed it."""
        self.change(device, "on" if on else "off")
        self._stored = self._stored.changed({device: "ask"})
        self.store()

    def store(self) -> None:
        """Store only what was changed here, since another window may have changed the rest."""
        if changes := {name: it for name, it in self.now if it != getattr(self._stored, name)}:
            self._autosave.store((self._autosave.load() or self.now).changed(changes).model_dump())
            self._stored = self.now
