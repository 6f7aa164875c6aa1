"""Translates whole files of ours, piece by piece: Markdown, web pages and comments in code.

Each function is given what to do with a piece, so that `scripts/messages.py` finds the same ones.
"""

import re
from collections.abc import Callable
from html import escape, unescape

from pondlight.core.messages import _

Translate = Callable[[str], str]

FENCED = re.compile(r"(?ms)(^ *```.*?^ *```$)")
# A heading, or lines up to the next blank one. The marks that begin a heading are left out.
BLOCK = re.compile(r"(?m)(^#+ )(.+)|^()(.+(?:\n.+)*)")
NO_WORDS = re.compile(r"\[\w+\]|</\w+>|-+")
COMMENT = re.compile(r"(?m)^(# )(.+)")
# The text between two tags, with any bold words, code or name that stand in the sentence.
TEXT = re.compile(r"(?<=>)(?:[^<>]|<(b|code|bdi)(?: id=\"[\w-]+\")?>[^<]*</\1>)+(?=<)")
ATTRIBUTE = re.compile(r'( (?:aria-label|alt|placeholder|title)=")([^"]+)')
IN_SCRIPT = re.compile(r'\b_\("((?:[^"\\]|\\.)*)"')
TAG, WORD = re.compile(r"<[^<>]*>"), re.compile(r"[A-Za-z][a-z]")


def translated_markdown(text: str, translate: Translate = _) -> str:
    """A paragraph, a list or a table is one message. Code is left as it is."""

    def block(found: re.Match[str]) -> str:
        words = found[2] or found[4]
        return (found[1] or "") + (words if NO_WORDS.fullmatch(words) else translate(words))

    parts = FENCED.split(text)
    parts[::2] = [BLOCK.sub(block, part) for part in parts[::2]]
    return "".join(parts)


def translated_comments(code: str, translate: Translate = _) -> str:
    return COMMENT.sub(lambda found: found[1] + translate(found[2]), code)


def translated_html(page: str, translate: Translate = _) -> str:
    def run(found: re.Match[str]) -> str:
        words = found[0].strip()
        has_words = WORD.search(TAG.sub("", words))
        return found[0].replace(words, translate(words)) if has_words else found[0]

    def attribute(found: re.Match[str]) -> str:
        words = unescape(found[2])
        return found[1] + escape(translate(words)) if WORD.search(words) else found[0]

    return ATTRIBUTE.sub(attribute, TEXT.sub(run, page))


def script_messages(script: str) -> list[str]:
    """Return what a page's script marks with `_("...")`."""
    return [it.replace('\\"', '"') for it in IN_SCRIPT.findall(script)]
