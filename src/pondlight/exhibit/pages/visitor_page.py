"""The page on which visitors colour a fish or send a photo. Each then waits for the staff."""

import secrets
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from pondlight.core.drawings import Drawing, waiting
from pondlight.core.errors import UserError
from pondlight.core.file_writing import write_text, writing
from pondlight.core.files import read_text
from pondlight.core.messages import _
from pondlight.drawing.page import routes
from pondlight.web.limits import RateLimit
from pondlight.web.page_language import FOLLOWS_BROWSER
from pondlight.web.server import Refusal, is_same_secret, key_of, new_app, too_often

STATIC = Path(__file__).with_name("visitor_static")
MOST_WAITING = 500
SENDS = 5, 60.0  # from one phone: a family's at once, and then one in so many seconds


class VisitorPage:
    """Its `key` is in the QR code. It is kept, so that a venue can print that."""

    def __init__(self, folder: Path) -> None:
        self._path, self._key = folder / "visitors-key.txt", ""
        self._guesses, self.closed = RateLimit(20, 2.0), False

    @property
    def key(self) -> str:
        if not self._key:
            with suppress(UserError):
                self._key = read_text(self._path).strip()
        if not self._key:
            self._key = secrets.token_urlsafe(9)
            with suppress(UserError), writing(self._path):  # then it lasts until the next start
                self._path.parent.mkdir(parents=True, exist_ok=True)
                write_text(self._path, self._key, keep_spare=False)
        return self._key

    def make_app(self, host: str) -> web.Application:
        app = new_app(host, [routes.STATIC, STATIC], {"/": "draw.html"})
        app[FOLLOWS_BROWSER] = True
        app.add_routes(routes.DrawingRoutes(self._sender, self._hold, RateLimit(*SENDS)).routes())
        return app

    def _sender(self, request: web.Request) -> str | None:
        if self._guesses.wait(request.remote):
            raise too_often()
        if not is_same_secret(key_of(request), self.key):
            self._guesses.count(request.remote)
            raise Refusal(403, _("Scan the code that is by the tank."), "key")
        return request.remote

    def _hold(self, drawing: Drawing) -> None:
        if self.closed:
            raise UserError(_("The tank is closed just now. Send your fish when it is open."))
        if len(waiting.names()) >= MOST_WAITING:
            raise UserError(_("Too many drawings are waiting. Please tell a member of staff."))
        try:
            waiting.hold(drawing)
        except UserError:  # its own words name the venue's folders
            raise UserError(
                _("The tank has no room just now. Please tell a member of staff.")
            ) from None
