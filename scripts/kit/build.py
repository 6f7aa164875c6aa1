"""Build a folder that installs Pondlight with no network and no admin rights."""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from platforms import PLATFORMS, PYTHONS, ROOT, resolve

from pondlight.core.errors import UserError
from pondlight.inputs.vision.models.files import fetch_models

STARTERS = {
    "windows": (
        "Install.bat",
        '@py -{python} "%~dp0install.py" || python "%~dp0install.py"\r\n@pause\r\n',
    ),
    "macos": ("Install.command", '#!/bin/sh\npython{python} "$(dirname "$0")/install.py"\n'),
}
LINUX_STARTER = "install.sh", STARTERS["macos"][1]
README = """Pondlight, for {platform} with Python {python}

1. If this computer has no Python {python}, install it first, for your own user alone.
2. Open {starter}, or run: python install.py
3. Double-click Pondlight on the desktop.

It needs no network and no admin rights. This folder can be taken away afterwards.
"""


def this_platform() -> str:
    linux = "linux-arm" if platform.machine() == "aarch64" else "linux"
    return {"win32": "windows", "darwin": "macos"}.get(sys.platform, linux)


def pip(*arguments: object) -> None:
    command = [sys.executable, "-m", "pip", "--quiet", *map(str, arguments)]
    if subprocess.run(command, stdout=sys.stderr).returncode:
        sys.exit("The wheels could not be fetched. Is the network up?")


def build(kit: Path, target: str, python: str) -> None:
    tags = [f"--platform={tag}" for tag in PLATFORMS[target][1]]
    wanted = "--no-deps", "--only-binary=:all:", f"--python-version={python}", *tags
    pip("download", *wanted, "--dest", kit / "wheels", *resolve(target, python))
    pip("wheel", "--no-deps", "--wheel-dir", kit / "wheels", ROOT)
    shutil.copytree(fetch_models(), kit / "models")
    shutil.copy(Path(__file__).with_name("install.py"), kit)
    with Image.open(ROOT / "src/pondlight/app/window/icon.png") as icon:
        icon.save(kit / ("icon.ico" if target == "windows" else "icon.png"))
    starter, text = STARTERS.get(target, LINUX_STARTER)
    (kit / starter).write_bytes(text.format(python=python).encode())
    (kit / starter).chmod(0o755)
    (kit / "kit.json").write_text(json.dumps({"platform": target, "python": python}))
    (kit / "README.txt").write_text(README.format(platform=target, python=python, starter=starter))


def main() -> None:
    parser = argparse.ArgumentParser("python run.py kit", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--platform", choices=PLATFORMS, default=this_platform())
    parser.add_argument("--python", choices=PYTHONS, default="{}.{}".format(*sys.version_info))
    asked = parser.parse_args()
    folder = asked.folder.expanduser().absolute()
    if os.path.lexists(folder):
        sys.exit(f"{folder} already exists, and was left as it is. Name a new folder.")
    try:
        with tempfile.TemporaryDirectory(dir=folder.parent) as draft:
            build(Path(draft, "kit"), asked.platform, asked.python)
            Path(draft, "kit").rename(folder)
    except (OSError, UserError) as error:
        sys.exit(f"Cannot build {folder}: {error}")
    print(folder)


if __name__ == "__main__":
    main()
