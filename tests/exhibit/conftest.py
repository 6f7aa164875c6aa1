from contextlib import ExitStack, closing

import pytest
from exhibit.running import run

from pondlight.exhibit.equipment.equipment import Equipment
from pondlight.exhibit.equipment.projector import Projector
from pondlight.exhibit.exhibit import Exhibit, ResumePoint
from pondlight.exhibit.programme import parse_programme
from pondlight.exhibit.staff_menu import open_staff_menu
from pondlight.gfx.context import drawable_size
from pondlight.gfx.target import Target


@pytest.fixture
def show(window, tmp_path, monkeypatch):
    """Opens a show, having closed the one before."""
    monkeypatch.setattr(
        "pondlight.exhibit.equipment.placement.connected", list
    )  # the window stays small
    monkeypatch.setattr(Projector, "flip", lambda self, flip=Projector.flip: grab(self, flip))

    def opened(text, *sources):
        stack.close()
        (path := tmp_path / "show.toml").write_text(text)
        programme = parse_programme(path.read_text(), path, to_play=True)
        equipment = Equipment(programme.equipment, programme.folder, window, sources)
        stack.callback(equipment.close)
        exhibit = stack.enter_context(
            closing(Exhibit(programme, equipment, ResumePoint(), open_staff_menu))
        )
        return run(exhibit)

    with ExitStack() as stack:
        yield opened


def grab(projector, flip):
    flip(projector)
    projector.wall = Target(drawable_size(projector.window)).read().astype(int)
