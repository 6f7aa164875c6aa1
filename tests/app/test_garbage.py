import subprocess
import sys

import pytest
from helpers import ROOT

TWO_SCENES_WITH_GAPS_BETWEEN = """
from exhibit_tools import megabytes
from pondlight.app.garbage import freeze_the_heap

class World: pass

worlds = [World(), World()]
for world in worlds:
    freeze_the_heap(world)
blocks = [b"x" * size for size in [100_000, 1000] * 1000]
del blocks[::2]
before = megabytes("self")
freeze_the_heap(World())
print(before - megabytes("self"))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_a_new_scene_gives_the_gaps_in_the_heap_back_to_the_system():
    command = [sys.executable, "-c", TWO_SCENES_WITH_GAPS_BETWEEN]
    assert int(subprocess.check_output(command, cwd=ROOT / "scripts")) > 80  # of 95 MB
