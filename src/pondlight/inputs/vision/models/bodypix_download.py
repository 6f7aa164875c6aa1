"""Fetches BodyPix from its publisher. Tracking works without it, for up to four people."""

import os
import shutil
import tempfile
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from pondlight.core.errors import UserError
from pondlight.core.file_writing import atomic_path
from pondlight.core.files import file_sha256
from pondlight.core.folders import cache_folder
from pondlight.core.messages import _

BODYPIX = "bodypix_mobilenet_v1_075_720_1280_16_quant.tflite"
SHA256 = "6abaed4ad9080cafd327d0f03fd23f0c46d4409b75b6e23abde9a35582067696"
COMMIT = "a46c428d729741c82f64550d742b2c65fe92999b"
URL = f"https://raw.githubusercontent.com/google-coral/project-bodypix/{COMMIT}/models/{BODYPIX}"
PATIENCE = 8.0  # seconds with no byte received
RETRY_SECONDS = 24 * 3600  # after a failure, so that a blocked network delays only one start a day


def has_bodypix(folder: Path) -> bool:
    try:
        state = (folder / BODYPIX).stat()
    except OSError:
        return False
    return _is_whole(folder / BODYPIX, state.st_size, state.st_mtime_ns, state.st_ctime_ns)


@lru_cache(maxsize=4)
def _is_whole(path: Path, *_state: int) -> bool:
    """The file is read again only if it has changed."""
    return file_sha256(path) == SHA256


def fetch_bodypix(folder: Path) -> None:
    """Raise UserError if it cannot be had. PONDLIGHT_BODYPIX_URL names a mirror, or is empty."""
    if not (url := os.environ.get("PONDLIGHT_BODYPIX_URL", URL)) or has_bodypix(folder):
        return
    import pooch

    pooch.get_logger().setLevel("ERROR")
    try:
        with tempfile.TemporaryDirectory(prefix="pondlight-") as work:
            downloader = pooch.HTTPDownloader(timeout=PATIENCE)
            fetched = pooch.retrieve(url, SHA256, BODYPIX, work, downloader=downloader)
            with atomic_path(folder / BODYPIX) as draft:
                shutil.copyfile(fetched, draft)
    except (OSError, ValueError):  # ValueError is a wrong hash
        raise UserError(
            _(
                "The model for crowds could not be downloaded, so up to four people are tracked. "
                'Run "pondlight models" to try again.'
            )
        ) from None


def try_bodypix(folder: Path) -> None:
    """Fetch it if that can be done, and has not failed lately."""
    failed = cache_folder() / "bodypix-failed"
    with suppress(OSError):
        if 0 <= time.time() - failed.stat().st_mtime < RETRY_SECONDS:
            return
    try:
        fetch_bodypix(folder)
    except UserError:
        with suppress(OSError):
            failed.parent.mkdir(parents=True, exist_ok=True)
            failed.touch()
