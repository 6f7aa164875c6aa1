"""Reads the names in a pasted class list."""

import csv
import re
from collections import Counter

from pondlight.classroom.marking.pupil_names import same_form
from pondlight.classroom.server.roster import clean_name
from pondlight.core.errors import UserError
from pondlight.core.messages import N_, _

# not translated: the headings of a school's export, in any of our languages
GIVEN, FAMILY, WHOLE = (
    r"(?i)(preferred |legal )?(first ?name|forename|given name)s?|nombres?"
    r"|pr[eé]nom(s|\(s\)| ?1| usuel)?|(vor|ruf)namen?",
    r"(?i)(preferred |legal )?(last ?name|surname|family name)s?|noms?( de famille)?"
    r"|(primer |segundo |\d\S* )?apellidos?( ?\d| paterno| materno)?|(nach|familien)namen?",
    r"(?i)((full|pupil|student)('s)? )?names?|pupils?|students?|alumn[oa]s?(/a)?|estudiantes?"
    r"|nombre (completo|y apellidos?)|apellidos?(,| y) nombre|[eé]l[eè]ves?|nom(,| et)? pr[eé]nom"
    r"|name, vorname|sch[uü]ler(innen|/in)?",
)
NOT_A_PUPIL = (  # not translated: a list's title, and its total
    r"(?i)\W*(class list|klassenliste|list[ea]? (des?|of)\b"
    r"|(classe?|klasse|curso|grupo|year) \d[^\t;,]*\W*$"  # with more cells, it is a pupil's row
    r"|(total|effectif|anzahl|gesamt|summe)\b.*\d)"
)
MOST_TITLE_LINES = 3  # above the headings
UNCLEAR = N_("It is not clear which columns are names. Paste only the names.")
NUMBERING = r"^(\d+[.):]?|[-*\u2022])\s+"


def names_in(pasted: str) -> list[str]:
    """Take a name from each line: of a typed list, or of columns copied from a spreadsheet.

    "Jones, Asha" is Asha Jones. A single line of three or more names is split at its commas.
    """
    lines = [it for it in pasted.replace("\ufeff", "").splitlines() if it.strip()]
    lines = [it for it in lines if not re.match(NOT_A_PUPIL, it)]
    parting = next((it for it in "\t;" if any(it in line for line in lines)), ",")
    rows = [_cells(line, parting) for line in lines]
    if len(rows) == 1 and len(rows[0]) > 2 and parting != "\t":
        rows = [[cell] for cell in rows[0]]
    headed = ((at, _name_columns(row)) for at, row in enumerate(rows[: MOST_TITLE_LINES + 1]))
    # Below the first line, one cell that looks like a heading may be somebody's name.
    top, columns = next(((at, it) for at, it in headed if it and (it[1:] or not at)), (0, []))
    if columns:
        cells = ([row[at] for at in columns if at < len(row)] for row in rows[top + 1 :])
        rows = [[" ".join(filter(None, it))] for it in cells]
    elif parting == ",":
        rows = [[", ".join(_wordy(row))] for row in rows]
    else:
        rows = [_wordy(row) for row in rows]
    if any(len(row) > 2 or (row and row[0].count(",") > 1) for row in rows):
        raise UserError(_(UNCLEAR))
    names = [clean_name(_turned(name)) for row in rows if (name := " ".join(row).strip())]
    counts = Counter(map(same_form, names))
    if twice := next((it for it in names if counts[same_form(it)] > 1), None):
        words = _("{name} is on the list twice. Add an initial, to tell them apart.")
        raise UserError(words.format(name=twice))
    if not names:
        raise UserError(_("There are no names in that. Put one on each line."))
    return names


def _cells(line: str, parting: str) -> list[str]:
    line = re.sub(NUMBERING, "", line.strip(" ")) if parting != "\t" else line
    try:
        return [it.strip() for it in next(csv.reader([line], delimiter=parting), [])]
    except csv.Error:
        return [line]


def _name_columns(headings: list[str]) -> list[int]:
    def find(pattern: str) -> list[int]:
        return [at for at, it in enumerate(headings) if re.fullmatch(pattern, it.strip(" :"))]

    given, family = find(GIVEN)[:1], find(FAMILY)
    if not family and find("(?i)(vor|ruf)namen?"):
        family = find("(?i)name")  # which in German means the surname
    only_surnames = family and not (given or find(WHOLE) or find("(?i)noms?"))
    if only_surnames and len(_wordy(headings)) > len(family):  # first names may be under any other
        raise UserError(_(UNCLEAR))
    both_count = len(find("(?i).*apellido.*")) > 1  # Spanish names have two
    return (given or find(WHOLE)[:1]) + family[: 1 + both_count]


def _wordy(row: list[str]) -> list[str]:
    """Leave out empty cells, numbers, dates, addresses and forms such as 7B."""
    return [it for it in row if it and not re.fullmatch(r"\d\S*|\S+@\S+", it)]


def _turned(name: str) -> str:
    family, _comma, given = name.partition(",")
    return f"{given} {family}"
