import pytest

from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.scenes import find_scene


@pytest.fixture
def sketch(tmp_path):
    """Writes a sketch, and starts it."""

    def start(code, closing="run()", seed=1):
        path = tmp_path / "sketch.py"
        path.write_text(f"from pondlight import *\n{code}\n{closing}\n", encoding="utf-8")
        scene = find_scene(str(path), seed)
        return Session(RunConfig(scene, scene.settings(), seed))

    return start
