"""The arguments that several commands share, and their checks."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from pondlight.core.errors import UserError
from pondlight.core.files import reading, typed_path
from pondlight.core.messages import _

if TYPE_CHECKING:
    from pondlight.core.settings import Settings

MIN_SIDE, MAX_SIDE = 16, 8192
MAX_SECONDS = 24 * 3600
DEFAULT_SECONDS = 10.0
RECORDING_ENDINGS = (".jsonl", ".ndjson", ".json")
# not translated: how a file of events begins
EVENTS_START = rb'{"t": [^,]+, "event": '


SceneName = Annotated[
    str, Argument(metavar="SCENE", help="A scene's name, or a .py file that makes one.")
]
SourceNames = Annotated[
    list[str] | None,
    Option(
        "--input",
        metavar="SOURCE",
        help="camera, camera:NAME, kinect, kinect:overhead, a video, a picture, "
        "microphone, a sound file, phones, a .jsonl recording, osc:[HOST:]PORT, bot or mouse. "
        "May be repeated.",
    ),
]
Changes = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change a setting. May be repeated."),
]
SettingsFile = Annotated[
    Path | None,
    Option("--config", parser=typed_path, metavar="F.toml", help="Read settings from a file."),
]
Seed = Annotated[int | None, Option(metavar="N", help="The same seed repeats a run.")]
Record = Annotated[
    Path | None, Option(parser=typed_path, metavar="F.jsonl", help="Keep all input, to replay it.")
]
Load = Annotated[Path | None, Option(parser=typed_path, metavar="F", help="Go on from a save.")]
Save = Annotated[Path | None, Option(parser=typed_path, metavar="F", help="Save at the end.")]
Find = Annotated[
    str | None,
    Option(metavar="WHAT", help="What to track, from hands,faces,bodies,silhouettes."),
]
OscOut = Annotated[
    str | None, Option(metavar="[HOST:]PORT", help="Send people and events on, as OSC.")
]
VideoOut = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Send the scene to udp://HOST:PORT, rtsp://... or ndi:NAME."),
]
Seconds = Annotated[
    float | None,
    Option(metavar="S", help="How long to run. The default is the input's length, or else 10."),
]
Size = Annotated[str | None, Option(metavar="WxH", help="The size in pixels, such as 1280x720.")]


@dataclass(frozen=True)
class Request:
    """The options that play, render and simulate share."""

    scene: SceneName
    inputs: SourceNames = None
    changes: Changes = None
    settings_file: SettingsFile = None
    seed: Seed = None
    record: Record = None
    load: Load = None
    save: Save = None
    find: Find = None
    osc_out: OscOut = None

    def check_outputs(self, *more: Path | None) -> None:
        scene_file = self.scene if self.scene.lower().endswith(".py") else None
        read = [*(self.inputs or ()), self.settings_file, scene_file]
        check_outputs([*more, self.record, self.save], read)
        check_outputs([*more, self.record], [self.load])  # only --save may replace what was loaded
        if self.record:
            check_recording_output(self.record)

    def applied_to(self, settings: "Settings") -> "Settings":
        if self.settings_file:
            settings = settings.changed_by_file(self.settings_file)
        for change in self.changes or ():
            name, equals, value = change.partition("=")
            if not equals:
                words = _('--set needs a name and a value, as in fish=500, not "{change}".')
                raise UserError(words.format(change=change))
            settings = settings.changed({name: value.strip().strip("\"'")})
        return settings


def with_request(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of `Request`. It receives them as its first argument."""
    shared, (_, *own) = signature(Request).parameters, signature(command).parameters.values()
    options = [it.replace(kind=Parameter.KEYWORD_ONLY) for it in (*shared.values(), *own)]

    @wraps(command)
    def unpacked(**given: Any) -> None:
        command(Request(**{name: given.pop(name) for name in shared}), **given)

    vars(unpacked)["__signature__"] = Signature(options)
    unpacked.__annotations__ = {it.name: it.annotation for it in options}
    return unpacked


def parse_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[x*\u00d7]\s*(\d{1,9})\s*", text, re.IGNORECASE)
    if not found:
        raise UserError(
            _('--size must be a width and a height, such as 1280x720, not "{text}".').format(
                text=text
            )
        )
    width, height = int(found[1]), int(found[2])
    if min(width, height) < MIN_SIDE or max(width, height) > MAX_SIDE:
        raise UserError(
            _("Each side of --size must be {least} to {most} pixels, not {text}.").format(
                least=MIN_SIDE, most=MAX_SIDE, text=text
            )
        )
    return width, height


def check_seconds(seconds: float | None) -> None:
    if seconds is not None and not 0 <= seconds <= MAX_SECONDS:
        raise UserError(
            _("--seconds must be 0 to {most} (a day), not {seconds:g}.").format(
                most=MAX_SECONDS, seconds=seconds
            )
        )


def check_outputs(outputs: Sequence[Path | None], inputs: Sequence[str | Path | None]) -> None:
    """Refuse to write over a file that this command reads, or to write one file twice."""
    taken = [typed_path(name) for name in inputs if name]
    for output in filter(None, outputs):
        for other in taken:
            if _same_file(output, other):
                raise UserError(
                    _("{output} is named twice and would be lost. Choose another name.").format(
                        output=output
                    )
                )
        taken.append(output)


def check_new(file: Path) -> None:
    if os.path.lexists(file):
        raise UserError(
            _("{file} already exists, and was left as it is. Choose another name.").format(
                file=file
            )
        )


def check_replaceable(file: Path, start: bytes) -> None:
    """An output replaces only an empty file, or one that begins as its own kind does."""
    if os.path.isfile(file):  # noqa: PTH113 (it never raises)
        with reading(file), file.open("rb") as content:
            if (first := content.read(100)) and not re.match(start, first):
                check_new(file)


def check_recording_output(name: Path) -> None:
    if not name.name.lower().endswith(RECORDING_ENDINGS):
        raise UserError(
            _("A recording's name must end in .jsonl, and {name} does not.").format(name=name)
        )
    from pondlight.inputs.recording.lines import FORMAT

    check_replaceable(name, f'{{"format": "{FORMAT}"'.encode())


def _same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:  # one of them does not exist yet
        return os.path.realpath(first) == os.path.realpath(second)


def length(asked: float | None, of_input: float | None) -> float:
    """Return how many seconds a run with no window lasts."""
    return next(seconds for seconds in (asked, of_input, DEFAULT_SECONDS) if seconds is not None)
