"""The wheels that each platform needs. Run it to check that every platform has them all."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PYTHONS = "3.11", "3.12", "3.13", "3.14"
LINUX = "2014", *(f"_2_{minor}" for minor in range(17, 32))
# What uv calls each platform, and the tags that pip takes for it.
PLATFORMS = {
    "windows": ("x86_64-pc-windows-msvc", ["win_amd64"]),
    "macos": ("aarch64-apple-darwin", ["macosx_14_0_arm64"]),
    "linux": ("x86_64-manylinux_2_31", [f"manylinux{it}_x86_64" for it in LINUX]),
    "linux-arm": ("aarch64-manylinux_2_31", [f"manylinux{it}_aarch64" for it in LINUX]),
}


def resolve(platform: str, python: str, *extras: str) -> list[str]:
    """Return exact versions. pip alone would judge each requirement's marker by this machine."""
    command = [sys.executable, "-m", "uv", "pip", "compile", str(ROOT / "pyproject.toml")]
    command += ["--python-platform", PLATFORMS[platform][0], "--python-version", python]
    command += ["--only-binary", ":all:", "--no-header", "--no-annotate", "--quiet"]
    command += [f"--extra={extra}" for extra in extras]
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0", "UV_SYSTEM_CERTS": "1"}
    done = subprocess.run(command, capture_output=True, text=True, env=env, cwd=ROOT)
    if done.returncode:
        sys.exit(f"Python {python} on {platform} lacks a wheel:\n{done.stderr}")
    return done.stdout.split()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", nargs="+", default=PYTHONS)
    parser.add_argument("--extra", nargs="+", default=[])
    asked = parser.parse_args()
    for platform in PLATFORMS:
        for python in asked.python:
            wheels = resolve(platform, python, *asked.extra)
            print(f"{platform}, Python {python}: {len(wheels)} wheels")
