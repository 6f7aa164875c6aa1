"""How long a video file says that it is.

FFmpeg reads a file that was cut off as if it were a short one, so the length is checked here.
"""

from typing import BinaryIO

MATROSKA, SEGMENT = b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67"
WMV = bytes.fromhex("3026b2758e66cf11a6d900aa")
WMV_PROPERTIES = bytes.fromhex("a1dcab8c47a9cf118ee400c00c205365")
TS_SYNC = 0x47
TS_PACKETS = {188: 188, 192: 188, 204: 204}  # each size, and how far from its end it has TS_SYNC
MP4_BOXES = set(b"ftyp moov mdat moof meta free skip wide sidx uuid".split())  # HEIC and AVIF too


def promised_bytes(file: BinaryIO) -> int:
    """Return the least size of the whole file, or 0 where its format does not say."""
    start = file.read(12)
    if start.startswith(MATROSKA):
        return _matroska(file)
    if start[4:8] in MP4_BOXES:
        return _mp4(file)
    if start.startswith(b"RIFF") and start.endswith(b"AVI ") and start[4:8] != b"\xff" * 4:
        return 8 + int.from_bytes(start[4:8], "little")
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


def _mp4(file: BinaryIO) -> int:
    end, length = 0, file.seek(0, 2)
    while end < length:
        file.seek(end)
        header = file.read(16)
        size = int.from_bytes(header[:4])
        if size == 1:
            size = int.from_bytes(header[8:])
        if header[4:8] not in MP4_BOXES or size < 8:  # some phones add a trailer of their own
            break
        end += size
    return end
