"""What the set-up screen remembers: which camera to use, and how each one is mounted."""

from contextlib import suppress
from typing import Literal

from pydantic import BaseModel, ConfigDict

from pondlight.core.errors import UserError
from pondlight.core.folders import data_folder
from pondlight.core.inputs import Point
from pondlight.core.saves import AutosaveStore, Format


class Mounting(BaseModel):
    model_config = ConfigDict(frozen=True)

    mirror: bool = True
    rotation: Literal[0, 90, 180, 270] = 0  # degrees clockwise, as seen on screen
    mode: Literal["people", "silhouettes"] = "people"

    def shown(self, point: Point) -> Point:
        """Return where a point of the camera's own picture is shown."""
        x, y = 1 - point[0] if self.mirror else point[0], point[1]
        for _ in range(self.rotation // 90):
            x, y = 1 - y, x
        return x, y

    def taken(self, point: Point) -> Point:
        """The reverse of `shown`."""
        x, y = point
        for _ in range(self.rotation // 90):
            x, y = y, 1 - x
        return 1 - x if self.mirror else x, y

    def instead_of(self, find: tuple[str, ...]) -> tuple[str, ...]:
        """Return what this camera looks for when a scene asks for `find`."""
        return ("silhouettes",) if self.mode == "silhouettes" else find


class CameraChoice(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str | None = None
    mountings: dict[str, Mounting] = {}  # by name, since numbers change as cameras come and go

    def mounting(self, name: str | None) -> Mounting:
        return self.mountings.get(name or "", Mounting())

    def without_modes(self) -> "CameraChoice":
        mountings = {
            name: Mounting(mirror=mounting.mirror, rotation=mounting.rotation)
            for name, mounting in self.mountings.items()
        }
        return CameraChoice(name=self.name, mountings=mountings)


FORMAT = Format("camera", 1, CameraChoice.model_validate)


class CameraMemory:
    def __init__(self) -> None:
        self._autosave = AutosaveStore(data_folder() / "camera", FORMAT)
        self.choice = CameraChoice()
        with suppress(OSError):
            self.choice = self._autosave.load() or self.choice
        self.problem = next(iter(self._autosave.problems), "")  # why it was not read, or not kept

    def keep(self, choice: CameraChoice) -> None:
        """Store only the mountings that were changed here: another window may have set others."""
        before, self.choice, self.problem = self.choice, choice, ""
        changed = {n: it for n, it in choice.mountings.items() if it != before.mountings.get(n)}
        try:
            mountings = choice.mountings | (self._autosave.load() or choice).mountings | changed
            self._autosave.store(CameraChoice(name=choice.name, mountings=mountings).model_dump())
        except UserError as error:
            self.problem = str(error)
