"""What an experiment found, in plain words worked out from its runs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import groupby
from statistics import fmean, median
from typing import NamedTuple

from pondlight.core.inputs import SettingValue
from pondlight.core.messages import N_, _, ngettext
from pondlight.lab.experiment import Changes, Experiment
from pondlight.lab.outcomes import BOOM, Outcome
from pondlight.lab.results import Results
from pondlight.lab.trial import RunSummary

EQUAL = 0.1  # two numbers within this share of the larger count as equal
TIE = 0.03  # of the largest mean; a nearer one shares the first or last place
LONG_ENOUGH = 50  # years; a shorter run may not show the default tank's cycles
MOST_LISTED = 6
LASTING = Outcome.STEADY, Outcome.CYCLES
THEORY = Outcome.CYCLES, Outcome.STEADY, Outcome.A_EXTINCT
PHRASES = {
    Outcome.STEADY: N_("numbers held steady"),
    Outcome.CYCLES: N_("numbers cycled"),
    Outcome.A_EXTINCT: N_("A died out"),
    Outcome.B_EXTINCT: N_("B died out"),
    Outcome.BOTH_EXTINCT: N_("both died out"),
}


class Condition(NamedTuple):
    """The repeats of one combination of settings."""

    swept: Changes
    first_run: int
    runs: list[RunSummary]

    @property
    def label(self) -> str:
        return ", ".join(f"{name} {shown(value)}" for name, value in self.swept.items())

    @property
    def outcomes(self) -> Counter[Outcome]:
        return Counter(run.outcome for run in self.runs)

    @property
    def usual(self) -> Outcome | None:
        """The outcome of over half of the repeats."""
        outcome, count = self.outcomes.most_common(1)[0]
        return outcome if count > len(self.runs) / 2 else None

    @property
    def means(self) -> tuple[float, float]:
        return fmean(run.mean_a for run in self.runs), fmean(run.mean_b for run in self.runs)


def shown(value: SettingValue) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


def from_to(first: object, last: object) -> str:
    return _("{first} to {last}").format(first=first, last=last)


def either(choices: Iterable[str]) -> str:
    return reduce(lambda a, b: _("{one} or {other}").format(one=a, other=b), choices)


def gather(results: Results) -> list[Condition]:
    conditions: list[Condition] = []
    for row, trial in results.trials():
        if row.repeat == 1:
            conditions.append(Condition(row.swept, row.number, []))
        conditions[-1].runs.append(trial.figures)
    return conditions


def findings(experiment: Experiment, conditions: Sequence[Condition]) -> list[str]:
    runs = [run for condition in conditions for run in condition.runs]
    said = [_survival(runs, experiment.duration), _tally(runs)]
    lines = along_first(conditions)
    if 0 < len(lines) <= MOST_LISTED:
        said += [_changes(line) for line in lines]
    said.append(_equal_numbers(conditions))
    if restless := sum(run.outcome == Outcome.STEADY and run.swing > BOOM for run in runs):
        warning = ngettext(
            "In {count:,} run counted as steady, numbers still rose or fell "
            "more than {times:g}-fold.",
            "In {count:,} runs counted as steady, numbers still rose or fell "
            "more than {times:g}-fold.",
            restless,
        ).format(count=restless, times=BOOM)
        said.append(f"{warning} {_('A longer duration may show cycles, or a decline.')}")
    if experiment.duration < LONG_ENOUGH:
        said.append(
            _("These runs are short. A slow cycle may pass for steady, and a decline for survival.")
        )
    return [sentence for sentence in said if sentence]


def along_first(conditions: Sequence[Condition]) -> list[list[Condition]]:
    """Return the lines along the first swept setting, one for each value of the others."""
    lines: dict[tuple[SettingValue, ...], list[Condition]] = {}
    for condition in conditions:
        if condition.swept:
            lines.setdefault(tuple(condition.swept.values())[1:], []).append(condition)
    return list(lines.values())


def against_theory(conditions: Sequence[Condition]) -> list[str]:
    """Say whether the tank passes through the theory's regimes, if appetite is swept first."""
    said = []
    for line in along_first(conditions)[:MOST_LISTED]:
        if next(iter(line[0].swept)) != "appetite":
            continue
        order = tuple(usual for usual, _ in groupby(it.usual for it in line if it.usual))
        words = _("as appetite rose in the tank, {steps}: not the theory's sequence")
        if order == THEORY:
            words = _(
                "as appetite rose in the tank, {steps}: the same three regimes, in the same order"
            )
        steps = [_(PHRASES[outcome]) for outcome in order] or [_("no outcome was usual")]
        course = reduce(lambda a, b: _("{first}, then {next}").format(first=a, next=b), steps)
        said.append(_sentence(_given(line, words.format(steps=course))))
    return said


def _survival(runs: Sequence[RunSummary], years: float) -> str:
    lasted = [run for run in runs if run.outcome in LASTING]
    said = ngettext(
        "Both types lasted the {years:g} years in {lasted} of {count:,} run.",
        "Both types lasted the {years:g} years in {lasted} of {count:,} runs.",
        len(runs),
    ).format(years=years, lasted=len(lasted), count=len(runs))
    if lasted:
        a, b = (min(getattr(run, f"generations_{kind}") for run in lasted) for kind in "ab")
        reached = _("In each of those, A reached generation {a} or later, and B {b}.")
        said += " " + reached.format(a=int(a), b=int(b))
    return said


def _tally(runs: Sequence[RunSummary]) -> str:
    outcomes = Counter(run.outcome for run in runs).most_common()
    alike = ([run for run in runs if run.outcome == outcome] for outcome, count in outcomes)
    return _sentence("; ".join(map(_outcome_clause, alike)))


def _outcome_clause(runs: Sequence[RunSummary]) -> str:
    """Say what happened in runs that share one outcome."""
    outcome, count = runs[0].outcome, len(runs)
    periods = [run.period_years or 0 for run in runs]
    ends = [max(run.a_extinct_year or 0, run.b_extinct_year or 0) for run in runs]
    if outcome == Outcome.STEADY:
        words = ngettext(
            "numbers held steady in {count:,} run", "numbers held steady in {count:,} runs", count
        )
    elif outcome == Outcome.CYCLES:
        words = ngettext(
            "numbers cycled in {count:,} run, every {period:.3g} years or so",
            "numbers cycled in {count:,} runs, every {period:.3g} years or so",
            count,
        )
    elif outcome == Outcome.BOTH_EXTINCT:
        words = ngettext(
            "both died out in {count:,} run, typically by year {year:.0f}",
            "both died out in {count:,} runs, typically by year {year:.0f}",
            count,
        )
    else:
        words = ngettext(
            "{type} died out in {count:,} run, typically by year {year:.0f}",
            "{type} died out in {count:,} runs, typically by year {year:.0f}",
            count,
        )
    kind = "A" if outcome == Outcome.A_EXTINCT else "B"
    clause = words.format(count=count, period=median(periods), year=median(ends), type=kind)
    if min(periods) < max(periods):
        clause += f" ({from_to(f'{min(periods):g}', f'{max(periods):g}')})"
    return clause


def _changes(line: Sequence[Condition]) -> str:
    name, parts = next(iter(line[0].swept)), []
    for usual, group in groupby(line, key=lambda condition: condition.usual):
        span = _span(line, list(group))
        outcome = _(PHRASES[usual]) if usual else _("the repeats disagreed")
        words = _("at {setting} {values}, {outcome}")
        parts.append(words.format(setting=name, values=span, outcome=outcome))
    said = _sentence(
        _given(line, _("in most repeats: {outcomes}").format(outcomes="; ".join(parts)))
    )
    for column, kind in enumerate("AB"):
        means = [it.means[column] for it in line]
        low, high = (
            _span(line, [it for it in line if abs(it.means[column] - end) <= TIE * max(means)])
            for end in (min(means), max(means))
        )
        if _equal(min(means), max(means)) or max(means) < 1:
            words = _("{type} averaged about {mean:.0f} throughout.")
        else:
            words = _(
                "{type} averaged most at {high} (up to {most:.0f} fish) "
                "and fewest at {low} (down to {fewest:.0f})."
            )
        numbers = {"mean": fmean(means), "most": max(means), "fewest": min(means)}
        said += " " + words.format(type=kind, high=high, low=low, **numbers)
    return said


def _span(line: Sequence[Condition], some: Sequence[Condition]) -> str:
    """Name values of the first swept setting, as a range if they lie side by side."""
    values = [next(iter(it.swept.values())) for it in some]
    adjacent = line.index(some[-1]) - line.index(some[0]) == len(some) - 1
    if adjacent and values[1:] and not isinstance(values[0], str | bool):
        return from_to(shown(values[0]), shown(values[-1]))
    return either(map(shown, values))


def _equal_numbers(conditions: Sequence[Condition]) -> str:
    runs = [(it, run) for it in conditions for run in it.runs if run.swing <= BOOM]
    steady = [(it, run) for it, run in runs if run.outcome == Outcome.STEADY]
    if not steady:
        return _("No run settled, so none settled at equal numbers.")
    equal = [it.label for it, run in steady if _equal(run.mean_a, run.mean_b)]
    labels = [label for label, count in Counter(equal).most_common(3) if label]
    if not equal:
        words = ngettext(
            "Of the {count:,} run that settled, none did so at equal numbers (within {gap:.0%}).",
            "Of the {count:,} runs that settled, none did so at equal numbers (within {gap:.0%}).",
            len(steady),
        )
    elif labels:
        words = ngettext(
            "Of the {count:,} run that settled, {equal} did so at equal numbers "
            "(within {gap:.0%}), most often at {settings}.",
            "Of the {count:,} runs that settled, {equal} did so at equal numbers "
            "(within {gap:.0%}), most often at {settings}.",
            len(steady),
        )
    else:
        words = ngettext(
            "Of the {count:,} run that settled, {equal} did so at equal numbers "
            "(within {gap:.0%}).",
            "Of the {count:,} runs that settled, {equal} did so at equal numbers "
            "(within {gap:.0%}).",
            len(steady),
        )
    return words.format(count=len(steady), equal=len(equal), gap=EQUAL, settings="; ".join(labels))


def _equal(a: float, b: float) -> bool:
    return abs(a - b) <= EQUAL * max(a, b)


def _given(line: Sequence[Condition], clause: str) -> str:
    """Put the values of the other swept settings in front of a clause."""
    for name, value in reversed(list(line[0].swept.items())[1:]):
        words = _("with {setting} {value}, {clause}")
        clause = words.format(setting=name, value=shown(value), clause=clause)
    return clause


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
