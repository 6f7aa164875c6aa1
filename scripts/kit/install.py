"""Installs Pondlight from the folder that this file is in, for this user alone.

python install.py [FOLDER]
"""

import json
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

KIT = Path(__file__).resolve().parent
WHERE = (
    "import json, platformdirs; from pondlight.core.folders import models_folder; "
    "print(json.dumps([str(models_folder()), platformdirs.user_desktop_dir()]))"
)
# The paths go in by the environment, so that none can be read as code.
SHORTCUT = (
    "$it = (New-Object -ComObject WScript.Shell).CreateShortcut($env:LINK); "
    "$it.TargetPath = $env:PROGRAM; $it.Arguments = '-P -m pondlight'; "
    "$it.IconLocation = $env:ICON; $it.WindowStyle = 7; $it.Save()"
)


def check_kit() -> None:
    kit = json.loads((KIT / "kit.json").read_text())
    linux = "linux-arm" if platform.machine() == "aarch64" else "linux"
    here = {"win32": "windows", "darwin": "macos"}.get(sys.platform, linux)
    python = "{}.{}".format(*sys.version_info)
    if (here, python) != (kit["platform"], kit["python"]):
        sys.exit(
            f"This folder is for {kit['platform']} with Python {kit['python']}. Build one for this "
            f"computer with: python run.py kit FOLDER --platform {here} --python {python}"
        )


def install(home: Path) -> Path:
    """Return its Python. pip runs from its own wheel, since some systems come without it."""
    if home.exists() and any(home.iterdir()) and not (home / "pyvenv.cfg").exists():
        sys.exit(f"{home} holds other files. Name a new folder: python install.py FOLDER")
    print(f"Installing into {home}. This takes a minute or two.", flush=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    env = os.environ | {"PYTHONPATH": str(next(KIT.glob("wheels/pip-*.whl")))}
    pip = [python, "-m", "pip", "--isolated", "install", "--quiet", "--no-index", "--no-deps"]
    subprocess.run([*pip, "--force-reinstall", *KIT.glob("wheels/*.whl")], check=True, env=env)
    return python


def leave_icon(python: Path, home: Path, desktop: Path) -> Path:
    picture = shutil.copy(next(KIT.glob("icon.*")), home)
    desktop.mkdir(parents=True, exist_ok=True)
    if os.name == "nt":
        icon = desktop / "Pondlight.lnk"
        env = os.environ | {"LINK": str(icon), "PROGRAM": str(python), "ICON": str(picture)}
        subprocess.run(["powershell", "-NoProfile", "-Command", SHORTCUT], check=True, env=env)
        return icon
    if sys.platform == "darwin":
        icon = desktop / "Pondlight.command"
        text = f"#!/bin/sh\nexec {shlex.quote(str(python))} -P -m pondlight\n"
    else:
        icon = desktop / "Pondlight.desktop"
        quoted = re.sub(r'(["`$\\])', r"\\\1", str(python)).replace("\\", "\\\\").replace("%", "%%")
        text = f"[Desktop Entry]\nType=Application\nName=Pondlight\nIcon={picture}\n"
        text += f'Exec="{quoted}" -P -m pondlight\n'
    icon.write_text(text, encoding="utf-8")
    icon.chmod(0o755)
    return icon


def main() -> None:
    check_kit()
    usual = Path(os.environ.get("LOCALAPPDATA") or Path.home() / ".local") / "pondlight-program"
    home = Path(sys.argv[1]).absolute() if sys.argv[1:] else usual
    python = install(home)
    models, desktop = json.loads(subprocess.check_output([python, "-I", "-c", WHERE]))
    shutil.copytree(KIT / "models", models, copy_function=shutil.copyfile, dirs_exist_ok=True)
    subprocess.run([python, "-I", "-m", "pondlight", "learn", "prepare"], check=True)
    print(f"Done. Double-click {leave_icon(python, home, Path(desktop))}")


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Pondlight could not be installed: {getattr(error, 'strerror', 'see above')}.")
