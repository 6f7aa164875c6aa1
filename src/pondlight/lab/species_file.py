"""Species as a spreadsheet: reading the user's own, and writing ours as an example."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Set
from pathlib import Path

from pondlight.core.errors import UserError, nearest
from pondlight.core.files import read_text
from pondlight.core.messages import _
from pondlight.core.settings import LONGEST_NAME
from pondlight.scenes.tank.ecology.species import (
    MEASURES,
    SPECIES,
    SourcedValue,
    Species,
    assumptions,
)

WORDS = ("name", "latin", "source")
SYMBOLS = {"species": "name", "linf": "length", "k": "growth", "cq": "feeding_q10"}
SYMBOLS |= {"cto": "feeds_best", "ctm": "feeds_until"}
SYMBOLS |= {"kd": "damage_rate", "z": "threshold", "kk": "killing_rate"}
LIKENESS = 0.65  # a heading that is less like any of ours is the user's own, and is passed over
OPTIONAL = assumptions(1).keys()
MOST_SPECIES = 1000


def read_species(path: Path) -> dict[str, Species]:
    text = read_text(path)
    try:
        return _parse(text, path.name)
    except (UserError, csv.Error) as error:
        raise UserError(f"{path}: {error}") from None


def built_in_table() -> Iterator[list[object]]:
    """Yield rows that `read_species` takes. They are ASCII, which survives any way of saving."""
    yield ["name", *(f"{name} ({_plain(measure.unit)})" for name, measure in MEASURES.items())]
    for species in SPECIES.values():
        yield [species.name, *(figure.value for figure in species.figures.values())]


def check_life(figures: Mapping[str, float], whose: str = "") -> None:
    """Refuse figures that are each possible, but not together."""
    for earlier, later in ("maturity", "life_span"), ("feeds_best", "feeds_until"):
        if figures[earlier] >= figures[later]:
            raise UserError(
                _('"{first}" ({low:g}) must be less than "{second}" ({high:g}).').format(
                    first=whose + earlier,
                    low=figures[earlier],
                    second=whose + later,
                    high=figures[later],
                )
            )


def _parse(text: str, source: str) -> dict[str, Species]:
    delimiter, first, rows = _find_header(text)
    columns = _columns(rows[first], first + 1)
    found: dict[str, Species] = {}
    for number, row in enumerate(rows[first + 1 :], first + 2):
        cells = [cell.strip() for cell in row]
        if not any(cells):
            continue
        if any(cell and index not in columns for index, cell in enumerate(cells)):
            raise UserError(
                _(
                    "row {row} has a cell under no heading. If a number or name holds a "
                    '"{delimiter}", put it in quotes.'
                ).format(row=number, delimiter=delimiter)
            )
        named = {name: cells[index] for index, name in columns.items() if index < len(cells)}
        species = _species(named, number, delimiter, source)
        if species.name.casefold() in found:
            words = _('row {row} repeats the name "{name}".')
            raise UserError(words.format(row=number, name=species.name))
        if len(found) == MOST_SPECIES:
            words = _("it has over {most:,} species. Keep the ones that you need.")
            raise UserError(words.format(most=MOST_SPECIES))
        found[species.name.casefold()] = species
    if not found:
        raise UserError(_("it has no species under its headings."))
    return {species.name: species for species in found.values()}


def _find_header(text: str) -> tuple[str, int, list[list[str]]]:
    """Return the delimiter, the header's index, and every row. A title may stand above it."""
    for delimiter in ",;\t":
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
        for index, row in enumerate(rows):
            if sum(_heading(cell)[0] in (*MEASURES, "name") for cell in row) > 2:
                return delimiter, index, rows
    raise UserError(
        _(
            'it has no row of headings, such as "name", "life_span" and "maturity". '
            "`pondlight lab species --out FILE.csv` writes one to start from."
        )
    )


def _heading(cell: str) -> tuple[str, str]:
    name, _bracket, unit = cell.replace("[", "(").partition("(")
    name = "_".join(re.split(r"[\s_-]+", name.strip().lower()))
    return SYMBOLS.get(name, name), _plain(unit.strip(" )]"))


def _plain(unit: str) -> str:
    return re.sub(r"^1? ?/ ?", "per ", unit.replace("°", ""))


def _meant(heading: str, absent: Set[str]) -> str | None:
    """Return the missing column that a heading is like, or that it has a word of."""
    words = {SYMBOLS.get(word, word) for word in heading.split("_")} - {"rate"}
    named = (name for name in sorted(absent) if words & {name, *name.split("_")})
    return nearest(heading, absent, LIKENESS) or next(named, None)


def _columns(header: list[str], number: int) -> dict[int, str]:
    columns: dict[int, str] = {}
    absent = MEASURES.keys() - {_heading(cell)[0] for cell in header}
    for index, cell in enumerate(header):
        name, unit = _heading(cell)
        place = {"row": number, "column": cell.strip()}
        if not name:
            continue
        if name not in (*WORDS, *MEASURES) and (meant := _meant(name, absent)):
            words = _('row {row}, column "{column}" is not known. Did you mean "{meant}"?')
            raise UserError(words.format(**place, meant=meant))
        if name in columns.values():
            raise UserError(_('row {row}, column "{column}" comes twice.').format(**place))
        if unit and name in MEASURES and unit.lower() != _plain(MEASURES[name].unit).lower():
            words = _('row {row}, column "{column}" must be in {unit}.')
            raise UserError(words.format(**place, unit=MEASURES[name].unit))
        columns[index] = name
    for name in ("name", *MEASURES):
        if name not in (*columns.values(), *OPTIONAL):
            raise UserError(_('row {row} has no column "{name}".').format(row=number, name=name))
    return columns


def _species(cells: Mapping[str, str], number: int, delimiter: str, file_name: str) -> Species:
    name, source = " ".join(cells.get("name", "").split()), cells.get("source") or file_name
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        words = _('row {row}, column "name" needs 1 to {most} letters.')
        raise UserError(words.format(row=number, most=LONGEST_NAME))
    given = {}
    for measure in MEASURES:
        if (cell := cells.get(measure, "")) or measure not in OPTIONAL:
            try:
                given[measure] = SourcedValue(_number(cell, measure, delimiter), source)
            except UserError as error:
                words = _('row {row}, column "{column}": {error}')
                raise UserError(words.format(row=number, column=measure, error=error)) from None
    ours = SPECIES[name].figures if name in SPECIES else {}
    given |= {
        it: ours[it] for it in given.keys() & ours.keys() if given[it].value == ours[it].value
    }
    figures = assumptions(given["life_span"].value) | given
    try:
        check_life({measure: figure.value for measure, figure in figures.items()})
    except UserError as error:
        raise UserError(_("row {row}: {error}").format(row=number, error=error)) from None
    return Species(name, cells.get("latin", ""), {name: figures[name] for name in MEASURES})


def _number(cell: str, measure: str, delimiter: str) -> float:
    low, high, unit = MEASURES[measure][1:]
    # A point is always decimal between commas. Anywhere else, either mark may group thousands.
    grouped = re.fullmatch(r"([1-9]\d{0,2})([.,])(\d{3})", cell)
    if grouped and (grouped[2], delimiter) != (".", ",") and int(grouped[1] + grouped[3]) <= high:
        thousands, fraction = grouped[1] + grouped[3], float(cell.replace(",", "."))
        words = _("{cell} could be {whole} or {fraction:g}. Write it as one of those.")
        raise UserError(words.format(cell=cell, whole=thousands, fraction=fraction))
    if re.fullmatch(r"(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", cell, re.IGNORECASE):
        value = float(cell.replace(",", "."))
        if low <= value <= high:
            return value
    words = _('it must be a number from {low:g} to {high:g} ({unit}), not "{cell}".')
    raise UserError(words.format(low=low, high=high, unit=_(unit), cell=cell))
