"""Parsing users' TOML. Shapes that would exhaust the parser are refused before it sees them."""

import re
import tomllib
from itertools import accumulate, islice
from pathlib import Path
from typing import Any

from pondlight.core.errors import UserError
from pondlight.core.messages import N_, _
from pondlight.core.text import plain_text

DEEPEST = 10  # brackets within brackets, and parts of a dotted name
LONGEST_WORD, LONGEST_TEXT = 100, 4000  # letters in a name or number; in quotes
MOST_VALUES = 30_000
# What comes along when a file is pasted from a web page or a word processor.
PASTED = {
    "\u00a0": N_("It has a no-break space. Type the spaces on that line again."),
    "[\u2018\u2019\u201c\u201d]": N_('It has curly quotes. Type plain ones, like ".'),
    "```": N_("Delete the lines that begin with ```."),
}
YES_OR_NO = "yes|no|s[ií]|verdadero|falso|oui|non|vrai|faux|ja|nein|wahr|falsch"  # not translated
# How the parser's complaint begins, what the line looks like, and the cure.
SLIPS = (  # not translated
    ("", r'"[^"]*\\', N_("Put a Windows path in single quotes.")),
    ("Invalid value", r"=\s*(True|False|TRUE|FALSE)", N_("Write true and false in small letters.")),
    ("Invalid value", rf"(?i)=\s*({YES_OR_NO})\s*(#|$)", N_("Write true or false.")),
    ("Invalid value", r"=\s*\w", N_("Put words in double quotes.")),
    ("Expected newline", r"=\s*-?\d+,\d", N_("Write a decimal point, not a comma.")),
    ("Expected '='", r".+=", N_("Put double quotes round the name before the = sign.")),
    ("Cannot overwrite", "", N_("It is given twice, so delete one.")),
)

# An unclosed text runs on as far as it can, which keeps the search linear.
_TEXT_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    """`path` only names the file in a refusal."""
    bare = _TEXT_OR_COMMENT.sub(lambda found: _blank(found, path), text)
    _check_shape(bare, path)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        fault = _("{path} is not valid TOML: {error}.").format(path=path, error=error)
        cures = (_(cure) for marks, cure in PASTED.items() if re.search(marks, bare))
        raise UserError(" ".join([fault, *(list(cures) or _cure_for(text, str(error)))])) from None


def _cure_for(text: str, error: str) -> list[str]:
    """Quote the line that the parser stopped at, and name the usual slip if it has one."""
    number = re.search(r"line (\d+)", error)
    line = text.split("\n")[int(number[1]) - 1 if number else -1].strip()
    slips = (
        cure for start, shape, cure in SLIPS if error.startswith(start) and re.search(shape, line)
    )
    quoted = _("That line is: {line}").format(line=plain_text(line)[:LONGEST_WORD])
    return [*map(_, islice(slips, 1)), *[quoted] * bool(line)]


def _refusal(fault: str, path: Path, most: int = 0) -> UserError:
    cure = _("Check that it is the right file.")
    return UserError(f"{_(fault).format(path=path, most=most)} {cure}")


def _blank(found: re.Match[str], path: Path) -> str:
    if found[0].startswith("#"):
        return ""
    if len(found[0]) > LONGEST_TEXT:
        raise _refusal(N_("{path} has a text of over {most:,} letters."), path, LONGEST_TEXT)
    if found[0].startswith('"') and re.search(r"\\(u|U0000)0000", found[0].replace("\\\\", "")):
        raise _refusal(N_("{path} has a null character in a text."), path)
    return "_"


def _check_shape(bare: str, path: Path) -> None:
    if max(map(len, re.findall(r"[\w-]+", bare)), default=0) > LONGEST_WORD:
        fault = N_("{path} has a name or number of over {most} characters.")
        raise _refusal(fault, path, LONGEST_WORD)
    if re.search(rf"(?:\.[\w \t-]++){{{DEEPEST}}}", bare):
        fault = N_("{path} has a name of over {most} parts with dots between them.")
        raise _refusal(fault, path, DEEPEST)
    steps = (1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", bare))
    if any(depth > DEEPEST for depth in accumulate(steps)):
        fault = N_("{path} has brackets nested over {most} deep, or left open.")
        raise _refusal(fault, path, DEEPEST)
    if sum(map(bare.count, ",=[.")) > MOST_VALUES:
        raise _refusal(N_("{path} has over {most:,} names and values."), path, MOST_VALUES)
