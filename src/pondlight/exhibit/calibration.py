"""The corners of the projector, the camera and a Kinect, as they are kept."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationInfo, field_validator

from pondlight.core.corners import WHOLE, check_corners
from pondlight.core.inputs import Corners
from pondlight.core.saves import AutosaveStore, Format


class Calibration(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    projector: Corners = WHOLE  # on the display, as it is before any turn or flip
    camera: Corners | None = None  # in the camera's own picture, as it is before any mounting
    kinect: Corners | None = None

    @field_validator("projector", "camera", "kinect")
    @classmethod
    def _possible(cls, corners: Corners | None, about: ValidationInfo) -> Corners | None:
        return corners and check_corners(corners, may_mirror=about.field_name != "projector")


FORMAT = Format("calibration", 1, Calibration.model_validate)


def autosave(folder: Path) -> AutosaveStore[Calibration]:
    return AutosaveStore(folder, FORMAT)
