"""How long a video file says that it is.

PyAV reports a cut-off MP4 or AVI. It reads a cut-off Matroska, WMV or MPEG-TS file as if it were a
short one, so those are checked here.
"""

from typing import BinaryIO

MATROSKA, SEGMENT = b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67"
WMV = bytes.fromhex("3026b2758e66cf11a6d900aa")
WMV_PROPERTIES = bytes.fromhex("a1dcab8c47a9cf118ee400c00c205365")
TS_SYNC = 0x47
TS_PACKETS = {188: 188, 192: 188, 204: 204}  # each size, and how far from its end it has TS_SYNC


def promised_bytes(file: BinaryIO) -> int:
    """Return the least size of the whole file, or 0 where its format does not say."""
    start = file.read(12)
    if start.startswith(MATROSKA):
        return _matroska(file)
    if start == WMV:
        properties = file.read(65536).partition(WMV_PROPERTIES)[2]
        return int.from_bytes(properties[24:32], "little")
    return 0


def ends_early(file: BinaryIO, container: str) -> bool:
    """Say whether a file written as a stream stops inside one of its own blocks."""
    length = file.seek(0, 2)
    if container == "mpegts":
        file.seek(max(length - 3 * max(TS_PACKETS), 0))
        tail = file.read()
        return not any(set(tail[-back::-size]) == {TS_SYNC} for size, back in TS_PACKETS.items())
    if container != "matroska,webm":
        return False
    file.seek(0)
    while (start := file.tell()) < length:
        name_length = 9 - file.read(1)[0].bit_length()
        if name_length > 4:  # padding, not an element
            return False
        if file.seek(start + name_length) >= length:
            return True
        size = _element_size(file)  # of unknown size, it is stepped into and not over
        file.seek(size, 1)
    return file.tell() > length


def _matroska(file: BinaryIO) -> int:
    file.seek(len(MATROSKA))
    file.seek(_element_size(file), 1)
    return _element_size(file) + file.tell() if file.read(4) == SEGMENT else 0


def _element_size(file: BinaryIO) -> int:
    """Read a Matroska size. A file written as a stream leaves it unknown, which counts as 0."""
    first = file.read(1)
    length = 9 - int.from_bytes(first).bit_length()
    unknown = (1 << 7 * length) - 1
    size = int.from_bytes(first + file.read(length - 1)) & unknown
    return 0 if size == unknown or length > 8 else size
