"""The child process that adds one scan, so that a crash in it stops nothing else."""

from typing import Any

from pondlight.classroom.drawing.adding import Request, add_scan
from pondlight.core.child_process import Link


def cut(link: Link, request: dict[str, Any]) -> None:
    """Send the number of each page as it is begun, and a sentence for each fish or refusal."""
    for news in add_scan(Request(**request), link.send):
        link.send(news.words)
