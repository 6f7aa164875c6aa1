"""What shows over an exhibit's scene. Notices are for the staff, so they go to the log."""

import logging
import re
from collections.abc import Sequence
from dataclasses import replace

from pondlight.app.screens.hud import Hud
from pondlight.inputs.source import Status
from pondlight.ui.prompts import Prompt

log = logging.getLogger(__name__)


class VisitorHud(Hud):
    def say(self, notice: str) -> None:
        log.warning(re.sub(r", by .*,(?= is in the tank)", "", notice))  # a log outlasts a removal

    def update(self, elapsed: float, offered: Sequence[Prompt], statuses: Sequence[Status]) -> None:
        """Of what the sources have to say, only the camera's mark is shown."""
        super().update(elapsed, offered, [replace(it, message="", failed=False) for it in statuses])
