"""Answers the teacher's page. Every request needs the teacher's key."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Literal

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import Field

from pondlight.classroom import pages
from pondlight.classroom.marking import table
from pondlight.classroom.marking.hand_ins import folder_hand_in
from pondlight.classroom.marking.pupil_names import same_form
from pondlight.classroom.marking.rows import mark_class
from pondlight.classroom.server.class_list import names_in
from pondlight.classroom.server.room import Spotlight
from pondlight.classroom.server.roster import MOST_PUPILS, clean_name, new_code, new_pin
from pondlight.classroom.server.service import ClassService
from pondlight.classroom.server.teacher_view import teacher_view
from pondlight.core import drawings
from pondlight.core.errors import UserError
from pondlight.core.file_writing import put_table
from pondlight.core.messages import _, using_language
from pondlight.core.text import alphabetical
from pondlight.drawing.page.pictures import for_the_page
from pondlight.web.addresses import qr_picture
from pondlight.web.live_page import RESTARTING, UNKNOWN_KEY, LivePage, live_pages
from pondlight.web.server import Message, Refusal, is_same_secret, key_of, read

UPDATE_SECONDS, MOST_DRAWINGS = 0.5, 60


class Order(Message):
    """Each command uses the parts that it needs."""

    id: str = ""  # of a pupil or a drawing
    text: str = Field("", max_length=100_000)
    on: bool = True
    switch: Literal["locked", "frozen", "show_address", "drawing_time", "drawings_swim"] = "frozen"
    move: Literal["turn", "flip"] = "turn"


class TeacherRoutes:
    def __init__(self, service: ClassService) -> None:
        self._service, self._pages = service, set[LivePage]()

    def routes(self) -> list[web.RouteDef]:
        changes = (
            *(self.switch, self.teach, self.open_class, self.show_address, self.new_code),
            *(self.add_names, self.rename, self.remove, self.new_pin, self.let_in),
            *(self.approve_pupil, self.approve_fish, self.refuse_fish),
            *(self.hide, self.spotlight, self.camera),
            *(self.move_drawing, self.approve_drawing, self.discard_drawing, self.remove_drawing),
        )
        questions = (
            self.work,
            self.notes,
            self.marks,
            self.picture,
            self.pins,
            self.tablet,
            self.new_key,
        )
        handlers = {it.__name__: self._changing(it) for it in changes}
        handlers |= {it.__name__: self._answering(it) for it in questions}
        return [
            web.get("/live/teacher", live_pages(self._attend)),
            *(web.post(f"/api/teacher/{name}", it) for name, it in handlers.items()),
        ]

    def _changing(self, command: Callable[[Order], None]) -> Handler:
        async def change(order: Order) -> object:
            command(order)
            self._service.room.roster.store()
            for page in self._pages:
                with using_language(page.language):
                    page.show(**teacher_view(self._service))
            return {}

        return self._answering(change)

    def _answering(self, question: Callable[[Order], Awaitable[object]]) -> Handler:
        async def answer(request: web.Request) -> web.Response:
            if not is_same_secret(key_of(request), self._service.teacher.key):
                raise Refusal(401, _("This needs the teacher's key."), "key")
            return web.json_response(await question(await read(request, Order)))

        return answer

    async def _attend(self, page: LivePage) -> None:
        async def update() -> None:
            while True:
                page.show(**teacher_view(self._service))
                await asyncio.sleep(UPDATE_SECONDS)

        if not is_same_secret(page.key, self._service.teacher.key):
            page.close(UNKNOWN_KEY)
            return
        self._pages.add(page)
        updating = asyncio.create_task(update())
        try:
            async for _unwanted in page.messages(Message):
                pass
        finally:
            updating.cancel()
            self._pages.discard(page)

    # The class

    def switch(self, order: Order) -> None:
        setattr(self._service.room.record, order.switch, order.on)

    def teach(self, order: Order) -> None:
        self._service.room.teach(order.text)

    def open_class(self, order: Order) -> None:
        self._service.open_class(order.text)

    def show_address(self, order: Order) -> None:
        self._service.addresses.sort(key=lambda it: it != order.text)

    def new_code(self, order: Order) -> None:
        self._service.room.record.code = new_code()

    def camera(self, order: Order) -> None:
        self._service.use_camera(order.on)

    async def notes(self, order: Order) -> object:
        lesson = self._service.room.lesson
        return {"notes": pages.teacher_sections(lesson), "page": pages.pupil_sections(lesson)}

    async def marks(self, order: Order) -> object:
        """These are what `learn check` gives, with a row for those who were away too."""
        roster, lesson = self._service.room.roster, self._service.room.lesson
        pupils = sorted(roster.record.pupils, key=lambda it: alphabetical(it.name))

        def mark() -> str:
            hand_ins = [folder_hand_in(it.name, roster.folder / it.folder) for it in pupils]
            put_table(text := io.StringIO(), table.table(lesson, mark_class(lesson, hand_ins)))
            return text.getvalue()

        name = f"{roster.folder.name} {lesson.file.removesuffix('.py')}.csv"
        return {"name": name, "csv": await asyncio.to_thread(mark)}

    async def tablet(self, order: Order) -> object:
        service = self._service
        link = f"http://{service.way_in()['address']}/teacher#{service.teacher.key}"
        return {"qr": qr_picture(link)}

    async def new_key(self, order: Order) -> object:
        self._service.change_key()
        for page in self._pages:
            page.close(UNKNOWN_KEY)
        return {"key": self._service.teacher.key}

    # The pupils

    def add_names(self, order: Order) -> None:
        roster, names = self._service.room.roster, names_in(order.text)
        known = {same_form(it.name): it for it in roster.record.pupils}
        if len(known.keys() | set(map(same_form, names))) > MOST_PUPILS:
            raise UserError(_("A class can have up to {most} pupils.").format(most=MOST_PUPILS))
        for name in names:
            (known.get(same_form(name)) or roster.add(name, listed=True)).listed = True
        roster.record.locked = True

    def rename(self, order: Order) -> None:
        room = self._service.room
        pupil, name = room.roster.by_id(order.id), clean_name(order.text)
        room.clear_workspace(pupil, RESTARTING)
        room.roster.rename(pupil, name)

    def remove(self, order: Order) -> None:
        """Their folder stays."""
        room = self._service.room
        room.clear_workspace(pupil := room.roster.by_id(order.id))
        room.record.pupils.remove(pupil)

    def new_pin(self, order: Order) -> None:
        room = self._service.room
        room.clear_workspace(pupil := room.roster.by_id(order.id))
        pupil.pin, pupil.keys, pupil.wrong_pins, pupil.claimed = new_pin(), {}, 0, True
        pupil.pin_given = True

    def let_in(self, order: Order) -> None:
        room = self._service.room
        for number, asking in list(room.asking.items()):
            if str(number) == order.id:
                del room.asking[number]
                if order.on:
                    room.roster.admit(room.roster.by_id(asking.pupil), asking.key, for_good=False)

    def approve_pupil(self, order: Order) -> None:
        self._service.room.roster.by_id(order.id).listed = True

    def approve_fish(self, order: Order) -> None:
        """It names the words that the teacher saw, since the pupil may have changed them since."""
        self._service.room.roster.approve_name(order.text[:100])

    def refuse_fish(self, order: Order) -> None:
        self._service.room.roster.refuse_name(order.text[:100])

    def hide(self, order: Order) -> None:
        self._service.room.roster.by_id(order.id).hidden = order.on

    def spotlight(self, order: Order) -> None:
        """`text` is the code that the teacher has just looked at."""
        room = self._service.room
        room.spotlight = None
        if order.on:
            (pupil := room.roster.by_id(order.id)).hidden = False
            room.spotlight, room.record.drawing_time = Spotlight(pupil.id, order.text), False

    async def work(self, order: Order) -> object:
        room = self._service.room
        workspace = room.workspace(pupil := room.roster.by_id(order.id))
        return {"text": workspace.text, "swimming": workspace.swimming, "pin": pupil.pin}

    async def pins(self, order: Order) -> object:
        """Once there may be slips, a name is no longer open to whoever picks it first."""
        roster = self._service.room.roster
        for pupil in roster.record.pupils:
            pupil.claimed = pupil.pin_given = True
        roster.store()
        return sorted((it.name, it.pin) for it in roster.record.pupils)

    # The drawings

    def move_drawing(self, order: Order) -> None:
        self._service.room.drawings.move(order.id, order.move)

    def approve_drawing(self, order: Order) -> None:
        room = self._service.room
        number = room.drawings.approve(order.id, order.text, with_signature=order.on)
        room.record.drawings = [*room.record.drawings, number][-MOST_DRAWINGS:]

    def discard_drawing(self, order: Order) -> None:
        self._service.room.drawings.discard(order.id)

    def remove_drawing(self, order: Order) -> None:
        kept = self._service.room.record.drawings
        for number in [it for it in kept if str(it) == order.id]:
            if drawings.path_of(number).exists():
                drawings.remove(number)
            kept.remove(number)

    async def picture(self, order: Order) -> object:
        room, drawing = self._service.room, None
        if number := next((it for it in room.record.drawings if str(it) == order.id), None):
            with suppress(UserError):
                drawing = drawings.FORMAT.read(drawings.path_of(number))
        else:
            drawing = room.drawings.get(order.id)
        return drawing and await asyncio.to_thread(for_the_page, drawing)
