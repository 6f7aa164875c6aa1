"""Serves the phones' page from a thread, so that a touch is there for the very next step."""

import math
from pathlib import Path
from typing import Annotated, Literal

from aiohttp import web
from pydantic import Field

from pondlight.core.actions import RIGHT_STICK
from pondlight.core.inputs import Point
from pondlight.core.messages import _, using_language
from pondlight.inputs.phones import Phone, Phones
from pondlight.web.limits import RateLimit
from pondlight.web.live_page import REPLACED, UNKNOWN_KEY, LivePage, live_pages
from pondlight.web.phones.layout import page_state
from pondlight.web.server import (
    Message,
    Refusal,
    is_same_secret,
    key_of,
    new_app,
    too_often,
)
from pondlight.web.server_thread import ServerThread

STATIC = Path(__file__).with_name("static")
PORT, HEEDED_A_SECOND = 8100, 100

Name = Literal["a", "b", "x", "y", "lb", "rb", "pause"]
Push = Annotated[float, Field(ge=-1, le=1)]


class Touches(Message):
    """All that is held. `pressed` went down since the last message, and may be up again."""

    held: Annotated[list[Name], Field(max_length=7)]
    pressed: Annotated[list[Name], Field(max_length=7)]
    sticks: dict[Literal["left", "right"], tuple[Push, Push]]


class PhoneServer:
    def __init__(self, phones: Phones, host: str, port: int | None = None) -> None:
        """With no `port`, it takes the first that is free. It raises UserError if it cannot."""
        self._phones = phones
        self._pages: dict[Phone, LivePage] = {}
        self._guesses = RateLimit(20, 2.0)
        app = new_app(host, [STATIC], {"/": "phone.html"})
        app.router.add_post("/api/join", self._join)
        app.router.add_get("/live/phone", live_pages(self._attend))
        app.on_shutdown.append(self._dismiss_all)
        first = PORT if port is None else port
        self._server = ServerThread(app, host, first, or_next=port is None, update=self._update)
        self._link = self._server.link()

    def link(self) -> str:
        return f"{self._link}#{self._phones.token}"

    def close(self) -> None:
        self._server.close()

    async def _dismiss_all(self, _app: web.Application) -> None:
        for page in self._pages.values():
            page.close(UNKNOWN_KEY)

    async def _update(self) -> None:
        for phone, page in self._pages.items():
            if phone in self._phones.joined:
                with using_language(page.language):
                    page.show(**page_state(self._phones, phone))
            else:
                page.close(UNKNOWN_KEY)

    def _known(self, key: str) -> Phone | None:
        return next((it for it in self._phones.joined if is_same_secret(key, it.key)), None)

    async def _join(self, request: web.Request) -> web.Response:
        """The key is a phone's own, which gets its seat back, or else the link's token."""
        if not (phone := self._known(key := key_of(request))):
            if not self._guesses.allows(request.remote):
                raise too_often()
            if not is_same_secret(key, self._phones.token):
                raise Refusal(403, _("Scan the code that is on the screen now."), "key")
            phone = self._phones.join()
        return web.json_response({"key": phone.key})

    async def _attend(self, page: LivePage) -> None:
        if not (phone := self._known(page.key)):
            page.close(UNKNOWN_KEY)
            return
        if earlier := self._pages.get(phone):
            earlier.close(REPLACED)
        self._pages[phone] = page
        await self._update()
        try:
            async for it in page.messages(Touches, HEEDED_A_SECOND):
                sticks = {
                    RIGHT_STICK * (side == "right"): _at_most_one(push)
                    for side, push in it.sticks.items()
                    if any(push)
                }
                self._phones.hear(phone, it.held, it.pressed, sticks)
        finally:
            if self._pages.get(phone) is page:
                del self._pages[phone]
                phone.heard_at = -math.inf


def _at_most_one(push: Point) -> Point:
    length = max(math.hypot(*push), 1.0)
    return push[0] / length, push[1] / length
