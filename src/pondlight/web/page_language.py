"""Gives each page the language that its reader has chosen, or else the program's own."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from aiohttp import web

from pondlight.core.messages import LANGUAGES, _, language
from pondlight.core.translated_files import script_messages, translated_html

COOKIE = "pondlight-language"  # set by messages.js, and only when the reader chooses
FOLLOWS_BROWSER = web.AppKey("follows_browser", bool)  # for a page that strangers open


def chosen_language(request: web.Request) -> str:
    codes = [request.cookies.get(COOKIE, "")]
    if request.app.get(FOLLOWS_BROWSER):  # browsers list the best first
        codes += re.findall(r"(?:^|,) *([a-z]+)", request.headers.get("Accept-Language", ""))
    return next((it for it in codes if it in LANGUAGES), "")


def translated_page(path: Path) -> str:
    page = translated_html(path.read_text(encoding="utf-8"))
    return page.replace('<html lang="en">', f'<html lang="{_tag()}">')


def catalogue_script(scripts: Iterable[Path]) -> str:
    """Return the module that messages.js imports, with only the messages that these scripts use."""
    used = (it for path in scripts for it in script_messages(path.read_text(encoding="utf-8")))
    parts = {"language": _tag(), "languages": LANGUAGES, "messages": {it: _(it) for it in used}}
    return f"export default {json.dumps(parts)};"  # not translated


def _tag() -> str:
    return language() if language() in LANGUAGES else "en"
