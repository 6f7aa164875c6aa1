"""Ends a child process and all that it started, once its parent has closed it or has died.

It is a process of its own, because a hung child cannot end itself and a killed parent cannot end
anything. It runs as a plain script, with the child's process id and its seconds to end in, and acts
when its standard input closes. The child leads its own process group.
"""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress

EXIT_SECONDS = 8.0  # for a child to save and end by itself
GROUP_EXIT_SECONDS = 1.0  # for its children to do the same
# On Windows, this gives a program a hidden console of its own, so it outlives the user's.
OWN_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def start(child: int) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-I", "-S", __file__, str(child), str(EXIT_SECONDS)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=OWN_CONSOLE,
    )


if sys.platform == "win32":
    import _winapi

    def guard(child: int, seconds: float) -> None:
        held = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, child)  # so its id is not reused
        sys.stdin.read()
        if _winapi.WaitForSingleObject(held, round(1000 * seconds)) == _winapi.WAIT_TIMEOUT:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(child)], check=False)

else:

    def guard(child: int, seconds: float) -> None:
        sys.stdin.read()
        _kill_after(seconds, os.kill, child)
        _kill_after(GROUP_EXIT_SECONDS, os.killpg, child)

    def _kill_after(seconds: float, send: Callable[[int, int], None], target: int) -> None:
        deadline = time.monotonic() + seconds
        with suppress(OSError):  # it has gone
            while time.monotonic() < deadline:
                send(target, 0)
                time.sleep(0.05)
            send(target, signal.SIGKILL)


if __name__ == "__main__":
    guard(int(sys.argv[1]), float(sys.argv[2]))
