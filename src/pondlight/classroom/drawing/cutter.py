"""The child process that adds one scan, so that a crash in it stops nothing else.

It reads a request as JSON, and answers with a line of JSON for each thing that happens.
"""

import json
import sys
from pathlib import Path

from pondlight.classroom.drawing.adding import Request, add_scan
from pondlight.core.errors import UserError


def _tell(**message: object) -> None:
    print(json.dumps(message), flush=True)


def main() -> None:
    fields = json.load(sys.stdin)
    request = Request(**fields | {"path": Path(fields["path"])})
    try:
        for news in add_scan(request, lambda page: _tell(page=page)):
            _tell(news=news.words)
    except UserError as error:
        _tell(trouble=str(error))
    else:
        _tell(done=True)


if __name__ == "__main__":
    main()
