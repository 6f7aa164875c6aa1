"""Listens on one port, serves pages and their files, and refuses other sites."""

import errno
import hashlib
import os
import secrets
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware
from pydantic import BaseModel, ConfigDict, ValidationError

from pondlight.core.errors import UserError
from pondlight.core.messages import _, using_language
from pondlight.ui.typeface import FONT_FILE
from pondlight.web.addresses import is_our_name
from pondlight.web.page_language import catalogue_script, chosen_language, translated_page

STATIC = Path(__file__).parent / "static"
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
MOST_BYTES = 1_000_000  # in a request, unless its handler allows more
PORTS_TRIED = 20
# not translated
POLICY = (
    "default-src 'self'; connect-src 'self' ws://{host}; img-src 'self' data: blob:; "
    "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; form-action 'self'; base-uri 'none'"
)


class Message(BaseModel):
    """What a page sends."""

    model_config = ConfigDict(strict=True, allow_inf_nan=False)


M = TypeVar("M", bound=Message)


class CannotListen(UserError):
    def __init__(self, words: str, port_is_taken: bool) -> None:
        super().__init__(words)
        self.port_is_taken = port_is_taken


class Refusal(Exception):
    """Ends a request. The page shows the words, and may act on the `reason`."""

    def __init__(self, status: int, words: str, reason: str = "") -> None:
        self.status, self.words, self.reason = status, words, reason


def too_often() -> Refusal:
    return Refusal(429, _("That was too many tries. Wait a moment, and try again."), "wait")


async def read(request: web.Request, kind: type[M]) -> M:
    return kind.model_validate_json(await request.read())


async def read_upload(request: web.Request, most_bytes: int) -> bytes:
    words = _("That is over {most} MB. Send a smaller one.").format(most=most_bytes // 10**6)
    if (request.content_length or 0) > most_bytes:
        raise Refusal(413, words)
    try:
        return await request.clone(client_max_size=most_bytes).read()
    except web.HTTPRequestEntityTooLarge:
        raise Refusal(413, words) from None


def key_of(request: web.Request) -> str:
    """Keys come in a header and never in a cookie, which a browser would send for any site."""
    return request.headers.get("X-Key", "")


def is_same_secret(given: str, secret: str) -> bool:
    return bool(secret) and secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def hashed(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def new_app(host: str, static: Sequence[Path], pages: dict[str, str]) -> web.Application:
    """`pages` gives the file in a `static` folder for each address, as in {"/": "pupil.html"}."""
    app = web.Application(
        middlewares=[_in_readers_language, _guard(host)], client_max_size=MOST_BYTES
    )
    app.on_response_prepare.append(_add_headers)
    files = {f"/static/{it.name}": it for folder in (STATIC, *static) for it in folder.iterdir()}
    files["/static/nunito.ttf"] = Path(FONT_FILE)
    files |= {address: files[f"/static/{name}"] for address, name in pages.items()}
    for address, path in files.items():
        if path.suffix == ".html":
            app.router.add_get(address, _written(partial(translated_page, path), path.suffix))
        elif path.suffix in TYPES:
            app.router.add_get(address, _file(path))
    scripts = [it for it in files.values() if it.suffix == ".js"]
    app.router.add_get("/static/catalogue.js", _written(partial(catalogue_script, scripts), ".js"))
    return app


@asynccontextmanager
async def listening(
    app: web.Application, host: str, port: int, or_next: bool
) -> AsyncIterator[int]:
    """Serve until the block ends, and yield the port. `or_next` skips ports that are taken."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        for tried in range(port, port + PORTS_TRIED):
            try:
                await web.TCPSite(runner, host, tried, backlog=256).start()
                break
            except (OSError, UnicodeError) as error:
                taken = getattr(error, "errno", 0) in (errno.EADDRINUSE, errno.EACCES)
                if not (taken and or_next) or tried == port + PORTS_TRIED - 1:
                    raise _cannot_listen(host, tried, error, taken) from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


def _cannot_listen(host: str, port: int, error: Exception, taken: bool) -> UserError:
    if taken:
        words = _("Port {port} is in use, or not allowed. Choose another with --port.")
        return CannotListen(words.format(port=port), True)
    number = None if isinstance(error, socket.gaierror) else getattr(error, "errno", None)
    reason = f" ({os.strerror(number)})" if number else ""
    words = _('"{host}" is not an address of this computer{reason}. Leave --host out.')
    return CannotListen(words.format(host=host, reason=reason), False)


def _file(path: Path) -> Handler:
    async def serve(request: web.Request) -> web.StreamResponse:
        headers = {"Content-Type": TYPES[path.suffix], "Cache-Control": "no-cache"}
        return web.FileResponse(path, headers=headers)

    return serve


def _written(write: Callable[[], str], suffix: str) -> Handler:
    async def serve(request: web.Request) -> web.StreamResponse:
        return web.Response(text=write(), content_type=TYPES[suffix])

    return serve


@web.middleware
async def _in_readers_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    with using_language(chosen_language(request)):
        return await handler(request)


def _guard(host: str) -> Middleware:
    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            _check_site(request, host)
            return await handler(request)
        except Refusal as refused:
            status, words, reason = refused.status, refused.words, refused.reason
        except UserError as error:
            status, words, reason = 400, str(error), ""
        except web.HTTPRequestEntityTooLarge:
            status, words, reason = 413, _("That is too long to send."), ""
        except ValidationError:
            status, words, reason = 400, _("Pondlight cannot read that. Reload the page."), ""
        except ConnectionError:  # the sender has gone
            status, words, reason = 400, "", ""
        return web.json_response({"error": words, "reason": reason}, status=status)

    return guard


def _check_site(request: web.Request, host: str) -> None:
    try:
        name = request.url.host or ""
    except ValueError:
        name = "?.?"
    if not is_our_name(name, host):
        words = _("Use the address that Pondlight shows, or start it with --host {name}.")
        raise Refusal(403, words.format(name=name))
    ours = f"http://{request.host}"
    if request.headers.get(hdrs.ORIGIN, ours) != ours:
        raise Refusal(403, _("Only Pondlight's own pages can use this."))


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    host = "".join(it for it in request.host if it.isascii() and (it.isalnum() or it in ".:-"))
    response.headers["Content-Security-Policy"] = POLICY.format(host=host)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
