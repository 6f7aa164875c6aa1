"""Everything that the manual shows is run, page by page, as a reader would type it.

Its links are checked by `mkdocs build --strict`.
"""

import re
import runpy
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import photos
import pytest
from helpers import ROOT, environment
from PIL import ImageGrab

from pondlight.core.folders import models_folder

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def commands(page):
    for line in "".join(blocks(page, "sh")).splitlines():
        words = shlex.split(line, comments=True)
        if words[:2] == ["python", "run.py"]:  # CI itself is the run of its set-up
            words[:2] = ["pondlight"]
        if words and words != ["pondlight", "test"]:  # which would start these tests again
            yield tuple(words)


def commands_by_page():
    """Give each command to the first page that shows it, so that it runs only once."""
    first, by_page = {}, {}
    for page in PAGES:
        for words in commands(page):
            first.setdefault(words, page)
    for words, page in first.items():
        by_page.setdefault(page, []).append(words)
    return by_page


COMMANDS = commands_by_page()


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.fixture
def folder(tmp_path, footage, page):
    """Holds the files that the pages take a reader to have."""
    shutil.copy(footage / "hands/walk.mkv", tmp_path / "waving.mp4")
    for sketch in blocks(page, "py")[:1]:
        (tmp_path / "sketch.py").write_text(sketch, encoding="utf-8")
    if "stick/models" in page.read_text(encoding="utf-8"):
        shutil.copytree(models_folder(), tmp_path / "stick/models")
    solution = min(ROOT.glob("src/pondlight/classroom/lessons/*/solution.py"))
    shutil.copy(solution, tmp_path / "finished.py")
    for name in "scans", "class/Zoë":
        (tmp_path / name).mkdir(parents=True)
    shutil.copy(solution, tmp_path / "class/Zoë/lesson_1.py")
    return tmp_path


def type_in(words, folder, desk):
    """Run a command to its end, or until it is showing something, and then stop it."""
    path = f"{Path(sys.executable).parent}:{environment()['PATH']}"
    env = environment(DISPLAY=desk.display, PATH=path, BROWSER="true", VISUAL="true")
    if "photo.jpg" in words:
        photos.photograph(photos.coloured_sheet()).save(folder / "photo.jpg")
    desk.wait_until(lambda screen: not screen.any())
    with (
        (log := folder / "said.txt").open("w") as said,
        subprocess.Popen(["env", *words], cwd=folder, env=env, stdout=said, stderr=said) as command,
    ):
        try:
            while command.poll() is None:
                colors = ImageGrab.grab(xdisplay=desk.display).getcolors(300)
                if colors is None or "Ctrl-C" in log.read_text():
                    command.terminate()
                    break
                time.sleep(0.2)
            assert command.wait(60) == 0, f"{shlex.join(words)}\n{log.read_text()}"
        finally:
            command.kill()


@pytest.mark.parametrize("page", COMMANDS, ids=name_of)
def test_the_commands_work(page, folder, desk):
    for words in COMMANDS[page]:
        type_in(words, folder, desk)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=name_of)
def test_the_python_runs(page, folder):
    for code in blocks(page, "python"):
        subprocess.run([sys.executable, "-c", code], cwd=folder, env=environment(), check=True)


def test_the_contents_list_every_page():
    contents = ROOT / "docs/README.md"
    links = re.findall(r"\]\(([^)]+)\)", contents.read_text(encoding="utf-8"))
    listed = {contents, *(contents.parent / link for link in links)}
    assert set(ROOT.glob("docs/**/*.md")) <= listed


def test_the_settings_page_is_up_to_date():
    script = runpy.run_path(str(ROOT / "scripts/settings_page.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"]()
