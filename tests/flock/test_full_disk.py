import subprocess
import sys

KERNEL = """
import resource, signal
from pondlight.flock.jit import kernel

signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
print(kernel(lambda n: n + 1)(1))
"""


def test_a_kernel_runs_although_its_machine_code_cannot_be_kept(tmp_path):
    (script := tmp_path / "adding.py").write_text(KERNEL)
    assert subprocess.check_output([sys.executable, script], text=True) == "2\n"
