"""What the teacher's page shows."""

import time
from functools import lru_cache
from typing import Any

from pondlight.classroom.server.room import Room
from pondlight.classroom.server.roster import Pupil
from pondlight.classroom.server.service import ClassService
from pondlight.core.text import alphabetical
from pondlight.web.addresses import qr_picture

_qr = lru_cache(maxsize=4)(qr_picture)


def teacher_view(service: ClassService) -> dict[str, Any]:
    room, record, way_in = service.room, service.room.record, service.way_in()
    pupils, queue = sorted(record.pupils, key=lambda it: alphabetical(it.name)), room.drawings
    switches = "locked", "frozen", "show_address", "drawing_time", "drawings_swim"
    return {
        "now": int(time.time()),
        "wayIn": way_in | {"qr": _qr(way_in["link"]), "addresses": list(service.addresses)},
        "classes": {
            "open": room.roster.folder.name,
            "all": service.classes(),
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
        "camera": service.camera_state(),
    }


def _row(room: Room, pupil: Pupil) -> dict[str, Any]:
    workspace, (fish, approved) = room.workspace(pupil), room.fish_name(pupil)
    stuck = workspace.mistake and {
        "words": workspace.mistake.sentence,
        "line": workspace.mistake.line,
        "code": workspace.mistake.code[:200],
        "since": int(workspace.stuck_since),
    }
    return {
        "id": pupil.id,
        "name": pupil.name,
        "listed": pupil.listed,
        "here": workspace.is_attended,
        "started": workspace.text is not None,
        "fish": fish,
        "fishWaits": not (approved or fish in room.record.refused_names),
        "hidden": pupil.hidden,
        "lit": bool(room.spotlight and room.spotlight.pupil == pupil.id),
        "canShow": bool(workspace.swimming),
        "elsewhere": "" if workspace.lesson == room.lesson else workspace.lesson.heading,
        "met": [goal in workspace.met for goal in workspace.lesson.goals],
        "mistake": stuck,
        "problem": workspace.problem,
        "progressAt": int(workspace.progress_at),
    }
