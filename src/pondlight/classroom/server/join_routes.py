"""Lets pupils in: by the class code and their name, and later by their PIN or their teacher."""

import re
import secrets

from aiohttp import web
from pydantic import Field

from pondlight.classroom.server.roster import Pupil, clean_name
from pondlight.classroom.server.service import ClassService
from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.core.text import alphabetical
from pondlight.web.addresses import is_loopback
from pondlight.web.limits import RateLimit
from pondlight.web.server import Message, Refusal, hashed, is_same_secret, key_of, read, too_often

MOST_WRONG_PINS = 5


class WithCode(Message):
    code: str = Field(max_length=100)


class Joining(WithCode):
    name: str = Field(max_length=1000)
    pin: str = Field("", max_length=100)
    remember: bool = False


class ClassCodeCheck:
    """Checks the class code. A whole class may share one address, so the burst is generous."""

    def __init__(self, service: ClassService) -> None:
        self._service, self._guesses = service, RateLimit(20, 5.0)

    def check(self, request: web.Request, code: str) -> None:
        if self._guesses.wait(request.remote):
            raise too_often()
        if not is_same_secret(re.sub(r"[\W_]", "", code).upper(), self._service.room.record.code):
            self._guesses.count(request.remote)
            raise Refusal(403, _("That is not the class code. Look at the board again."), "code")

    def sender(self, request: web.Request) -> str | None:
        """Say who sent a drawing. The class code is enough, so that any phone can send a photo."""
        service, key = self._service, key_of(request)
        if pupil := service.room.roster.by_key(key):
            return pupil.id
        if not is_same_secret(key, service.teacher.key):
            self.check(request, key)
        return request.remote


class JoinRoutes:
    def __init__(self, service: ClassService, code_check: ClassCodeCheck) -> None:
        self._service, self._code_check, self._joins = service, code_check, RateLimit(120, 0.5)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/api/class", self._class),
            web.post("/api/names", self._names),
            web.post("/api/join", self._join),
            web.post("/api/ask", self._ask),
            web.post("/api/leave", self._leave),
        ]

    async def _class(self, request: web.Request) -> web.Response:
        """Every page asks this first, with a key if it has one."""
        service, key = self._service, key_of(request)
        record, pupil = service.room.record, service.room.roster.by_key(key)
        if pupil:
            service.room.workspace(pupil).hear_from_another_page()
        remote = request.remote or ""
        service.visited |= not is_loopback(remote) and remote not in service.addresses
        return web.json_response(
            {
                "id": record.id,
                "sitting": hashed(service.options.sitting)[:12],
                "frozen": record.frozen,
                "drawingTime": record.drawing_time,
                "name": pupil and pupil.name,
                "waiting": any(is_same_secret(key, it.key) for it in service.room.asking.values()),
            }
        )

    async def _names(self, request: web.Request) -> web.Response:
        self._code_check.check(request, (await read(request, WithCode)).code)
        record = self._service.room.record
        names = sorted((it.name for it in record.pupils if it.listed), key=alphabetical)
        return web.json_response({"names": names, "locked": record.locked})

    async def _pupil(self, request: web.Request) -> tuple[Pupil, Joining]:
        joining = await read(request, Joining)
        self._code_check.check(request, joining.code)
        if not self._joins.allows(request.remote):
            raise too_often()
        roster, name = self._service.room.roster, clean_name(joining.name)
        if not (pupil := roster.by_name(name)):
            if roster.record.locked:
                raise UserError(_("That name is not in this class. Ask your teacher."))
            pupil = roster.add(name, listed=False)
        return pupil, joining

    async def _join(self, request: web.Request) -> web.Response:
        pupil, joining = await self._pupil(request)
        roster, first_time = self._service.room.roster, not pupil.claimed
        if pupil.claimed:
            self._check_pin(pupil, re.sub(r"\s", "", joining.pin))
        roster.admit(pupil, key := secrets.token_urlsafe(24), joining.remember)
        roster.store()
        return web.json_response({"key": key, "name": pupil.name, "pin": pupil.pin * first_time})

    def _check_pin(self, pupil: Pupil, pin: str) -> None:
        if not pin:
            raise Refusal(403, pupil.name, "pin")
        if pupil.wrong_pins >= MOST_WRONG_PINS:
            raise Refusal(429, _("That was too many wrong PINs. Ask your teacher to let you in."))
        if not is_same_secret(pin, pupil.pin):
            pupil.wrong_pins += 1
            self._service.room.roster.store()
            raise Refusal(403, _("That is not the right PIN."))

    async def _ask(self, request: web.Request) -> web.Response:
        pupil, _joining = await self._pupil(request)
        asking = self._service.room.ask(pupil, secrets.token_urlsafe(24))
        return web.json_response({"key": asking.key, "number": asking.number})

    async def _leave(self, request: web.Request) -> web.Response:
        room, key = self._service.room, key_of(request)
        if pupil := room.roster.by_key(key):
            del pupil.keys[hashed(key)]
            room.sign_out(pupil, key)
            if not pupil.keys:
                room.free_name(pupil)
            room.roster.store()
        return web.json_response({})
