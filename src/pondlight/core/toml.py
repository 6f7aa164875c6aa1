"""Parsing users' TOML. Shapes that would exhaust the parser are refused before it sees them."""

import re
import tomllib
from itertools import accumulate
from pathlib import Path
from typing import Any

from pondlight.core.errors import UserError

DEEPEST = 10  # brackets within brackets, and parts of a dotted name
LONGEST_WORD, LONGEST_TEXT = 100, 4000  # letters in a name or number; in quotes
MOST_VALUES = 30_000
# What comes along when a file is pasted from a web page or a word processor.
PASTED = {
    "\u00a0": "It has a no-break space. Type the spaces on that line again.",
    "[\u2018\u2019\u201c\u201d]": 'It has curly quotes. Type plain ones, like ".',
    "```": "Delete the lines that begin with ```.",
}

# An unclosed text runs on as far as it can, which keeps the search linear.
_TEXT_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    """`path` only names the file in a refusal."""
    try:
        _check_shape(bare := _TEXT_OR_COMMENT.sub(_blank, text))
        return tomllib.loads(text)
    except UserError as error:
        raise UserError(f"{path} {error}. Check that it is the right file.") from None
    except tomllib.TOMLDecodeError as error:
        pasted = (f" {cure}" for marks, cure in PASTED.items() if re.search(marks, bare))
        raise UserError(f"{path} is not valid TOML: {error}.{''.join(pasted)}") from None


def _blank(found: re.Match[str]) -> str:
    if found[0].startswith("#"):
        return ""
    if len(found[0]) > LONGEST_TEXT:
        raise UserError(f"has a text of over {LONGEST_TEXT:,} letters")
    if found[0].startswith('"') and re.search(r"\\(u|U0000)0000", found[0].replace("\\\\", "")):
        raise UserError("has a null character in a text")
    return "_"


def _check_shape(bare: str) -> None:
    if max(map(len, re.findall(r"[\w-]+", bare)), default=0) > LONGEST_WORD:
        raise UserError(f"has a name or number of over {LONGEST_WORD} characters")
    if re.search(rf"(?:\.[\w \t-]++){{{DEEPEST}}}", bare):
        raise UserError(f"has a name of over {DEEPEST} parts with dots between them")
    steps = (1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", bare))
    if any(depth > DEEPEST for depth in accumulate(steps)):
        raise UserError(f"has brackets nested over {DEEPEST} deep, or left open")
    if sum(map(bare.count, ",=[.")) > MOST_VALUES:
        raise UserError(f"has over {MOST_VALUES:,} names and values")
