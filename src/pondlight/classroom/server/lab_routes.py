"""Answers the lab's page. A pupil sees their own experiments, and the teacher everyone's."""

import asyncio
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal

from aiohttp import web
from pydantic import Field

from pondlight.app.run_config import new_seed
from pondlight.classroom.server.lab_queue import MOST_KEPT, LabQueue
from pondlight.classroom.server.roster import OWN_FOLDER
from pondlight.classroom.server.service import ClassService
from pondlight.core.child_process import ChildCrashed, ChildProcess
from pondlight.core.errors import UserError
from pondlight.core.files import reading
from pondlight.core.messages import _
from pondlight.lab.pupil.background import JOBS, PATIENCE, finished
from pondlight.lab.pupil.investigations import INVESTIGATIONS
from pondlight.lab.pupil.plan import REPEATS, YEARS, Plan
from pondlight.lab.pupil.summary import summarise
from pondlight.lab.results import REPORT, RUNS, Results
from pondlight.scenes.tank.ecology.species import SPECIES
from pondlight.web.limits import RateLimit
from pondlight.web.server import Message, Refusal, is_same_secret, key_of, read, too_often

TEACHER = "teacher"
MOST_FILMS_WAITING = 8


class Wanted(Message):
    """Each request uses the parts that it needs."""

    whose: str = ""  # only the teacher can name someone else
    number: int = 0
    file: Literal["report", "table"] = "report"
    run: int = 1
    year: int = Field(0, ge=0, lt=YEARS)
    investigation: str = ""
    notes: bool = False


class LabRoutes:
    def __init__(self, service: ClassService) -> None:
        self._service, self._queue = service, LabQueue()
        self._requests = RateLimit(60, 0.2)
        self._filming, self._films = asyncio.Lock(), set[str]()

    def routes(self) -> list[web.RouteDef]:
        handlers = (
            *(self.about, self.choices, self.sheet, self.start, self.stop, self.state),
            *(self.finished, self.summary, self.file, self.film),
        )
        return [web.post(f"/api/lab/{it.__name__}", it) for it in handlers]

    async def about(self, request: web.Request) -> web.Response:
        ready = [
            {"question": _(it.question), "story": _(it.story), "plan": Plan.of(it).model_dump()}
            for it in INVESTIGATIONS.values()
        ]
        return web.json_response(
            {
                "teacher": self._asker(request) == TEACHER,
                "investigations": ready,
                "own": Plan().model_dump(),
                "species": {name: _(name) for name in SPECIES},
                "limits": {"repeats": REPEATS, "years": YEARS, "kept": MOST_KEPT},
            }
        )

    async def choices(self, request: web.Request) -> web.Response:
        """What may be chosen next depends on what has been chosen."""
        self._asker(request)
        plan = Plan.model_validate_json(await request.read())
        if plan.measure not in plan.measures():
            plan.measure = next(iter(plan.measures()))
        experiment = plan.experiment(0, {})
        return web.json_response(
            {
                "question": experiment.question,
                "labels": experiment.labels,
                "measure": plan.measure,
                "changes": plan.changes(),
                "measures": plan.measures(),
                "predictions": plan.predictions(),
                "warnings": plan.warnings({}),
            }
        )

    async def sheet(self, request: web.Request) -> web.Response:
        asker, wanted = self._asker(request), await read(request, Wanted)
        if wanted.notes and asker != TEACHER:
            raise Refusal(401, _("This needs the teacher's key."), "key")
        if not (it := INVESTIGATIONS.get(wanted.investigation)):
            raise UserError(_("There is no such investigation."))
        return web.json_response({"text": it.notes() if wanted.notes else it.worksheet()})

    async def start(self, request: web.Request) -> web.Response:
        asker, plan = self._asker(request), Plan.model_validate_json(await request.read())
        if not plan.expected:
            raise UserError(_("Make a prediction first."))
        self._queue.add(self._folder(asker), plan.experiment(new_seed(), {}))
        return web.json_response({})

    async def stop(self, request: web.Request) -> web.Response:
        self._queue.stop(self._folder(self._asker(request)))
        return web.json_response({})

    async def state(self, request: web.Request) -> web.Response:
        asker = self._asker(request)
        frozen = self._service.room.record.frozen and asker != TEACHER
        return web.json_response({"frozen": frozen, **self._queue.state(self._folder(asker))})

    async def finished(self, request: web.Request) -> web.Response:
        people = {(asker := self._asker(request)): ""}
        if asker == TEACHER:
            people |= {it.id: it.name for it in self._service.room.record.pupils}

        def look() -> list[dict[str, object]]:
            rows: list[dict[str, object]] = []
            for whose, name in people.items():
                for number, folder in finished(self._folder(whose)).items():
                    with suppress(UserError):
                        question = Results.open(folder).experiment.question
                        rows.append(
                            {"whose": whose, "name": name, "number": number, "question": question}
                        )
            return rows

        return web.json_response(await asyncio.to_thread(look))

    async def summary(self, request: web.Request) -> web.Response:
        folder, _wanted = await self._experiment(request)
        summary = await asyncio.to_thread(summarise, Results.open(folder))
        return web.json_response(summary.model_dump())

    async def file(self, request: web.Request) -> web.Response:
        folder, wanted = await self._experiment(request)
        with reading(path := folder / (REPORT if wanted.file == "report" else RUNS)):
            return web.json_response({"text": path.read_text(encoding="utf-8")})

    async def film(self, request: web.Request) -> web.Response:
        folder, wanted = await self._experiment(request)
        if (asker := self._asker(request)) in self._films or len(self._films) >= MOST_FILMS_WAITING:
            raise Refusal(429, _("Too many runs are being fetched. Try again in a moment."))
        self._films.add(asker)
        try:
            async with self._filming:
                return web.json_response(await asyncio.to_thread(_film, folder, wanted))
        finally:
            self._films.discard(asker)

    def _asker(self, request: web.Request) -> str:
        key = key_of(request)
        pupil = self._service.room.roster.by_key(key)
        if not (pupil or is_same_secret(key, self._service.teacher.key)):
            raise Refusal(401, _("Join the class first."), "key")
        if not self._requests.allows(asker := pupil.id if pupil else TEACHER):
            raise too_often()
        if pupil:
            self._service.room.workspace(pupil).hear_from_another_page()
        return asker

    def _folder(self, whose: str) -> Path:
        """It goes by id, so that renaming a pupil cannot move it under a running experiment."""
        return self._service.room.roster.folder / OWN_FOLDER / "experiments" / whose

    async def _experiment(self, request: web.Request) -> tuple[Path, Wanted]:
        whose, wanted = self._asker(request), await read(request, Wanted)
        if whose == TEACHER and wanted.whose not in ("", TEACHER):
            whose = self._service.room.roster.by_id(wanted.whose).id
        if not (folder := finished(self._folder(whose)).get(wanted.number)):
            raise UserError(_("There is no such experiment."))
        return folder, wanted


def _film(folder: Path, wanted: Wanted) -> object:
    child = ChildProcess(f"{JOBS}:film_run", folder, wanted.run, wanted.year)
    with closing(child), suppress(ChildCrashed):
        if child.ready(PATIENCE):
            return child.receive()
    raise UserError(_("That run could not be played. Try again."))
