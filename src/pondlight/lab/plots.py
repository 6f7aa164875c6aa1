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
from pondlight.lab.findings import Condition, shown
from pondlight.lab.outcomes import Outcome, settled
from pondlight.lab.results import Results
from pondlight.scenes.tank.ecology.species import YEAR
from pondlight.scenes.tank.settings import TankSettings

ORANGE, BLUE, INK = "#e07000", "#2060d0", "#06283c"
TYPES = ("A", ORANGE, "-"), ("B", BLUE, (0, (3, 1)))
SHADES = {
    Outcome.STEADY: "#8fdcc4",
    Outcome.CYCLES: "#ffe08c",
    Outcome.A_EXTINCT: "#a8c8ff",
    Outcome.B_EXTINCT: "#ffb48c",
    Outcome.BOTH_EXTINCT: "#c8c8d0",
}
WIDTH = 10  # inches
MOST_REPEATS = 20  # that a picture reads; its band is theirs
MOST_TICKS = 14
LEGEND: Final = "outside upper right"  # not translated
WIDE_LEGEND: Final = "outside upper center"  # not translated
STYLE: Any = {
    "svg.fonttype": "none",  # the browser sets the words, in any script
    "svg.hashsalt": "pondlight",
    "text.parse_math": False,
    "font.size": 10,
    "axes.titlesize": 10.5,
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
        for column, (name, color, dashes) in enumerate(TYPES, 1):
            counts = runs[:, :, column]
            axes.fill_between(years, counts.min(0), counts.max(0), color=color, alpha=0.16, lw=0)
            axes.plot(years, counts[0], color=color, ls=dashes, lw=1.4, label=name)
        axes.set(title=textwrap.fill(condition.label, 110 // columns), xlim=(0, years[-1]))
    for axes in panels[len(conditions) :]:
        axes.remove()
    panels[0].set_ylim(bottom=0)
    figure.legend(*panels[0].get_legend_handles_labels(), loc=LEGEND, ncols=2)
    figure.supxlabel(_("Year"), fontsize=10)
    figure.supylabel(_("Fish"), fontsize=10)
    return _svg(figure)


def spread(conditions: Sequence[Condition]) -> str:
    """Each repeat's mean numbers as a mark, and the mean of the repeats as a line."""
    figure = _figure(3.2)
    axes, name = figure.subplots(), next(iter(conditions[0].swept), None)
    if not name:  # each repeat stands for itself
        conditions = [Condition({}, 0, [run]) for run in conditions[0].runs]
    values = [it.swept[name] if name else run for run, it in enumerate(conditions, 1)]
    in_order = name and not isinstance(values[0], str | bool)
    places = np.array(values, float) if in_order else np.arange(len(values))
    for kind, (label, color, dashes) in enumerate(TYPES):
        counts = np.array(
            [[(run.mean_a, run.mean_b)[kind] for run in it.runs] for it in conditions]
        )
        marks = counts[:, :MOST_REPEATS]
        spots = np.repeat(places, marks.shape[1])
        axes.plot(
            spots,
            marks.ravel(),
            "o^"[kind],
            color=color,
            alpha=0.6,
            mew=0,
            label=label,
            clip_on=False,
        )
        if in_order:
            axes.plot(places, counts.mean(1), color=color, ls=dashes)
    if not in_order:
        _ticks(axes.set_xticks, values)
    axes.set(xlabel=_titled(name) if name else _("Run"), ylabel=_("Mean fish, once settled"))
    axes.set_ylim(0, 1.08 * axes.get_ylim()[1])
    figure.legend(loc=LEGEND, ncols=2)
    return _svg(figure)


def outcome_map(conditions: Sequence[Condition]) -> str:
    """A cell for each pair of values, shared out among the outcomes of its runs."""
    names = list(conditions[0].swept)[:2]
    cells: dict[tuple[Any, ...], Condition] = {}
    for it in conditions:
        key = tuple(it.swept.values())[:2]
        cells.setdefault(key, Condition({}, 0, [])).runs.extend(it.runs)
    xs, ys = (list(dict.fromkeys((*key, "")[axis] for key in cells)) for axis in (0, 1))
    figure = _figure(1.15 + 0.62 * min(len(ys), 9))
    axes = figure.subplots()
    for key, cell in cells.items():
        x, y = xs.index(key[0]), ys.index((*key, "")[1])
        left = x - 0.47
        for outcome in Outcome:
            if width := 0.94 * cell.outcomes[outcome] / len(cell.runs):
                axes.add_patch(Rectangle((left, y - 0.45), width, 0.9, fc=SHADES[outcome]))
                left += width
        if max(len(xs), len(ys)) <= 11:
            outcome, count = cell.outcomes.most_common(1)[0]
            share = _("{count} of {all}").format(count=count, all=len(cell.runs))
            words = f"{_('steady') if outcome == Outcome.STEADY else _(outcome)}\n{share}"
            words = words if cell.usual else _("mixed")
            axes.text(x, y, words, ha="center", va="center", fontsize=9)
    axes.set(xlim=(-0.5, len(xs) - 0.5), ylim=(-0.5, len(ys) - 0.5), xlabel=_titled(names[0]))
    axes.set_ylabel(_titled(names[1]) if names[1:] else "")
    _ticks(axes.set_xticks, xs)
    _ticks(axes.set_yticks, ys)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    keys = [Rectangle((0, 0), 1, 1, fc=shade) for shade in SHADES.values()]
    figure.legend(keys, list(map(_, SHADES)), loc=WIDE_LEGEND, ncols=5)
    return _svg(figure)


def beside_theory(
    results: Results, line: Sequence[Condition], boundaries: tuple[float, float]
) -> str:
    """The theory's range of numbers against g, beside the tank's."""
    figure = _figure(3.6)
    left, right = figure.subplots(1, 2)
    rates = np.linspace(0.15, 0.8, 27)
    solved = np.array([theory.solve(g)[-200:] for g in rates])
    _ranges(left, rates, solved[..., 1] + solved[..., 2], solved[..., 0])
    edges = rates[0], *boundaries, rates[-1]
    for index, words in enumerate((_("cycles"), _("steady"), _("A extinct"))):
        left.axvline(edges[index], color=INK, lw=0.6 * bool(index), ls=":")
        middle = (edges[index] + edges[index + 1]) / 2
        left.text(middle, 0.95, words, ha="center", transform=left.get_xaxis_transform())
    left.set(
        title=_("The theory"), xlabel=_("g, the rate at which B eats young A"), ylabel=_("Density")
    )
    left.set_ylim(0, 4.6)

    if next(iter(line[0].swept), None) == "appetite":
        runs = np.array([[settled(run) for run in _series(results, it)] for it in line])
        counts = runs.reshape(len(line), -1, 3)
        appetites = np.array([it.swept["appetite"] for it in line])
        _ranges(right, appetites, counts[..., 1], counts[..., 2])
        right.set(title=_("The tank"), xlabel="appetite", ylabel=_("Fish"))
    else:
        a, b = _series(results, line[0])[0].T[1:]
        right.plot(b, a, color=INK, lw=0.8)
        right.plot(b[0], a[0], "o", color=ORANGE)
        title = _("The tank: run {number}, from the dot").format(number=line[0].first_run)
        right.set(title=title, xlabel="B", ylabel="A")
        right.set_xlim(left=0)
    right.set_ylim(bottom=0)
    left.legend(loc="center left")  # not translated
    return _svg(figure)


def _ranges(axes: Any, places: Any, a: Any, b: Any) -> None:
    for counts, (name, color, dashes) in zip((a, b), TYPES, strict=True):
        low, high = np.percentile(counts, (5, 95), axis=1)
        axes.fill_between(places, low, high, color=color, alpha=0.2, lw=0)
        axes.plot(places, counts.mean(1), color=color, ls=dashes, label=name)


def _series(results: Results, condition: Condition) -> Any:
    """Return seconds, A and B, by repeat and sample."""
    numbers = range(condition.first_run, condition.first_run + len(condition.runs))[:MOST_REPEATS]
    runs = np.array([results.trial(number).series for number in numbers])
    return runs[:, :: math.ceil(runs.shape[1] / 500), :3]


def _titled(name: str) -> str:
    unit = TankSettings.declarations()[name].unit
    return f"{name} ({_(unit)})" if unit else name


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
