"""Turns every sheet on every page of a scan into a fish, exactly once."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from pondlight.classroom.drawing.cutout import cut_out
from pondlight.classroom.drawing.scan import Refused, open_scan
from pondlight.core import drawings
from pondlight.core.drawings.index import checksum
from pondlight.core.text import plain_text

MOST_BY_ONE_CHILD = 4  # pages in a file, or sheets on a page; more are a class's


@dataclass(frozen=True)
class Request:
    path: Path
    label: str  # what to call the file in a message
    name: str = ""
    name_is_guessed: bool = False
    faces: str | None = None
    once: bool = False  # whether to skip what was added before
    ticket: str = ""  # the same for every try at one request
    last_pages: Sequence[int] = ()  # those that have crashed the cutter


@dataclass(frozen=True)
class News:
    words: str
    refusal: bool = False


def add_scan(request: Request, starting: Callable[[int], None] = lambda _: None) -> Iterator[News]:
    """Yield a line for each fish and each refusal. Call `starting` before each page.

    A `UserError` means passing trouble, such as a full disk. The same request then carries on
    from where this one stopped, as it does after a kill.
    """
    try:
        scan = open_scan(request.path)
    except Refused as fault:
        yield News(plain_text(f"{request.label} {fault}"), refusal=True)
        return
    taken = drawings.is_taken(scan.digest)
    if taken and request.once:
        return
    by_content, by_request = checksum(scan.digest), checksum(scan.digest, request.ticket)
    known = (by_request,) if taken else (by_request, by_content)
    pages, any_fish = range(1, len(scan.pages) + 1), False
    for page in sorted(pages, key=lambda it: it in request.last_pages):
        starting(page)
        whole = drawings.Piece(page, 0, (by_content, by_request), known)
        if drawings.has_piece(whole):
            any_fish = True
            continue
        cuts: Sequence[Image.Image | Exception]
        try:
            pixels = scan.read(page)
        except Refused as fault:
            cuts = [fault]
        else:
            cuts = cut_out(pixels, request.faces)
            # A scanner may add pages to a file, whose earlier pages are then known by their look.
            by_look = checksum(os.path.realpath(request.path), hashlib.sha256(pixels.data).digest())
        a_class = request.name_is_guessed and max(len(pages), len(cuts)) > MOST_BY_ONE_CHILD
        name = "" if a_class else request.name
        for sheet, cut in enumerate(cuts, 1):
            if isinstance(cut, Exception):
                place = f", page {page}" * (len(pages) > 1) + f", sheet {sheet}" * (len(cuts) > 1)
                words = f"{request.label}{place}{',' * bool(place)} {cut}"
                yield News(plain_text(words), refusal=True)
                continue
            any_fish = True
            sought = (*known, by_look) if request.once else known
            piece = drawings.Piece(page, sheet, (*whole.noted_under, by_look), sought)
            if number := drawings.keep(drawings.Drawing(name, cut), piece):
                yield News(f"Drawing {number}{f', by {name},' if name else ''} is in the tank.")
        if not any(isinstance(cut, Exception) for cut in cuts):
            drawings.note_piece(whole)
    if any_fish:
        # The same command, given again, adds again. A ticket that is tried again must not.
        drawings.finish_scan(scan.digest, forget=None if request.ticket else by_request)
