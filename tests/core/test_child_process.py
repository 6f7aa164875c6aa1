import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from pondlight.core import process_guard
from pondlight.core.child_process import ChildCrashed, ChildProcess
from pondlight.core.errors import UserError


def ending(code):
    with closing(ChildProcess("helpers:run_in_child", code)) as child:
        child.send(20)
        assert child.receive() == 21
        return child.receive()


def test_the_parent_hears_how_a_job_ended():
    assert ending("pass") is None
    with pytest.raises(UserError, match=r"^Plug it in$"):
        ending("from pondlight.core.errors import UserError; raise UserError('Plug it in')")
    with pytest.raises(ChildCrashed) as crash:
        ending("1 / 0")
    assert crash.value.cause.startswith("ZeroDivision") and "run_in_child" in crash.value.trace
    with pytest.raises(ChildCrashed) as crash:
        ending("import os; os._exit(7)")
    assert crash.value.exit_code == 7


def test_a_script_with_no_main_guard_is_not_run_again(tmp_path):
    code = "from pondlight.inputs.vision.sources import list_cameras\n"
    (script := tmp_path / "mine.py").write_text(code + "print('once')\nlist_cameras()\n")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (0, "once\n", "")


def saving_child(code):
    child = ChildProcess("helpers:run_in_child", code, saves_on_close=True)
    child.send(20)
    assert child.receive() == 21
    return child


def closes(child):
    (closer := threading.Thread(target=child.close, daemon=True)).start()
    closer.join(60)  # only keeps a failure from hanging
    return not closer.is_alive()


@pytest.mark.parametrize("crashed", [False, True])
def test_closing_waits_for_a_child_to_save_and_no_longer(crashed, monkeypatch, tmp_path):
    monkeypatch.setattr(process_guard, "EXIT_SECONDS", 600.0)
    saved = tmp_path / "saved"
    child = saving_child(f"link.closed.wait(); open({str(saved)!r}, 'w').close()")
    if crashed:
        child.kill()
    assert closes(child) and saved.exists() != crashed


def test_closing_kills_a_child_that_never_ends(monkeypatch):
    monkeypatch.setattr(process_guard, "EXIT_SECONDS", 0.2)
    child = saving_child("import time; time.sleep(600)")
    assert closes(child) and not Path(f"/proc/{child.pid}").exists()
