"""An X server that nobody sees, for tests, pictures and benchmarks."""

import subprocess
from contextlib import contextmanager


@contextmanager
def x_server(width, height):
    """Yield its DISPLAY, once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    command += ["-screen", "0", f"{width}x{height}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
