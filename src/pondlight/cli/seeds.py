"""Chooses a run's seed. A sketch needs it before its first line runs."""

from collections.abc import Iterable, Sequence

from pondlight.cli.options import RECORDING_ENDINGS
from pondlight.core.errors import UserError
from pondlight.core.files import typed_path
from pondlight.core.messages import _
from pondlight.inputs.recording.reader import Recording


def recordings_among(inputs: Iterable[str]) -> dict[str, Recording]:
    names = (name for name in inputs if name.lower().endswith(RECORDING_ENDINGS))
    return {name: Recording(typed_path(name)) for name in names}


def choose_seed(asked: int | None, recordings: Sequence[Recording], scene: str, usual: int) -> int:
    """The command line wins, and then the last recording of this scene."""
    if asked is not None and asked < 0:
        raise UserError(
            _("--seed must be a whole number from 0 up, not {seed}.").format(seed=asked)
        )
    recorded = [it.header.seed for it in reversed(recordings) if it.header.scene in (None, scene)]
    return next(it for it in (asked, *recorded, usual) if it is not None)
