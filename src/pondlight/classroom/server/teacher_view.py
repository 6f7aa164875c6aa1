"""What the teacher's page shows."""

import time
from functools import lru_cache
from typing import Any

from pondlight.classroom.server.room import Room
from pondlight.classroom.server.roster import Pupil
from pondlight.classroom.server.school import School
from pondlight.web.addresses import qr_picture

_qr = lru_cache(maxsize=4)(qr_picture)


def teacher_view(school: School) -> dict[str, Any]:
    room, record, way_in = school.room, school.room.record, school.way_in()
    pupils, queue = sorted(record.pupils, key=lambda it: it.name.casefold()), room.drawings
    switches = "locked", "frozen", "show_address", "drawing_time", "drawings_swim"
    return {
        "now": int(time.time()),
        "wayIn": way_in | {"qr": _qr(way_in["link"]), "addresses": list(school.addresses)},
        "classes": {
            "open": room.roster.folder.name,
            "all": school.classes(),
            "folder": str(room.roster.folder.absolute()),
        },
        "lesson": {
            "open": record.lesson,
            "all": [[name, it.heading] for name, it in room.lessons.items()],
            "goals": room.lesson.goal_words,
        },
        "switches": {name: getattr(record, name) for name in switches},
        "pupils": [_row(room, it) for it in pupils],
        "asking": [
            {"number": number, "name": room.roster.by_id(it.pupil).name}
            for number, it in room.asking.items()
        ],
        "waiting": [{"id": name, "name": it.name} for name, it in queue.waiting.items()],
        "kept": list(record.drawings),
        "camera": school.camera_state(),
    }


def _row(room: Room, pupil: Pupil) -> dict[str, Any]:
    desk, (fish, approved) = room.desk(pupil), room.fish_name(pupil)
    stuck = desk.mistake and {
        "words": desk.mistake.sentence,
        "line": desk.mistake.line,
        "code": desk.mistake.code[:200],
        "since": int(desk.stuck_since),
    }
    return {
        "id": pupil.id,
        "name": pupil.name,
        "listed": pupil.listed,
        "here": bool(desk.pages),
        "started": desk.text is not None,
        "fish": fish,
        "fishWaits": not (approved or fish in room.record.refused_names),
        "hidden": pupil.hidden,
        "lit": bool(room.spotlight and room.spotlight.pupil == pupil.id),
        "canShow": bool(desk.swimming),
        "elsewhere": "" if desk.lesson == room.lesson else desk.lesson.heading,
        "met": [goal in desk.met for goal in desk.lesson.goals],
        "mistake": stuck,
        "problem": desk.problem,
        "progressAt": int(desk.progress_at),
    }
