"""Takes drawings from pages: a fish coloured in there, or a photo to cut one out of."""

import asyncio
import json
from collections.abc import Callable, Hashable
from contextlib import closing
from functools import cache
from pathlib import Path

from aiohttp import web
from pydantic import Field

from pondlight.core import drawings
from pondlight.core.child_process import ChildCrashed, ChildProcess
from pondlight.core.cores import usable_cores
from pondlight.core.errors import UserError
from pondlight.core.messages import _, language
from pondlight.web.limits import RateLimit
from pondlight.web.server import Message, Refusal, read_upload

JOBS = "pondlight.drawing.page.jobs"
STATIC = Path(__file__).with_name("static")
MOST_PHOTO_BYTES, MOST_DRAWING_BYTES = 25_000_000, 4_000_000
MOST_PHOTOS_WAITING, CUTTING_SECONDS = 32, 60.0


class Sent(Message):
    name: str = Field(max_length=1000)
    png: str
    signature: str | None = None


class DrawingRoutes:
    """`sender` says who sent a request, or refuses it. `add` is given each drawing."""

    def __init__(
        self,
        sender: Callable[[web.Request], Hashable],
        add: Callable[[drawings.Drawing], object],
        sends: RateLimit,
    ) -> None:
        self._sender, self._add, self._sends = sender, add, sends
        self._cutters, self._photos = asyncio.Semaphore(max(usable_cores() // 2, 1)), 0

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/api/outlines", self._outlines),
            web.post("/api/photo", self._photo),
            web.post("/api/drawing", self._drawing),
        ]

    async def _outlines(self, request: web.Request) -> web.Response:
        self._sender(request)
        async with self._cutters:
            return web.json_response(text=await asyncio.to_thread(_outlines, language()))

    async def _photo(self, request: web.Request) -> web.Response:
        sender = self._sender(request)
        if self._photos >= MOST_PHOTOS_WAITING or not self._sends.allows(("photo", sender)):
            raise Refusal(429, _("Too many photos are waiting. Try again in a minute."))
        self._photos += 1
        try:
            content = await read_upload(request, MOST_PHOTO_BYTES)
            async with self._cutters:
                found = await asyncio.to_thread(_in_a_child, "cut_out", content)
        finally:
            self._photos -= 1
        return web.json_response(found)

    async def _drawing(self, request: web.Request) -> web.Response:
        if not self._sends.allows(self._sender(request)):
            raise Refusal(429, _("That is a lot of fish! Wait a minute before you send another."))
        sent = Sent.model_validate_json(await read_upload(request, MOST_DRAWING_BYTES))
        drawings.clean_name(sent.name)
        try:
            body = sent.model_dump(exclude_none=True)
            drawing = await asyncio.to_thread(drawings.FORMAT.parse, body)
        except ValueError:
            raise UserError(_("That is not a drawing that Pondlight can use.")) from None
        if not drawing.picture.getchannel("A").getbbox():
            raise UserError(_("That drawing is empty."))
        self._add(drawing)
        return web.json_response({})


@cache
def _outlines(_language: str) -> str:
    return json.dumps(_in_a_child("outlines"))


def _in_a_child(job: str, *given: object) -> object:
    """OpenCV and a stranger's picture stay out of the server."""
    with closing(ChildProcess(f"{JOBS}:{job}")) as child:
        child.send(given)
        try:
            if child.ready(CUTTING_SECONDS):
                return child.receive()
        except ChildCrashed:
            pass
    raise UserError(_("That picture could not be read. Take another photo."))
