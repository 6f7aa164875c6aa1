"""Keeps an open page up to date. It is sent only what has changed, and only the newest of that."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from aiohttp import WSMsgType, web
from pydantic import ValidationError

from pondlight.core.messages import language
from pondlight.web.limits import RateLimit
from pondlight.web.server import Message, too_often

M = TypeVar("M", bound=Message)

# Closing codes. live.js reconnects after the last, and not after the others.
UNKNOWN_KEY, REPLACED, RESTARTING = 4001, 4002, 1012
MOST_MESSAGE_BYTES, HEEDED_A_SECOND, READ_A_SECOND = 2000, 40, 500
MOST_PAGES, MOST_WITH_NO_KEY = 400, 80  # in all, and from one address
HELLO_SECONDS, BEAT_SECONDS, SILENT_SECONDS = 10.0, 1.0, 20.0
_UNSENT = object()


class Hello(Message):
    key: str


class LivePage:
    def __init__(self, socket: web.WebSocketResponse, key: str) -> None:
        self.key, self._socket = key, socket
        self.language = language()  # for words that are written outside its own request
        self._shown: dict[str, Any] = {}
        self._changes: dict[str, Any] = {}
        self._changed, self._closing_code = asyncio.Event(), 0

    def show(self, **state: Any) -> None:
        """This never waits, so a slow page holds up no other. Do not change a value afterwards."""
        for name, value in state.items():
            if self._shown.get(name, _UNSENT) != value:
                self._shown[name] = self._changes[name] = value
                self._changed.set()

    def close(self, code: int) -> None:
        self._closing_code = code
        self._changed.set()

    async def messages(self, kind: type[M], a_second: int = HEEDED_A_SECOND) -> AsyncIterator[M]:
        """Yield what the page sends, until it goes. Most of a flood is dropped."""
        heeded, read = (RateLimit(rate, 1 / rate) for rate in (a_second, READ_A_SECOND))
        async for message in self._socket:
            if message.type != WSMsgType.TEXT or self._closing_code:
                break
            if heeded.allows():
                with suppress(ValidationError):
                    yield kind.model_validate_json(message.data)
            read.count()
            await asyncio.sleep(read.wait())

    async def keep_sending(self) -> None:
        with suppress(ConnectionError):
            while not self._closing_code:
                with suppress(TimeoutError):  # an empty message tells the page that all is well
                    async with asyncio.timeout(BEAT_SECONDS):
                        await self._changed.wait()
                self._changed.clear()
                changes, self._changes = self._changes, {}
                await self._socket.send_str(json.dumps(changes, separators=(",", ":")))
            await self._socket.close(code=self._closing_code)


def live_pages(
    attend: Callable[[LivePage], Awaitable[None]],
) -> Callable[[web.Request], Awaitable[web.StreamResponse]]:
    """Return a handler. `attend` checks the page's key, and returns when it is done with it."""
    pages: set[web.WebSocketResponse] = set()
    with_no_key: Counter[str | None] = Counter()

    async def serve(request: web.Request) -> web.StreamResponse:
        if len(pages) >= MOST_PAGES or with_no_key[request.remote] >= MOST_WITH_NO_KEY:
            raise too_often()
        socket = web.WebSocketResponse(
            heartbeat=SILENT_SECONDS / 2, max_msg_size=MOST_MESSAGE_BYTES, compress=False, timeout=1
        )
        with_no_key[request.remote] += 1
        try:
            await socket.prepare(request)
            key = await _key_from(socket)
        finally:
            with_no_key[request.remote] -= 1
        if key is not None:
            page = LivePage(socket, key)
            sender = asyncio.create_task(page.keep_sending())
            pages.add(socket)
            try:
                await attend(page)
                if page._closing_code:
                    await asyncio.wait([sender], timeout=BEAT_SECONDS)
            finally:
                pages.discard(socket)
                sender.cancel()
        return socket

    return serve


async def _key_from(socket: web.WebSocketResponse) -> str | None:
    with suppress(TimeoutError, TypeError, ValidationError):
        async with asyncio.timeout(HELLO_SECONDS):
            return Hello.model_validate_json(await socket.receive_str()).key
    return None
