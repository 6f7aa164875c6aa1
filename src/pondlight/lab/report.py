"""An experiment's report: one page that needs nothing else."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import TypeVar

import numpy as np

from pondlight.lab import plots, theory
from pondlight.lab.experiment import SETTINGS, Experiment
from pondlight.lab.findings import Condition, against_theory, along_first, findings, shown
from pondlight.lab.results import Results
from pondlight.scenes.tank.ecology.settings import KINDS
from pondlight.scenes.tank.ecology.species import EXPOSURE_DAY, MEASURES, YEAR

T = TypeVar("T")

MOST_PANELS, MOST_LINES = 12, 4
MODEL = (
    "This is a teaching model, not a forecast. Adult A eat adult B. B graze plankton, and eat A's "
    f"eggs and small young. A year is {YEAR:g} seconds of tank time. Pollution has a slower clock, "
    f"on which a day of exposure is {EXPOSURE_DAY:g} seconds."
)


def report(results: Results, conditions: Sequence[Condition]) -> str:
    experiment = results.experiment
    found = "".join(map(_paragraph, findings(experiment, conditions)))
    with plots.styled():
        sections = [
            f'<h2>The finding</h2><div class="finding">{found}</div>',
            _paragraph(MODEL, "caption"),
            *_pictures(results, conditions),
            *_theory(results, conditions),
            *_method(experiment, conditions),
        ]
    cast = " and ".join(_cast(experiment, kind) for kind in KINDS)
    size = f"{experiment.size:,} run{'s' * (experiment.size > 1)} of {experiment.duration:g} years"
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(experiment.question)}</title><style>{style}</style>"
        f"<header><div>Pondlight ecology lab<h1>{escape(experiment.question)}</h1>"
        f"{escape(cast)}, in {size}.</div></header><main>{''.join(sections)}</main></html>\n"
    )


def _cast(experiment: Experiment, kind: str) -> str:
    names = experiment.sweep.get(f"species_{kind}") or [experiment.tank_settings({}).name(kind)]
    return f"{' or '.join(map(str, names))} as {kind.upper()}"


def _pictures(results: Results, conditions: Sequence[Condition]) -> Iterable[str]:
    if conditions[0].swept:
        yield "<h2>Outcomes</h2>"
        yield _figure(
            plots.outcome_map(conditions),
            "Each cell is shared out among the outcomes of its runs, and names the usual one.",
        )
    picked = _some(conditions, MOST_PANELS)
    left_out = f" {len(picked)} of the {len(conditions)} combinations are shown."
    yield "<h2>Numbers over time</h2>"
    yield _figure(
        plots.over_time(results, picked),
        "The lines are the first repeat. The bands run from the fewest to the most in any repeat"
        + f", of the first {plots.MOST_REPEATS}" * (len(picked[0].runs) > plots.MOST_REPEATS)
        + "."
        + left_out * (len(picked) < len(conditions)),
    )
    yield "<h2>Spread across repeats</h2>"
    for line in _some(along_first(conditions) or [list(conditions)], MOST_LINES):
        others = Condition(dict(list(line[0].swept.items())[1:]), 0, []).label
        caption = "A mark for each repeat: its mean over the last two thirds of the run."
        yield _figure(plots.spread(line), f"With {others}. " * bool(others) + caption)


def _theory(results: Results, conditions: Sequence[Condition]) -> Iterable[str]:
    cycling, dying = boundaries = theory.boundaries()
    yield "<h2>Beside the theory</h2>"
    yield _paragraph(
        "Suarez, Cameron, Fagan and Levy (arXiv 2502.19748) model a predator whose young are eaten "
        "by its prey, with no space and no chance. Solved here, with maturity at age "
        f"{theory.MATURITY:g}, numbers cycle below g = {cycling:.2f}, hold steady above that, and "
        f"A dies out above {dying:.2f}. Its g and the tank's appetite have different units, so "
        "compare shapes, not values."
    )
    yield from map(_paragraph, against_theory(conditions))
    yield _figure(
        plots.beside_theory(
            results, (along_first(conditions) or [list(conditions)])[0], boundaries
        ),
        "A band holds nine tenths of the numbers seen once things have settled.",
    )


def _method(experiment: Experiment, conditions: Sequence[Condition]) -> Iterable[str]:
    yield "<h2>The runs</h2>"
    yield "<p>To watch one: <code>pondlight lab replay FOLDER RUN</code></p>"
    yield _table(
        ("Runs", *experiment.sweep, "Outcomes", "Mean A", "Mean B"),
        (_summary(condition) for condition in conditions),
    )
    yield "<h2>The species</h2>"
    for species in experiment.species():
        yield f"<h3>{escape(species.name)} <i>{escape(species.latin)}</i></h3>"
        yield _table(
            ("Figure", "Value", "Source"),
            (
                (MEASURES[name].meaning, f"{figure.value:g} {MEASURES[name].unit}", figure.source)
                for name, figure in species.figures.items()
            ),
        )
    yield _paragraph(
        "A setting of the same name overrides a figure. All the other settings are assumed.",
        "caption",
    )
    tank = experiment.tank_settings(conditions[0].swept)
    declared = tank.declarations()
    yield "<details><summary>Every setting of run 1</summary>"
    yield _table(
        ("Setting", "Value", "Meaning"),
        (
            (name, f"{shown(getattr(tank, name))} {declared[name].unit}", declared[name].meaning)
            for name in SETTINGS
        ),
    )
    yield "</details>"


def _summary(condition: Condition) -> Sequence[str]:
    runs, first = condition.runs, condition.first_run
    means = np.array([(run.mean_a, run.mean_b) for run in runs]).T
    return (
        f"{first} to {first + len(runs) - 1}" if runs[1:] else str(first),
        *map(shown, condition.swept.values()),
        ", ".join(f"{outcome}: {count}" for outcome, count in condition.outcomes.most_common()),
        *(f"{some.mean():.0f} ({some.min():.0f} to {some.max():.0f})" for some in means),
    )


def _some(things: Sequence[T], most: int) -> list[T]:
    """Return at most that many, spread evenly from the first to the last."""
    places = np.linspace(0, len(things) - 1, min(most, len(things)))
    return [things[round(place)] for place in places]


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
