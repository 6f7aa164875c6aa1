"""What shows over an exhibit's scene. Notices are for the staff, so they go to the log."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from pondlight.app.screens.hud import Hud
from pondlight.core.drawings.news import News
from pondlight.inputs.source import Status
from pondlight.ui.prompts import Prompt

log = logging.getLogger(__name__)


class VisitorHud(Hud):
    def say(self, notice: str) -> None:
        """A log outlasts a drawing's removal, so it never gets a child's name."""
        log.warning(notice.nameless if isinstance(notice, News) else notice)

    def update(self, elapsed: float, offered: Sequence[Prompt], statuses: Sequence[Status]) -> None:
        """Show the mark that says the camera is on, but none of the input sources' messages."""
        super().update(elapsed, offered, [replace(it, message="", failed=False) for it in statuses])
