"""The child process that tracks, with its crashes put into the user's words."""

from typing import Any

from pondlight.core.child_process import ChildCrashed, ChildProcess
from pondlight.core.errors import UserError
from pondlight.core.messages import _


class TrackingProcess(ChildProcess):
    def receive(self) -> Any:
        try:
            return super().receive()
        except ChildCrashed as crash:
            if crash.cause:
                words = _('Tracking failed ({cause}). Run "pondlight doctor".')
                raise UserError(words.format(cause=crash.cause)) from None
            words = _('Tracking stopped unexpectedly. If it happens again, run "pondlight doctor".')
            raise UserError(words) from None
