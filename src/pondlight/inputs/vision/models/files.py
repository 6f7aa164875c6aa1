"""Fetching Google's tracking models, once.

They are published inside a wheel, which is downloaded and unzipped but never installed. pip does
the download, so the user's own index, proxy and certificate settings apply.
"""

import os
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from pondlight.core.errors import UserError
from pondlight.core.files import atomic_path, file_sha256
from pondlight.core.folders import models_folder
from pondlight.core.messages import _
from pondlight.inputs.vision.models.bodypix_download import try_bodypix

Progress = Callable[[float], None]

# The models are the same in every build, so every machine asks for this one.
WHEEL = ("--python-version", "3.11", "--platform", "manylinux2014_x86_64", "mediapipe==0.10.18")
WHEEL_SHA256 = "12db0f7b1cc18e2e3f604f6e95020b82c214c470d7d94ff32eeb8f8729a45ec3"

PATIENCE = 20.0  # seconds with no byte received; pip alone waits minutes on a silent network
TICK = 0.1  # seconds between reports of progress


class Member(NamedTuple):
    """A file that is kept from the wheel."""

    path: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


MEMBERS = (
    Member(
        "mediapipe/modules/palm_detection/palm_detection_lite.tflite",
        1_985_440,
        "e9a4aaddf90dda56a87235303cf00e4c2d3fb28725f68fd88772997dac905c18",
    ),
    Member(
        "mediapipe/modules/hand_landmark/hand_landmark_lite.tflite",
        2_071_597,
        "048edd3645c9bf7397d19a9f6e3a42957d6e414c9bea6598030a2e9b624156e6",
    ),
    Member(
        "mediapipe/modules/face_detection/face_detection_full_range_sparse.tflite",
        676_746,
        "2c3728e6da56f21e21a320433396fb06d40d9088f2247c05e5635a688d45dfe1",
    ),
    Member(
        "mediapipe/modules/face_landmark/face_landmark.tflite",
        1_242_398,
        "1055cb9d4a9ca8b8c688902a3a5194311138ba256bcc94e336d8373a5f30c814",
    ),
    Member(
        "mediapipe/modules/pose_detection/pose_detection.tflite",
        2_959_046,
        "9ba9dd3d42efaaba86b4ff0122b06f29c4122e756b329d89dca1e297fd8f866c",
    ),
    Member(
        "mediapipe/modules/pose_landmark/pose_landmark_full.tflite",
        6_440_512,
        "e9a5c5cb17f736fafd4c2ec1da3b3d331d6edbe8a0d32395855aeb2cdfd64b9f",
    ),
    Member(
        "mediapipe-0.10.18.dist-info/LICENSE",
        12_331,
        "8707eef0533987efc5b155d64761eeb6e20793f50b9bd1a68dad1cf4719d0ed8",
    ),
)


def models_ready() -> bool:
    """Say whether every file is there at its right size. `fetch_models` also checks the hashes."""
    folder = models_folder()
    try:
        return all((folder / member.name).stat().st_size == member.size for member in MEMBERS)
    except OSError:
        return False


def fetch_models(progress: Progress | None = None) -> Path:
    """Return the folder of models, first downloading any that are missing or damaged.

    `progress` gets 0 to 1, several times a second, and only if there is a download. An exception
    raised from it cancels the download.
    """
    folder = models_folder()
    wanted = [member for member in MEMBERS if file_sha256(folder / member.name) != member.sha256]
    if wanted:
        _unpack(wanted, folder, progress or (lambda fraction: None))
    try_bodypix(folder)
    return folder


def _unpack(wanted: list[Member], folder: Path, report: Progress) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()  # refuse a read-only folder before the download
        with (
            tempfile.TemporaryDirectory(prefix="pondlight-", ignore_cleanup_errors=True) as work,
            zipfile.ZipFile(_download(Path(work), report)) as wheel,
        ):
            for member in wanted:
                with atomic_path(folder / member.name) as draft:
                    draft.write_bytes(wheel.read(member.path))
    except OSError as error:
        raise UserError(
            _(
                "Cannot put the tracking models in {folder}: {reason}. "
                "Set PONDLIGHT_MODELS to a folder that you can write to."
            ).format(folder=folder, reason=error.strerror)
        ) from None
    report(1.0)


def _download(work: Path, report: Progress) -> Path:
    """Download the wheel into `work` and check it."""
    command = [sys.executable, "-P", "-m", "pip", "download", "--no-deps", "--only-binary", ":all:"]
    command += ["--no-input", "--no-cache-dir", "--disable-pip-version-check", "--retries", "1"]
    command += ["--progress-bar", "raw", "--dest", str(work), *WHEEL]
    # pip's own drafts go into `work` too, so that stopping it leaves nothing behind.
    settings = {**os.environ, "TMPDIR": str(work), "PIP_QUIET": "0"}
    log = work / "pip.log"
    with log.open("wb") as output:
        pip = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=settings
        )
    try:
        _watch(pip, log, report)
    finally:
        pip.kill()
        pip.wait()
    wheel = next(work.glob("*.whl"), None)
    if wheel is None:
        raise UserError(
            _(
                "The tracking models could not be downloaded. Check the network, or copy them from "
                "another machine and set PONDLIGHT_MODELS to their folder."
            )
        )
    if file_sha256(wheel) != WHEEL_SHA256:
        raise UserError(
            _(
                "The download of the tracking models was damaged or altered, so it was not used. "
                'Run "pondlight models" to try again.'
            )
        )
    return wheel


def _watch(pip: subprocess.Popen[bytes], log: Path, report: Progress) -> None:
    """Report pip's progress until it ends or stalls."""
    received, fraction, idle = 0, 0.0, 0.0
    while idle < PATIENCE:
        report(fraction)
        try:
            pip.wait(TICK)
            return
        except subprocess.TimeoutExpired:
            idle += TICK
        for done, total in re.findall(rb"Progress (\d+) of (\d+)\s", log.read_bytes())[-1:]:
            if int(done) != received:
                received, idle = int(done), 0.0
                fraction = min(received / int(total), 0.99) if int(total) else 0.0
