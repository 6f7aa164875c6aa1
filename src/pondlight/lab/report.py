"""An experiment's report: one page that needs nothing else."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import TypeVar

import numpy as np

from pondlight.core.messages import N_, _, ngettext
from pondlight.lab import plots, theory
from pondlight.lab.experiment import SETTINGS, Experiment
from pondlight.lab.findings import (
    Condition,
    against_theory,
    along_first,
    either,
    findings,
    from_to,
    shown,
)
from pondlight.lab.results import Results
from pondlight.scenes.tank.ecology.settings import KINDS
from pondlight.scenes.tank.ecology.species import EXPOSURE_DAY, MEASURES, YEAR

T = TypeVar("T")

MOST_PANELS, MOST_LINES = 12, 4
MODEL = N_(
    "This is a teaching model, not a forecast. Adult A eat adult B. B graze plankton, and eat A's "
    "eggs and small young. A year is {year:g} seconds of tank time. Pollution has a slower clock, "
    "on which a day of exposure is {day:g} seconds."
)


def report(results: Results, conditions: Sequence[Condition]) -> str:
    experiment = results.experiment
    found = "".join(map(_paragraph, findings(experiment, conditions)))
    with plots.styled():
        sections = [
            _heading(_("The finding")),
            f'<div class="finding">{found}</div>',
            _paragraph(_(MODEL).format(year=YEAR, day=EXPOSURE_DAY), "caption"),
            *_pictures(results, conditions),
            *_theory(results, conditions),
            *_method(experiment, conditions),
        ]
    a, b = (_species_names(experiment, kind) for kind in KINDS)
    summary = ngettext(
        "{a} as A and {b} as B, in {count:,} run of {years:g} years.",
        "{a} as A and {b} as B, in {count:,} runs of {years:g} years.",
        experiment.size,
    ).format(a=a, b=b, count=experiment.size, years=experiment.duration)
    # A translator gives the language's own code here.
    language, name = _("en"), _("Pondlight ecology lab")
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    return (
        f'<!doctype html>\n<html lang="{escape(language)}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(experiment.question)}</title><style>{style}</style>"
        f"<header><div>{escape(name)}<h1>{escape(experiment.question)}</h1>"
        f"{escape(summary)}</div></header><main>{''.join(sections)}</main></html>\n"
    )


def _species_names(experiment: Experiment, kind: str) -> str:
    names = experiment.sweep.get(f"species_{kind}") or [experiment.tank_settings({}).name(kind)]
    return either(_(str(name)) for name in names)


def _pictures(results: Results, conditions: Sequence[Condition]) -> Iterable[str]:
    if conditions[0].swept:
        yield _heading(_("Outcomes"))
        yield _figure(
            plots.outcome_map(conditions),
            _("Each cell is shared out among the outcomes of its runs, and names the usual one."),
        )
    picked = _some(conditions, MOST_PANELS)
    yield _heading(_("Numbers over time"))
    bands = _("The bands run from the fewest to the most in any repeat.")
    if len(picked[0].runs) > plots.MOST_REPEATS:
        bands = _("The bands run from the fewest to the most in any repeat, of the first {most}.")
    said = [_("The lines are the first repeat."), bands.format(most=plots.MOST_REPEATS)]
    if len(picked) < len(conditions):
        shown_of = _("{count} of the {all} combinations are shown.")
        said.append(shown_of.format(count=len(picked), all=len(conditions)))
    yield _figure(plots.over_time(results, picked), " ".join(said))
    yield _heading(_("Spread across repeats"))
    for line in _some(along_first(conditions) or [list(conditions)], MOST_LINES):
        others = Condition(dict(list(line[0].swept.items())[1:]), 0, []).label
        caption = _("A mark for each repeat: its mean over the last two thirds of the run.")
        given = _("With {settings}.").format(settings=others)
        yield _figure(plots.spread(line), f"{given} {caption}" if others else caption)


def _theory(results: Results, conditions: Sequence[Condition]) -> Iterable[str]:
    cycling, dying = boundaries = theory.boundaries()
    yield _heading(_("Beside the theory"))
    yield _paragraph(
        _(
            "Suarez, Cameron, Fagan and Levy (arXiv 2502.19748) model a predator whose young are "
            "eaten by its prey, with no space and no chance. Solved here, with maturity at age "
            "{maturity:g}, numbers cycle below g = {cycling:.2f}, hold steady above that, and "
            "A dies out above {dying:.2f}. Its g and the tank's appetite have different units, so "
            "compare shapes, not values."
        ).format(maturity=theory.MATURITY, cycling=cycling, dying=dying)
    )
    yield from map(_paragraph, against_theory(conditions))
    yield _figure(
        plots.beside_theory(
            results, (along_first(conditions) or [list(conditions)])[0], boundaries
        ),
        _("A band holds nine tenths of the numbers seen once things have settled."),
    )


def _method(experiment: Experiment, conditions: Sequence[Condition]) -> Iterable[str]:
    yield _heading(_("The runs"))
    command = "<code>pondlight lab replay FOLDER RUN</code>"  # not translated
    watch = _("To watch one: {command}")
    yield f"<p>{escape(watch).format(command=command)}</p>"
    yield _table(
        (_("Runs"), *experiment.sweep, _("Outcomes"), _("Mean A"), _("Mean B")),
        (_summary(condition) for condition in conditions),
    )
    yield _heading(_("The species"))
    for species in experiment.species():
        yield f"<h3>{escape(_(species.name))} <i>{escape(species.latin)}</i></h3>"
        yield _table(
            (_("Figure"), _("Value"), _("Source")),
            (
                (
                    _(MEASURES[name].meaning),
                    f"{figure.value:g} {_(MEASURES[name].unit)}",
                    _(figure.source),
                )
                for name, figure in species.figures.items()
            ),
        )
    yield _paragraph(
        _("A setting of the same name overrides a figure. All the other settings are assumed."),
        "caption",
    )
    tank = experiment.tank_settings(conditions[0].swept)
    declared = tank.declarations()
    yield f"<details><summary>{escape(_('Every setting of run 1'))}</summary>"
    yield _table(
        (_("Setting"), _("Value"), _("Meaning")),
        (
            (
                name,
                f"{shown(getattr(tank, name))} {_(declared[name].unit)}",
                _(declared[name].meaning),
            )
            for name in SETTINGS
        ),
    )
    yield "</details>"


def _summary(condition: Condition) -> Sequence[str]:
    runs, first = condition.runs, condition.first_run
    means = np.array([(run.mean_a, run.mean_b) for run in runs]).T
    return (
        from_to(first, first + len(runs) - 1) if runs[1:] else str(first),
        *map(shown, condition.swept.values()),
        ", ".join(f"{_(outcome)}: {count}" for outcome, count in condition.outcomes.most_common()),
        *(f"{some.mean():.0f} ({from_to(round(some.min()), round(some.max()))})" for some in means),
    )


def _some(things: Sequence[T], most: int) -> list[T]:
    """Return at most that many, spread evenly from the first to the last."""
    places = np.linspace(0, len(things) - 1, min(most, len(things)))
    return [things[round(place)] for place in places]


def _heading(text: str) -> str:
    return f"<h2>{escape(text)}</h2>"


def _paragraph(text: str, kind: str = "") -> str:
    return f'<p class="{kind}">{escape(text)}</p>'


def _figure(svg: str, caption: str) -> str:
    return f"<figure>{svg}</figure>{_paragraph(caption, 'caption')}"


def _table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    lines = [("th", headings), *(("td", row) for row in rows)]
    body = "".join(
        f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"
        for tag, cells in lines
    )
    return f'<div class="wide"><table>{body}</table></div>'
