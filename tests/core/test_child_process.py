import subprocess
import sys
from contextlib import closing

import pytest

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
