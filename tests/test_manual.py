"""Everything that the manual shows is run, page by page, as a reader would type it."""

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

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def commands(page):
    lines = (
        shlex.split(line, comments=True) for it in blocks(page, "sh") for line in it.splitlines()
    )
    # CI itself is the run of `python run.py`, which would otherwise start these tests again.
    return [words for words in lines if words and words[:2] != ["python", "run.py"]]


@pytest.fixture
def folder(tmp_path, footage):
    """Holds the files that the pages take a reader to have."""
    shutil.copy(footage / "hands/walk.mkv", tmp_path / "waving.mp4")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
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


@pytest.mark.parametrize(
    "page", [page for page in PAGES if commands(page)], ids=lambda page: page.name
)
def test_the_commands_work(page, folder, desk):
    for words in commands(page):
        type_in(words, folder, desk)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_the_python_runs(page, folder):
    for code in blocks(page, "python"):
        subprocess.run([sys.executable, "-c", code], cwd=folder, env=environment(), check=True)


def test_every_link_leads_somewhere():
    for page in PAGES:
        for link in re.findall(r"\]\(([^)]+)\)", page.read_text(encoding="utf-8")):
            name, _, anchor = link.partition("#")
            target = page.parent / (name or page.name)
            assert target.exists(), f"{page.name}: {link}"
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
                anchors = [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]
                assert anchor in anchors, f"{page.name}: {link}"


def test_the_settings_page_is_up_to_date():
    script = runpy.run_path(str(ROOT / "scripts/settings_page.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"]()
