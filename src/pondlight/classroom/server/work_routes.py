"""Answers a pupil's page once they are in: the lesson, their file and their tank."""

import asyncio
from contextlib import suppress
from typing import Annotated, Literal, Protocol

from aiohttp import web
from pydantic import Field

from pondlight.classroom import pages
from pondlight.classroom.lesson import Lesson
from pondlight.classroom.server.page_tank import recipe
from pondlight.classroom.server.work_file import WorkFile
from pondlight.classroom.server.workspace import Workspace
from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.web.limits import RateLimit
from pondlight.web.live_page import REPLACED, UNKNOWN_KEY, LivePage, live_pages
from pondlight.web.server import Message, Refusal, key_of, read, too_often

MOST_PAGES = 3  # for one pupil
Share = Annotated[float, Field(ge=0, le=1)]


class Workspaces(Protocol):
    def workspace_for(self, key: str) -> Workspace | None: ...
    def open_lessons(self, workspace: Workspace) -> list[Lesson]: ...


class Touch(Message):
    pointer: tuple[Share, Share] | None = None
    press: Literal["click", "litter", "again"] | None = None
    visible: bool = True


class About(Message):
    file: str


class Save(About):
    text: str
    based_on: list[int] = Field(max_length=50)
    typist: str = Field(max_length=40)
    run: bool


class WorkRoutes:
    def __init__(self, workspaces: Workspaces) -> None:
        self._workspaces = workspaces
        self._saves, self._others = RateLimit(12, 0.3), RateLimit(20, 1.0)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/live/pupil", live_pages(self._attend)),
            web.post("/api/save", self._save),
            web.post("/api/lesson", self._lesson),
            web.post("/api/turn-to", self._turn_to),
            web.post("/api/versions", self._versions),
            web.post("/api/tank", self._tank),
        ]

    async def _attend(self, page: LivePage) -> None:
        if not (workspace := self._workspaces.workspace_for(page.key)):
            page.close(UNKNOWN_KEY)
            return
        workspace.admit(page)
        for oldest in list(workspace.pages)[:-MOST_PAGES]:
            oldest.close(REPLACED)
            del workspace.pages[oldest]
        try:
            async for touch in page.messages(Touch):
                if page in workspace.pages:
                    workspace.pages[page] = touch.visible
                    workspace.pointer = list(touch.pointer) if touch.pointer else None
                    workspace.pressed |= {touch.press: workspace.pointer} if touch.press else {}
        finally:
            workspace.pages.pop(page, None)
            workspace.pointer = None

    def _workspace(self, request: web.Request, limit: RateLimit) -> Workspace:
        if not (workspace := self._workspaces.workspace_for(key_of(request))):
            raise Refusal(401, _("Join the class again."), "key")
        if not limit.allows(id(workspace)):
            raise too_often()
        return workspace

    def _lesson_of(self, message: About, workspace: Workspace, saving: bool = False) -> Lesson:
        """Typing is still saved after the teacher has gone back to an earlier lesson."""
        known = [*self._workspaces.open_lessons(workspace), *(workspace.visited if saving else ())]
        if lesson := next((it for it in known if it.file == message.file), None):
            return lesson
        raise Refusal(404, _("That lesson is not open."), "lesson")

    async def _save(self, request: web.Request) -> web.Response:
        workspace = self._workspace(request, self._saves)
        save = await read(request, Save)
        lesson = self._lesson_of(save, workspace, saving=True)
        instead = await workspace.save(lesson, save.text, save.based_on, save.typist, save.run)
        return web.json_response({"instead": instead})

    async def _lesson(self, request: web.Request) -> web.Response:
        workspace = self._workspace(request, self._others)
        lesson = self._lesson_of(await read(request, About), workspace)
        return web.json_response(
            {
                "heading": lesson.heading,
                "html": pages.pupil_sections(lesson),
                "goals": [[it, lesson.translated(it)] for it in lesson.goals],
                "starter": lesson.translated_file("starter.py"),
                "litter": bool(lesson.garbage),
            }
        )

    async def _turn_to(self, request: web.Request) -> web.Response:
        workspace = self._workspace(request, self._others)
        if (lesson := self._lesson_of(await read(request, About), workspace)) != workspace.lesson:
            workspace.turn_to(lesson)
        return web.json_response({})

    async def _versions(self, request: web.Request) -> web.Response:
        workspace = self._workspace(request, self._others)
        file = workspace.file(self._lesson_of(await read(request, About), workspace))
        return web.json_response(await asyncio.to_thread(_versions_of, file))

    async def _tank(self, request: web.Request) -> web.Response:
        self._workspace(request, self._others)
        response = web.json_response(recipe())
        response.enable_compression()
        return response


def _versions_of(file: WorkFile) -> list[dict[str, object]]:
    found: list[dict[str, object]] = []
    for when, path in reversed(file.versions().items()):
        with suppress(UserError):
            found.append({"at": when.timestamp(), "text": WorkFile(path).read()})
    return found
