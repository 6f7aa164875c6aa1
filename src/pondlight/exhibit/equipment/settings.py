"""The part of a show's file that names its equipment."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pondlight.app.video_out.address import VideoAddress, video_address
from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.core.parts import Part, grid
from pondlight.core.settings import Settings, setting
from pondlight.exhibit.tables import check_types
from pondlight.inputs.osc.address import LOOPBACK, host_and_port
from pondlight.inputs.osc.source import check_address
from pondlight.inputs.source import camera_or_file, osc_address, source_kind

MOST_PROJECTORS, MOST_CAMERAS = 16, 8
THIS_MACHINE = ("", "localhost", LOOPBACK)


class DisplaySettings(Settings):
    """One projector's."""

    display: str = setting("1", "A display's number, or part of its name", any_name=True)
    rotation: int = setting(0, "How far the picture is turned clockwise", 0, 270, "degrees")
    flip: bool = setting(False, "Whether the picture is mirrored, for back projection")


class CameraSettings(Settings):
    camera_overlap: float = setting(25.0, "How much of a camera's part the next shares", 0, 50, "%")


KEYS = (
    "inputs",
    "cameras",
    "video_out",
    "osc_out",
    *DisplaySettings.declarations(),
    *CameraSettings.declarations(),
)


@dataclass(frozen=True)
class EquipmentSettings:
    """When an edit makes these differ, the equipment is closed and opened again."""

    inputs: tuple[str, ...]
    projectors: tuple[DisplaySettings, ...]  # in reading order
    columns: int  # of projectors
    cameras: tuple[tuple[str, Part], ...]  # those that each cover a part of the stage
    video_out: VideoAddress | None
    osc_out: str | None
    folder: Path  # of the show's file, beside which any videos lie


def read_equipment(table: Mapping[str, Any], folder: Path) -> EquipmentSettings:
    """`table` holds those of `KEYS` that the file gives."""
    projectors, columns = _projectors(table)
    cameras = _cameras(table, folder)
    inputs = table.get("inputs", [] if cameras else ["camera"])
    inputs = inputs if isinstance(inputs, list) else [inputs]
    if not all(isinstance(name, str) for name in inputs):
        raise UserError(_('"inputs" takes text in quotes.'))
    for name in inputs:
        _check_input(name, folder)
        if cameras and name.lower() in ("camera", *(it.lower() for it, _part in cameras)):
            words = _('"cameras" already names the cameras. Take "{name}" out of "inputs".')
            raise UserError(words.format(name=name))
    video_out, osc_out = _video_out(table.get("video_out")), _osc_out(table.get("osc_out"), inputs)
    return EquipmentSettings(
        tuple(inputs), projectors, columns, cameras, video_out, osc_out, folder
    )


def _check_input(name: str, folder: Path) -> None:
    """Refuse what can never work. A port, file or camera that is only missing is waited for."""
    if (kind := source_kind(name)) == "osc":
        check_address(osc_address(name))
    elif kind != "mouse":
        camera_or_file(name, folder)


def _laid_out(key: str, value: object, most: int) -> tuple[list[Any], int]:
    """Read one value, a row or a list of rows. Return the values in order, and a row's length."""
    row = value if isinstance(value, list) else [value]
    rows: list[Any] = row if any(isinstance(it, list) for it in row) else [row]
    if not all(isinstance(it, list) and len(it) == len(rows[0]) for it in rows):
        raise UserError(
            _('Every row of "{key}" must be a list of the same length.').format(key=key)
        )
    values = [it for row in rows for it in row]
    if not 1 <= len(values) <= most:
        words = _('"{key}" takes 1 to {most} entries, and has {count}.')
        raise UserError(words.format(key=key, most=most, count=len(values)))
    return values, len(rows[0])


def _projectors(table: Mapping[str, Any]) -> tuple[tuple[DisplaySettings, ...], int]:
    displays, columns = _laid_out("display", table.get("display", "1"), MOST_PROJECTORS)
    changes = [{"display": it} for it in displays]
    for key in table.keys() & {"rotation", "flip"}:
        values, across = _laid_out(key, table[key], MOST_PROJECTORS)
        if not isinstance(table[key], list):
            values *= len(displays)
        elif (len(values), across) != (len(displays), columns):
            words = _('"{key}" must be one value for all, or a list laid out like "display".')
            raise UserError(words.format(key=key))
        for change, value in zip(changes, values, strict=True):
            change[key] = value
    for change in changes:
        check_types(change, DisplaySettings)
    projectors = tuple(DisplaySettings().changed(it) for it in changes)
    for projector in projectors:
        if re.fullmatch(r"\d+([ ,]+\d+)+", projector.display):
            raise UserError(_("Write several displays in brackets, as in display = [1, 2]."))
        if projector.rotation % 90:
            words = _('"rotation" must be 0, 90, 180 or 270, not {rotation}.')
            raise UserError(words.format(rotation=projector.rotation))
    return projectors, columns


def _cameras(table: Mapping[str, Any], folder: Path) -> tuple[tuple[str, Part], ...]:
    given = {key: table[key] for key in table.keys() & CameraSettings.declarations()}
    check_types(given, CameraSettings)
    overlap = CameraSettings().changed(given).camera_overlap / 100
    if 0 < overlap < 0.01:
        raise UserError(_('"camera_overlap" is in per cent, so a quarter is 25.'))
    if "cameras" not in table:
        return ()
    names, columns = _laid_out("cameras", table["cameras"], MOST_CAMERAS)
    opened: list[Path | str] = []
    for name in names:
        is_sensor = isinstance(name, str) and source_kind(name) not in ("osc", "mouse")
        if not (is_sensor and (source := camera_or_file(name, folder))):
            words = _('Each of "cameras" is "camera:NAME", "kinect" or a video, and not {name}.')
            raise UserError(words.format(name=f'"{name}"' if isinstance(name, str) else name))
        if source in opened and not isinstance(source, Path):
            raise UserError(_('"cameras" names "{name}" twice.').format(name=name))
        opened.append(source)
    return tuple(zip(names, grid(columns, len(names) // columns, (overlap, overlap)), strict=True))


def _video_out(value: object) -> VideoAddress | None:
    if value is not None and not isinstance(value, str):
        raise UserError(
            _('"video_out" takes an address in quotes, such as "udp://127.0.0.1:5000".')
        )
    return None if value is None else video_address(value)


def _osc_out(value: object, inputs: list[str]) -> str | None:
    if value is None:
        return None
    if type(value) not in (int, str):
        raise UserError(_('"osc_out" takes a port, or "HOST:PORT" in quotes.'))
    host, port = host_and_port(str(value))
    heard = (check_address(osc_address(it))[0] for it in inputs if source_kind(it) == "osc")
    if host.lower() in THIS_MACHINE and port in (host_and_port(it)[1] for it in heard):
        words = _('"osc_out" would send to the show itself, which listens on port {port}.')
        raise UserError(words.format(port=port))
    return str(value)
