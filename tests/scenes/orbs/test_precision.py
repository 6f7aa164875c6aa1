from pondlight.scenes.orbs.cameras import ROOM_ORIGIN, from_room
from pondlight.scenes.orbs.catalogue import ENTRIES


def test_places_that_come_as_tuples_keep_double_precision():
    assert tuple(from_room(tuple(ROOM_ORIGIN))) == (0, 0, 0)
    parts = [part for entry in ENTRIES for it in entry.stage.modules for part in it.at]
    assert all(abs(part - round(part, 5)) < 1e-12 for part in parts)
