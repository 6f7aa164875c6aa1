"""The report's pictures, as SVG."""

import io
import math
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Final

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from pondlight.core.messages import _
from pondlight.lab import theory
from pondlight.lab.comparison import amount
from pondlight.lab.conditions import Condition, names_of
from pondlight.lab.naming import SHORT_UNITS, Names, capital, shown
from pondlight.lab.outcomes import Outcome, settled
from pondlight.lab.results import Results
from pondlight.scenes.tank.ecology.advice import FATES
from pondlight.scenes.tank.ecology.settings import KINDS
from pondlight.scenes.tank.ecology.species import YEAR
from pondlight.scenes.tank.settings import TankSettings

ORANGE, BLUE, INK = "#e07000", "#2060d0", "#06283c"
TYPES = (ORANGE, "-"), (BLUE, (0, (3, 1)))
# A colour and a hatching for each cause of death, so that they differ in black and white too.
CAUSES = {
    "eaten": ("#ff9c8c", "//"),
    "hunger": ("#ffe08c", ".."),
    "age": ("#bfe6d8", ""),
    "pollution": ("#c8b0e8", "xx"),
    "wrong_water": ("#a8c8ff", "--"),
}
SHADES = {
    Outcome.STEADY: ("#8fdcc4", ""),
    Outcome.CYCLES: ("#ffe08c", ".."),
    Outcome.A_EXTINCT: ("#a8c8ff", "//"),
    Outcome.B_EXTINCT: ("#ffb48c", "\\\\"),
    Outcome.BOTH_EXTINCT: ("#c8c8d0", "xx"),
}
WIDTH = 10  # inches
MOST_REPEATS = 20  # that a picture reads; its band is theirs
MOST_TICKS = 14
LEGEND: Final = "outside upper right"  # not translated
WIDE_LEGEND: Final = "outside upper center"  # not translated
OFFSET: Final = "offset points"  # not translated
STYLE: Any = {
    "svg.fonttype": "none",  # the browser sets the words, in any script
    "svg.hashsalt": "pondlight",
    "text.parse_math": False,
    "font.size": 11,
    "axes.titlesize": 11.5,
    "hatch.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "text.color": INK,
}


@contextmanager
def styled() -> Iterator[None]:
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def over_time(results: Results, conditions: Sequence[Condition]) -> str:
    """Each panel has its first repeat as lines, over a band that holds all of them."""
    columns = min(len(conditions), 2 if len(conditions) in (2, 4) else 3)
    rows = math.ceil(len(conditions) / columns)
    figure = _figure(3.6 if columns == 1 else 2.3 * rows + 0.5)
    panels = figure.subplots(rows, columns, squeeze=False, sharey=True).ravel()
    for axes, condition in zip(panels, conditions, strict=False):
        runs = _series(results, condition)
        years = runs[0, :, 0] / YEAR
        for kind, (color, dashes) in enumerate(TYPES):
            counts, name = runs[:, :, kind + 1], names_of(conditions)[kind]
            axes.fill_between(years, counts.min(0), counts.max(0), color=color, alpha=0.16, lw=0)
            axes.plot(years, counts[0], color=color, ls=dashes, lw=1.4, label=name)
        axes.set(title=textwrap.fill(capital(condition.label), 100 // columns), xlim=(0, years[-1]))
    for axes in panels[len(conditions) :]:
        axes.remove()
    panels[0].set_ylim(bottom=0)
    figure.legend(*panels[0].get_legend_handles_labels(), loc=LEGEND, ncols=2)
    figure.supxlabel(_("Year"), fontsize=11)
    figure.supylabel(_("Fish"), fontsize=11)
    return _svg(figure)


def side_by_side(conditions: Sequence[Condition], measure: str) -> str:
    """A bar for each condition's mean, and a dot for each of its runs."""
    figure = _figure(2.3)
    axes, scale = figure.subplots(), 0.1 if "length" in measure else 1
    color = TYPES[measure.endswith("b")][0]
    for row, it in enumerate(conditions):
        values = np.array(it.measured(measure))
        mean, dots = values.mean() if len(values) else 0, values[:MOST_REPEATS] * scale
        axes.barh(row, mean * scale, 0.7, color=color, alpha=0.3)
        rows = row + np.linspace(-0.22, 0.22, len(dots))
        axes.plot(dots, rows, "o", color=color, mew=0, clip_on=False)
        words = amount(measure, mean) if len(values) else _("none")
        end = max(dots, default=0), row
        axes.annotate(words, end, (10, 0), textcoords=OFFSET, va="center", weight="bold")
    axes.set_yticks([0, 1], [textwrap.fill(capital(it.label), 24) for it in conditions])
    axes.set(xlabel=_measured(names_of(conditions), measure), ylim=(1.5, -0.5))
    axes.set_xlim(0, 1.12 * max(axes.get_xlim()[1], 1))
    return _svg(figure)


def spread(conditions: Sequence[Condition], measures: Sequence[str]) -> str:
    """Each repeat's mean as a mark, and the mean of the repeats as a line."""
    figure, names = _figure(3.2), names_of(conditions)
    axes, name = figure.subplots(), next(iter(conditions[0].swept))
    values = [it.swept[name] for it in conditions]
    in_order = not isinstance(values[0], str | bool)
    places = np.array(values, float) if in_order else np.arange(len(values))
    for measure in measures:
        kind, scale = measure.endswith("b"), 0.1 if "length" in measure else 1
        color, dashes = TYPES[kind]
        found = [scale * np.array(it.measured(measure)) for it in conditions]
        marks = [some[:MOST_REPEATS] for some in found]
        spots = np.repeat(places, [len(some) for some in marks])
        look: Any = {"color": color, "alpha": 0.6, "mew": 0, "clip_on": False}
        axes.plot(spots, np.concatenate(marks), "o^"[kind], label=names[kind], **look)
        if in_order:
            axes.plot(
                places, [it.mean() if len(it) else np.nan for it in found], color=color, ls=dashes
            )
    if not in_order:
        _ticks(axes.set_xticks, values)
    measured = _("Number of fish") if measures[1:] else _measured(names, measures[0])
    axes.set(xlabel=_titled(names, name), ylabel=textwrap.fill(measured, 30))
    axes.set_ylim(0, 1.08 * axes.get_ylim()[1])
    figure.legend(loc=LEGEND, ncols=2)
    return _svg(figure)


def deaths(conditions: Sequence[Condition]) -> str:
    """For each species, a bar for each condition, shared out among the causes of death."""
    figure, keys = _figure(1.3 + 0.48 * len(conditions)), {}
    panels = figure.subplots(1, 2, sharey=True)
    for axes, kind, name in zip(panels, KINDS, names_of(conditions), strict=True):
        for row, it in enumerate(conditions):
            counts, left = it.deaths(kind), 0.0
            if not counts:
                words = _("none died") if it.stocked(kind) else _("none in the tank")
                axes.text(50, row, words, ha="center", va="center")
            for cause, count in counts.items():
                share, (color, hatch) = 100 * count / counts.total(), CAUSES[cause]
                keys[cause] = axes.barh(
                    row, share, 0.8, left, fc=color, hatch=hatch, ec=INK, lw=0.5
                )
                if share >= 12:
                    plate = {"fc": "white", "lw": 0, "pad": 1.5}
                    axes.text(
                        left + share / 2, row, f"{share:.0f}%", ha="center", va="center", bbox=plate
                    )
                left += share
        axes.set(title=textwrap.fill(name, 36), xlim=(0, 100), xticks=[])
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0)
    labels = [textwrap.fill(capital(it.label), 32) for it in conditions]
    panels[0].set_yticks(range(len(conditions)), labels)
    panels[0].set_ylim(len(conditions) - 0.5, -0.5)
    fates = [capital(_(FATES[cause])) for cause in keys]
    figure.legend(
        keys.values(), fates, loc=WIDE_LEGEND, ncols=5, handleheight=1.6, handlelength=2.6
    )
    return _svg(figure)


def outcome_map(conditions: Sequence[Condition]) -> str:
    """A cell for each pair of values, shared out among the outcomes of its runs."""
    names, fish = list(conditions[0].swept)[:2], names_of(conditions)
    cells: dict[tuple[Any, ...], Condition] = {}
    for it in conditions:
        key = tuple(it.swept.values())[:2]
        cells.setdefault(key, it._replace(runs=[])).runs.extend(it.runs)
    xs, ys = (list(dict.fromkeys((*key, "")[axis] for key in cells)) for axis in (0, 1))
    figure = _figure(1.15 + 0.85 * min(len(ys), 9))
    axes = figure.subplots()
    for key, cell in cells.items():
        x, y = xs.index(key[0]), ys.index((*key, "")[1])
        left = x - 0.47
        for outcome in Outcome:
            if width := 0.94 * cell.outcomes[outcome] / len(cell.runs):
                axes.add_patch(Rectangle((left, y - 0.45), width, 0.9, **_shaded(outcome)))
                left += width
        if max(len(xs), len(ys)) <= 11:
            outcome, count = cell.outcomes.most_common(1)[0]
            share = _("{count} of {all}").format(count=count, all=len(cell.runs))
            short = {Outcome.STEADY: _("steady"), Outcome.CYCLES: _("cycles")}
            ending = short.get(outcome) or cell.ending(outcome)
            words = f"{textwrap.fill(ending, 110 // len(xs), max_lines=3)}\n{share}"
            words = words if cell.usual else _("mixed")
            plate = {"fc": "white", "lw": 0, "pad": 1.5, "alpha": 0.85}
            axes.text(x, y, words, ha="center", va="center", fontsize=9, bbox=plate)
    axes.set(xlim=(-0.5, len(xs) - 0.5), ylim=(-0.5, len(ys) - 0.5), xlabel=_titled(fish, names[0]))
    axes.set_ylabel(textwrap.fill(_titled(fish, names[1]), 24) if names[1:] else "")
    _ticks(axes.set_xticks, xs)
    _ticks(axes.set_yticks, ys)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    seen = [outcome for outcome in SHADES if any(outcome in it.outcomes for it in conditions)]
    keys = [Rectangle((0, 0), 1, 1, **_shaded(outcome)) for outcome in seen]
    labels = [capital(fish.outcome(it)) for it in seen]
    figure.legend(keys, labels, loc=WIDE_LEGEND, ncols=3, handleheight=1.6, handlelength=2.6)
    return _svg(figure)


def _shaded(outcome: Outcome) -> dict[str, Any]:
    color, hatch = SHADES[outcome]
    return {"fc": color, "hatch": hatch, "ec": INK, "lw": 0}


def beside_theory(
    results: Results, line: Sequence[Condition], boundaries: tuple[float, float]
) -> str:
    """The theory's range of numbers against g, beside the tank's."""
    figure = _figure(3.6)
    left, right = figure.subplots(1, 2)
    rates = np.linspace(0.15, 0.8, 27)
    solved = np.array([theory.solve(g)[-200:] for g in rates])
    _ranges(
        left, Names(_("Hunter"), _("Prey")), rates, solved[..., 1] + solved[..., 2], solved[..., 0]
    )
    edges = rates[0], *boundaries, rates[-1]
    for index, words in enumerate((_("cycles"), _("steady"), _("no hunter"))):
        left.axvline(edges[index], color=INK, lw=0.6 * bool(index), ls=":")
        middle = (edges[index] + edges[index + 1]) / 2
        left.text(middle, 0.95, words, ha="center", transform=left.get_xaxis_transform())
    left.set(
        title=_("The theory"),
        xlabel=_("g, the prey's appetite for young hunters"),
        ylabel=_("How crowded"),
    )
    left.set_ylim(0, 4.6)

    runs = np.array([[settled(run) for run in _series(results, it)] for it in line])
    counts, names = runs.reshape(len(line), -1, 3), names_of(line)
    appetites = np.array([it.swept["appetite"] for it in line])
    _ranges(right, names, appetites, counts[..., 1], counts[..., 2])
    right.set(title=_("The tank"), xlabel=_titled(names, "appetite"), ylabel=_("Fish"))
    right.legend()
    right.set_ylim(bottom=0)
    left.legend(loc="center left")  # not translated
    return _svg(figure)


def _ranges(axes: Any, names: Names, places: Any, a: Any, b: Any) -> None:
    for counts, name, (color, dashes) in zip((a, b), names, TYPES, strict=True):
        low, high = np.percentile(counts, (5, 95), axis=1)
        axes.fill_between(places, low, high, color=color, alpha=0.2, lw=0)
        axes.plot(places, counts.mean(1), color=color, ls=dashes, label=name)


def _series(results: Results, condition: Condition) -> Any:
    """Return seconds, A and B, by repeat and sample."""
    numbers = range(condition.first_run, condition.first_run + len(condition.runs))[:MOST_REPEATS]
    runs = np.array([results.trial(number).series for number in numbers])
    return runs[:, :: math.ceil(runs.shape[1] / 500), :3]


def _titled(names: Names, setting: str) -> str:
    title, unit = capital(names.title(setting)), TankSettings.declarations()[setting].unit
    return f"{title} ({_(unit)})" if unit in SHORT_UNITS else title


def _measured(names: Names, measure: str) -> str:
    words = _("Length of adult {name} (cm)") if "length" in measure else _("Number of {name}")
    return words.format(name=names[measure.endswith("b")])


def _ticks(set_ticks: Any, values: Sequence[Any]) -> None:
    every = math.ceil(len(values) / MOST_TICKS)
    set_ticks(range(0, len(values), every), [shown(value) for value in values[::every]])


def _figure(height: float) -> Figure:
    return Figure((WIDTH, height), layout="constrained")


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))  # not translated
    figure.savefig(text, format="svg", metadata=blank)
    return text.getvalue()[text.getvalue().index("<svg") :]
