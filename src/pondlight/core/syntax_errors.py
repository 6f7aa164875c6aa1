"""Puts Python's syntax errors into a beginner's words."""

import keyword
import re

from pondlight.core.messages import N_, _
from pondlight.core.mistakes import Mistake, meant, mistake_in

CURLY_QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb\u00b4"
OPENERS = ("if", "elif", "else", "for", "while", "def", "class", "from", "import", "return")
MIXED_TABS = N_(
    "tabs and spaces are mixed at the start of these lines. "
    "Delete the gap before this one and the one above, and type spaces only."
)
# Python's own message, and ours. A pattern's named groups fill the placeholders.
REWORDED = {
    "invalid non-printable character": N_(
        "there is an invisible character here, perhaps from copying "
        "and pasting. Delete the line and type it again."
    ),
    "invalid character '(?P<sign>.)'": N_(
        "Python does not understand the sign {sign}. "
        "Delete it, or type a plain one from the keyboard."
    ),
    "unterminated|EOL while": N_(
        'a quote mark is missing. Words need one at each end, like "this".'
    ),
    "expected ':'": N_("this line needs a colon (:) at the end."),
    r"expected '\('": N_("a function needs brackets after its name, like def feast():"),
    "'(?P<bracket>.)' was never closed": N_("a bracket {bracket} is opened here but never closed."),
    "unmatched '(?P<bracket>.)'": N_(
        "there is a closing bracket {bracket} here that was never opened."
    ),
    "closing parenthesis '(?P<closing>.)' does not match opening parenthesis '(?P<opening>.)'": N_(
        "the bracket {opening} is closed with {closing}, which is the wrong kind."
    ),
    "expected an indented block.* line (?P<line>[0-9]+)": N_(
        "line {line} ends in a colon, so the line after it must be pushed in by four more spaces."
    ),
    "unexpected indent": N_("this line is pushed in too far. Line it up with the one above."),
    "unindent does not match": N_(
        "this line does not line up with any line above it. "
        "Count the spaces at its start: 0, 4 or 8."
    ),
    "Missing parentheses in call to 'print'": N_('print needs brackets, like print("hello").'),
    "forgot a comma": N_("something is missing between two things here. Is it a comma?"),
    "positional argument follows keyword": N_(
        "after one thing with a name, like size=3, the rest need names too, like speed=5."
    ),
    "keyword argument repeated: (?P<name>.+)": N_("{name} is given twice. Take one out."),
    "invalid decimal literal": N_(
        "a number and a name are stuck together. A name cannot start with "
        "a digit, and times is written *."
    ),
    "leading zeros": N_("a number cannot start with 0. Write 5, not 05."),
    "'(?P<keyword>return|break|continue)' (?:outside|not properly)": N_(
        "{keyword} cannot be used here. Is the line pushed in far enough?"
    ),
    "cannot assign to": N_("the name goes on the left of =, and its value on the right: size = 5."),
}


def syntax_mistake(error: SyntaxError, source: str) -> Mistake:
    line = min(error.lineno or 1, len(source.rstrip().split("\n")))
    return mistake_in(source, _reword(error, source.split("\n")[:line]), line)


def _reword(error: SyntaxError, lines: list[str]) -> str:
    text = lines[-1].strip()
    stray = re.match("invalid character '(.)'|unterminated", error.msg)
    if stray and set(stray[1] or text) & set(CURLY_QUOTES):
        return _('these are curly quotes, from a word processor. Type straight ones, like "this".')
    gaps = "".join(line[: -len(line.lstrip())] for line in lines[-4:] if line.strip())
    if isinstance(error, TabError) or (isinstance(error, IndentationError) and {*" \t"} <= {*gaps}):
        return _(MIXED_TABS)
    if not isinstance(error, IndentationError) and (words := _by_shape(text)):
        return words
    for pattern, words in REWORDED.items():
        if found := re.search(pattern, error.msg):
            return _(words).format_map(found.groupdict())
    return _("Python cannot read this line. Check its brackets, commas, quote marks and spelling.")


def _by_shape(text: str) -> str | None:
    """Recognise the lines about which Python says only "invalid syntax", or misleads."""
    bare = re.sub(r"\"[^\"]*\"|'[^']*'", '""', text).partition("#")[0].strip()
    first = re.split(r"\W", bare)[0]
    if re.match(r"else\s+if\b|elseif\b", bare):
        return _('Python writes "else if" as one short word: elif.')
    if first == "else" and not re.match(r"else\s*(:|$)", bare):
        return _("else takes no question. Write just else: or use elif.")
    if first in ("if", "elif", "while"):
        if "=<" in bare or "=>" in bare:
            return _("the = goes second: write <= or >=.")
        if re.search(r"(?<![=<>!])=(?!=)", re.sub(r"\(.*\)", "", bare)):
            return _("to ask whether two things are the same, use two equals signs: ==.")
    if first == "for" and not re.search(r"\bin\b", bare):
        return _("a for loop needs the word in: for number in range(10):")
    if first in OPENERS[:7] and ":" not in bare and bare.count("(") == bare.count(")"):
        return _("this line needs a colon (:) at the end.")
    if first == "else" or re.fullmatch(r"elif .*\w[\")\]]*:|elif .*\"\":", bare):
        return _(
            "{keyword} must line up exactly under its if, with only pushed-in lines between."
        ).format(keyword=first)
    if keyword.iskeyword(first):
        return None
    if re.match(r"\w+(\s+\w|\s*:$)", bare) and (guess := meant(first, OPENERS, 0.66)):
        return _('Python does not know "{name}". Did you mean "{guess}"?').format(
            name=first, guess=guess
        )
    if spaced := re.match(r"([^\W\d]\w*) +(\w+)\s*=(?!=)", bare):
        return _("a name cannot have a space in it. Write {first}_{second}.").format(
            first=spaced[1], second=spaced[2]
        )
    if re.fullmatch(r"[\w.]+\s*=\s*[^\W\d]+( +[^\W\d]+)+", bare):
        return _('words need quote marks round them, like "Captain Fin".')
    if re.fullmatch(r"[\w.]+\(.*\):", bare):
        return _("to make a function, start the line with def. To use one, take the colon off.")
    if bare.endswith("="):
        return _("there is nothing after the =. Give it a value.")
    return None
