"""The server's child process. It sends its parent the links, and then each change to the board."""

import asyncio
import gc
import time
from pathlib import Path

from aiohttp import web

from pondlight.classroom.server.join_routes import ClassCodeCheck, JoinRoutes
from pondlight.classroom.server.lab_routes import LabRoutes
from pondlight.classroom.server.options import CLASS_PORT, OWN_PORT, Options, Started
from pondlight.classroom.server.own_room import OwnRoom
from pondlight.classroom.server.page_tank import recipe
from pondlight.classroom.server.service import ClassService
from pondlight.classroom.server.teacher_routes import TeacherRoutes
from pondlight.classroom.server.work_routes import WorkRoutes
from pondlight.core.child_process import Link
from pondlight.drawing.page import routes as draw_page
from pondlight.web.limits import RateLimit
from pondlight.web.server import listening, new_app

STATIC = Path(__file__).parent / "static"
TICK_SECONDS, TICKS_A_MOMENT = 1 / 50, 4


def serve(link: Link, options: Options) -> None:
    asyncio.run((_serve_one if options.alone else _serve_class)(link, options))


async def _serve_one(link: Link, options: Options) -> None:
    async def about(request: web.Request) -> web.Response:
        return web.json_response({"alone": True})

    assert options.folder and options.lesson
    room = OwnRoom(options.folder, options.lesson, options.sitting)
    app = new_app(options.host, [STATIC], {"/": "pupil.html"})
    app.add_routes([*WorkRoutes(room).routes(), web.post("/api/class", about)])
    first = OWN_PORT if options.port is None else options.port
    async with listening(app, options.host, first, or_next=options.port is None) as port:
        link.send(Started(port, f"http://{options.host}:{port}/#{options.sitting}"))
        while True:
            await _run_a_moment(room)


async def _serve_class(link: Link, options: Options) -> None:
    service = ClassService(options)
    pages = {
        "/": "pupil.html",
        "/draw": "draw.html",
        "/lab": "lab.html",
        "/teacher": "teacher.html",
    }
    app, code_check = (
        new_app(options.host, [STATIC, draw_page.STATIC], pages),
        ClassCodeCheck(service),
    )
    sends = RateLimit(40, 10.0)  # one phone may send a whole class's sheets
    drawings = draw_page.DrawingRoutes(
        code_check.sender, lambda it: service.room.drawings.add(it), sends
    )
    parts = WorkRoutes(service), JoinRoutes(service, code_check), drawings
    for part in *parts, LabRoutes(service), TeacherRoutes(service):
        app.add_routes(part.routes())
    first = CLASS_PORT if options.port is None else options.port
    async with listening(app, options.host, first, or_next=options.port is None) as service.port:
        link.send(started := service.started)
        recipe()
        gc.freeze()  # so that no collection has to walk through all that has been loaded
        board: dict[str, object] = {}
        while True:
            await _run_a_moment(service)
            if board != (board := service.board()):
                link.send(board)
            if started != (started := service.started):
                link.send(started)


async def _run_a_moment(room: OwnRoom | ClassService) -> None:
    for _tick in range(TICKS_A_MOMENT):
        await asyncio.sleep(-time.monotonic() % TICK_SECONDS + 0.001)
        room.swim(time.monotonic())
    room.tend(time.monotonic())
