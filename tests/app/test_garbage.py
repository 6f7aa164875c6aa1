import subprocess
import sys

import pytest

TWO_SCENES_WITH_GAPS_BETWEEN = """
import re
from pathlib import Path
from pondlight.app.garbage import freeze_the_heap

class World: pass

def megabytes():
    return int(re.search(r"RssAnon:\\s+(\\d+)", Path("/proc/self/status").read_text())[1]) // 1024

worlds = [World(), World()]
for world in worlds:
    freeze_the_heap(world)
blocks = [b"x" * size for size in [100_000, 1000] * 1000]
del blocks[::2]
before = megabytes()
freeze_the_heap(World())
print(before - megabytes())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_a_new_scene_gives_the_gaps_in_the_heap_back_to_the_system():
    command = [sys.executable, "-c", TWO_SCENES_WITH_GAPS_BETWEEN]
    assert int(subprocess.check_output(command)) > 80  # of 95 MB
