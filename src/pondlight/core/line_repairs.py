"""Guesses what a beginner meant by a line that Python cannot read. It also runs in the sandbox.

A guess is only a candidate. `syntax_errors` offers one only if Python can then read the line.
"""

import keyword
import re
import unicodedata
from collections.abc import Collection, Iterator

from pondlight.core.messages import N_, _

NAME, HIDDEN = r"[^\W\d]\w*", "\0"  # what is in quote marks is hidden from the patterns
VALUE_END, VALUE_START = r"(?<=[\w)\]])", r"(?=[\w(])"
UNITS = "cm|mm|m|km|kg|g|px|pixels?|mph|kph|kmh|km/h|m/s|s|secs?|seconds?|hp|percent|inch(?:es)?"
ASKING = r"(?:if|elif|while) "

DIVIDING, TIMES = N_("dividing is written /."), N_("times is written *.")
COMPARING = N_("Python compares with signs: < is less than, > is more than, and == is the same as.")
ONLY_EQUALS = N_("to give a name a value, use just the name, = and the value.")
NO_SPACES = N_("a name cannot have a space in it.")
IN_ENGLISH = N_("Python's own words are English.")
# A pattern, what replaces it, and why. The first that makes the line readable is offered.
# not translated: the patterns and their replacements are code
REPAIRS = (
    (rf"÷|{VALUE_END} ?\\ ?{VALUE_START}|\bdivided by\b", " / ", DIVIDING),
    (r"^([\w.]+ *= *[\w.]+) *: *(?=[\d.]+$)", r"\1 / ", DIVIDING),
    (r"(?i)^(?:si ?no|sinon|sonst),? (?:si|wenn) ", "elif ", IN_ENGLISH),
    (r"(?i)^(?:si ?no|sinon|sonst) *:?$", "else:", IN_ENGLISH),
    (r"(?i)^(?:si|wenn|falls) ", "if ", IN_ENGLISH),
    (r"^(?:para|pour|für) (\w+) (?:en|dans|in) ", r"for \1 in ", IN_ENGLISH),
    (r"(?<=\d)'(?=\d+$)", ".", N_("a half is written with a dot, as in 2.5.")),
    (rf"\u00d7|{VALUE_END} (?:[xX]|times) {VALUE_START}|(?<=\d)x(?=\d)", " * ", TIMES),
    ("[\u2013\u2014\u2212]", "-", N_("this dash is from a word processor. Type a plain minus.")),
    ("≤|=<", "<=", N_("the = goes second, after <.")),
    ("≥|=>", ">=", N_("the = goes second, after >.")),
    ("≠|<>|=!|!==|=/=", "!=", N_('to ask "is it different?", use !=.')),
    ("===", "==", N_("to ask whether two things are the same, use just two equals signs.")),
    (r"([<>=!]) +=", r"\1=", N_("these two signs go together, with no space between them.")),
    ("&&", "and", N_("Python writes && as a word.")),
    (r"\|\|", "or", N_("Python writes || as a word.")),
    (r"^([\w.]+) *([-+])\2;?$", r"\1 = \1 \2 1", N_("Python has no ++ or --.")),
    (
        rf"(?<![\w.])([\d.]+) ?(?:(?:{UNITS})\b|%(?= *(?:$|[:,)]|and\b|or\b)))",
        r"\1",
        N_("a number needs no unit, so leave the unit out."),
    ),
    (
        r"(?<![\w.])(\d+)(?:st|nd|rd|th)?_?(\w+)(?= *=[^=])",
        r"\2_\1",
        N_("a name cannot start with a digit."),
    ),
    (r"(?:\bis )?\b(?:(?:less|lower|smaller) than|under|below)\b", "<", COMPARING),
    (r"(?:\bis )?\b(?:(?:more|greater|higher|bigger) than|over|above)\b", ">", COMPARING),
    (rf"^({ASKING}.*?)(?:is )?\b(?:equals|equal to|the same as)\b", r"\1==", COMPARING),
    (rf"^({ASKING}.*)\bis ([<>=]=?)", r"\1\2", COMPARING),
    (
        rf"^({ASKING}([\w.]+) *[<>=!]=?.* (?:and|or) )(?=[<>=!])",
        r"\1\2 ",
        N_("each half must be a whole question, with its own name."),
    ),
    (r" *(?:\bthen\b:?|\bdo\b:?|[;{])$", ":", N_("this line ends with just a colon (:).")),
    (r"^elif *:", "else:", N_("elif needs a question. For every other case, use else.")),
    (
        rf"^for (?:every|each|all|the) (?={NAME} in )",
        "for ",
        N_("a for loop has one name before in."),
    ),
    (r"^for \d+ in ", "for number in ", N_("a for loop has a name before in, not a number.")),
    (r"\bin range +([\w.]+)", r"in range(\1)", N_("range needs brackets.")),
    (
        r"(?i)^(?:repeat|for|loop)(?: in)?(?: range)? *\(?(\d+)\)?(?: times)?:?$",
        r"for number in range(\1):",
        N_("to repeat something, loop over a range."),
    ),
    (r"(?i)^(?:let|var|const|set|make|int) ([\w.]+) (?:=|to|be) ", r"\1 = ", ONLY_EQUALS),
    (r"^([\w.]+) (?:equals|to) ", r"\1 = ", ONLY_EQUALS),
    (r"^([\w.]+) *:=", r"\1 =", ONLY_EQUALS),
    (
        rf"^((?!print\b)(?!.*\.say\b){NAME}(?:\.{NAME})*) +([\d.]+|\"\0*\")$",
        r"\1 = \2",
        ONLY_EQUALS,
    ),
    (r"^(print|[\w.]+\.say) +([^(=].*)$", r"\1(\2)", N_("what it should say goes in brackets.")),
    (
        rf"([(,] *{NAME})(?: *: *| +)(?=[\d\"])",
        r"\1=",
        N_("in brackets, a name and its value have = between them."),
    ),
    (
        rf"^([\d.]+|\"\0*\"|[\w.]+ [-+*/] [\w.]+) *= *({NAME}(?:\.{NAME})*)$",
        r"\2 = \1",
        N_("the name goes on the left of =, and its value on the right."),
    ),
    (rf"^({NAME})-({NAME})(?= *=[^=])", r"\1_\2", N_("a name cannot have a dash in it.")),
    (r"^([\w.]+ *= *\"\0*\") +(\w+)$", r"\1 + \2", N_("to join two things, put + between them.")),
    (r"^([\w.]+ *= *)\"\0*\"(\w+)$", r'\1"\2"', N_("the words go between the quote marks.")),
    (r"^(?://|/\*)", "#", N_("a note starts with # in Python.")),
    (r"^(?:function|define|func) ", "def ", N_("a function starts with def in Python.")),
    (
        rf"^(class {NAME}) +({NAME}) *:",
        r"\1(\2):",
        N_("the class that it is made from goes in brackets."),
    ),
    (
        rf"^(def .*\({NAME}) +({NAME}\))",
        r"\1, \2",
        N_("a comma goes between the names in brackets."),
    ),
    (r"\bhalf (?:of )?(?:the )?([\w.]+)$", r"\1 / 2", N_("to halve something, divide it by 2.")),
    (r"\b(len|str|int|round|range) +([\w.]+)", r"\1(\2)", N_("this function needs brackets.")),
    (r"^([\w.]+) *= *[\d.]+ *= *([\d.]+)$", r"\1 = \2", N_("the new value replaces the old one.")),
    (
        rf"^({ASKING}.*[<>=] ?(?:[\d.]+|\"\0*\")) +(?={NAME}[.(])",
        r"\1: ",
        N_("a colon (:) comes after the question."),
    ),
    (
        rf"^((?!print\b|def\b|class\b){NAME}) +(?=[A-Z]\w*\(|{NAME}\.{NAME}\(|\"|{NAME} [-+*/] )",
        r"\1 = ",
        N_("an = is missing after the name."),
    ),
    (rf"([(,] *{NAME})(?=\")", r"\1=", N_("an = is missing after the name.")),
    (rf"^(from .* import .*?{NAME}) +(?={NAME})", r"\1, ", N_("a comma goes between the names.")),
    (r"^(for \w+) (?:In|IN) ", r"\1 in ", N_("the word in has no capital.")),
    (r"\.\.(?=\w)", ".", N_("one dot is enough.")),
    (r"(?<=\w)\.(?=\()", "", N_("no dot goes before a bracket.")),
    (r",\s*,", ",", N_("one comma is enough.")),
)


def repairs(text: str, known: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yield why the line may be wrong, and the line as mended. `known` are names in use."""
    for pattern, replacement, reason in REPAIRS:
        if (mended := _replaced(pattern, replacement, text)) != text:
            yield _(reason), mended
    if (
        (plain := unicodedata.normalize("NFKC", text)) != text
        and plain.isascii()
        and "…" not in text
    ):
        yield _("a sign here only looks like the plain one on the keyboard."), plain
    if (quoted := re.sub(r"(?i)(?<=[=(,])( *)(#[\da-f]{6})\b", r'\1"\2"', text)) != text:
        yield _("a colour's code needs quote marks, or its # starts a note."), quoted
    yield from ((_(NO_SPACES), it) for it in _joined(text, known))
    yield from _quoted(text, known)


def _quoted(text: str, known: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yield the line with quote marks round what can only be words."""
    for pattern in (
        r"((?![\w.]*(?:size|speed|health))[\w.]+ *= *)([^\W\d][\w ]*[ !?][\w !?]*)()",
        r"((?:print|[\w.]+\.say)\()([¡¿]?[^\W\d][\w ]*[ !?][\w !?]*)(\))",
    ):
        if (words := re.fullmatch(pattern, text)) and not any(
            it in known or keyword.iskeyword(it) for it in words[2].split()[:1]
        ):
            yield _("words need quote marks round them."), f'{words[1]}"{words[2]}"{words[3]}'
    if words := re.fullmatch(r"([^'\"]*)'([^\"]*\w'\w[^\"]*)'([^'\"]*)", text):
        why = _("the apostrophe ends the words too soon, so use double quote marks.")
        yield why, f'{words[1]}"{words[2]}"{words[3]}'


def masked(text: str) -> str:
    """Return a line without its note, and with what is in quote marks hidden, letter for letter."""
    quoted = r"\"[^\"]*\"|'[^']*'"
    hidden = re.sub(quoted, lambda it: f'"{HIDDEN * (len(it[0]) - 2)}"', text)
    return hidden.partition("#")[0].rstrip()


def _replaced(pattern: str, replacement: str, text: str) -> str:
    mended, end = "", 0
    for found in re.finditer(pattern, masked(text)):
        pieces = re.split(r"\\(\d)", replacement)
        pieces[1::2] = [text[slice(*found.span(int(it)))] for it in pieces[1::2]]
        before = text[end : found.start()]
        mended += (before.rstrip() if replacement.startswith(" ") else before) + "".join(pieces)
        end = found.end()
        while replacement.endswith(" ") and text[end : end + 1] == " ":
            end += 1
    return mended + text[end:]


def _joined(text: str, known: Collection[str]) -> Iterator[str]:
    """Yield the line with words joined up, where they make a known name or are being named."""
    for found in re.finditer(rf"\b(?!def |class ){NAME}(?: +{NAME})+", masked(text)):
        words = found[0].split()
        while words and keyword.iskeyword(words[0]):
            del words[0]
        words = words[: next((n for n, it in enumerate(words) if keyword.iskeyword(it)), None)]
        if len(words) < 2 or not (spaced := re.search(" +".join(words), text)):
            continue
        before, after = text[: spaced.start()], text[spaced.end() :]
        name = "".join(map(str.title, words)) if before == "class " else "_".join(words)
        name = name.lower() if name.lower() in known else name
        is_named = before in ("def ", "class ") or (not before and re.match(" *=[^=]", after))
        if name in known or is_named:
            yield before + name + after
            if not before and after.endswith("):"):
                yield f"def {name}{after}"  # not translated
