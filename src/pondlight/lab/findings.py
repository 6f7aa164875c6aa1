"""What an experiment found, in plain words worked out from its runs."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from statistics import fmean, median
from typing import NamedTuple

from pondlight.core.inputs import SettingValue
from pondlight.lab.experiment import Changes, Experiment
from pondlight.lab.outcomes import BOOM, Outcome
from pondlight.lab.results import Results
from pondlight.lab.trial import Figures

EQUAL = 0.1  # two numbers within this share of the larger count as equal
TIE = 0.03  # of the largest mean; a nearer one shares the first or last place
LONG_ENOUGH = 50  # years; a shorter run may not show the default tank's cycles
MOST_LISTED = 6
LASTING = Outcome.STEADY, Outcome.CYCLES
THEORY = Outcome.CYCLES, Outcome.STEADY, Outcome.A_EXTINCT
PHRASES = {
    Outcome.STEADY: "numbers held steady",
    Outcome.CYCLES: "numbers cycled",
    Outcome.A_EXTINCT: "A died out",
    Outcome.B_EXTINCT: "B died out",
    Outcome.BOTH_EXTINCT: "both died out",
}


class Condition(NamedTuple):
    """The repeats of one combination of settings."""

    swept: Changes
    first_run: int
    runs: list[Figures]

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
        said.append(
            f"In {_runs(restless)} counted as steady, numbers still rose or fell more than "
            f"{BOOM:g}-fold. A longer duration may show cycles, or a decline."
        )
    if experiment.duration < LONG_ENOUGH:
        said.append(
            "These runs are short. A slow cycle may pass for steady, and a decline for survival."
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
        verdict = (
            "the same three regimes, in the same order"
            if order == THEORY
            else ("not the theory's sequence")
        )
        steps = ", then ".join(PHRASES[outcome] for outcome in order) or "no outcome was usual"
        said.append(_sentence(f"{_given(line)}as appetite rose in the tank, {steps}: {verdict}"))
    return said


def _survival(runs: Sequence[Figures], years: float) -> str:
    lasted = [run for run in runs if run.outcome in LASTING]
    said = f"Both types lasted the {years:g} years in {len(lasted)} of {_runs(len(runs))}."
    if lasted:
        a, b = (min(getattr(run, f"generations_{kind}") for run in lasted) for kind in "ab")
        said += f" In each of those, A reached generation {int(a)} or later, and B {int(b)}."
    return said


def _tally(runs: Sequence[Figures]) -> str:
    parts = []
    for outcome, count in Counter(run.outcome for run in runs).most_common():
        these = [run for run in runs if run.outcome == outcome]
        part = f"{PHRASES[outcome]} in {_runs(count)}"
        if outcome == Outcome.CYCLES:
            periods = [run.period_years or 0 for run in these]
            part += f", every {median(periods):.3g} years or so"
            part += f" ({min(periods):g} to {max(periods):g})" * (min(periods) < max(periods))
        elif outcome != Outcome.STEADY:
            ends = [max(run.a_extinct_year or 0, run.b_extinct_year or 0) for run in these]
            part += f", typically by year {median(ends):.0f}"
        parts.append(part)
    return _sentence("; ".join(parts))


def _changes(line: Sequence[Condition]) -> str:
    name, parts = next(iter(line[0].swept)), []
    for usual, group in groupby(line, key=lambda condition: condition.usual):
        span = _span(line, list(group))
        parts.append(f"at {name} {span}, {PHRASES[usual] if usual else 'the repeats disagreed'}")
    said = _sentence(f"{_given(line)}in most repeats: {'; '.join(parts)}")
    for column, kind in enumerate("AB"):
        means = [it.means[column] for it in line]
        low, high = (
            _span(line, [it for it in line if abs(it.means[column] - end) <= TIE * max(means)])
            for end in (min(means), max(means))
        )
        if _equal(min(means), max(means)) or max(means) < 1:
            said += f" {kind} averaged about {fmean(means):.0f} throughout."
        else:
            said += (
                f" {kind} averaged most at {high} (up to {max(means):.0f} fish) "
                f"and fewest at {low} (down to {min(means):.0f})."
            )
    return said


def _span(line: Sequence[Condition], some: Sequence[Condition]) -> str:
    """Name values of the first swept setting, as a range if they lie side by side."""
    values = [next(iter(it.swept.values())) for it in some]
    adjacent = line.index(some[-1]) - line.index(some[0]) == len(some) - 1
    if adjacent and values[1:] and not isinstance(values[0], str | bool):
        return f"{shown(values[0])} to {shown(values[-1])}"
    return " or ".join(map(shown, values))


def _equal_numbers(conditions: Sequence[Condition]) -> str:
    runs = [(it, run) for it in conditions for run in it.runs if run.swing <= BOOM]
    steady = [(it, run) for it, run in runs if run.outcome == Outcome.STEADY]
    if not steady:
        return "No run settled, so none settled at equal numbers."
    equal = [it.label for it, run in steady if _equal(run.mean_a, run.mean_b)]
    said = (
        f"Of the {_runs(len(steady))} that settled, {len(equal) or 'none'} did so at equal numbers"
    )
    said += f" (within {EQUAL:.0%})"
    if labels := [label for label, _ in Counter(equal).most_common(3) if label]:
        said += f", most often at {'; '.join(labels)}"
    return f"{said}."


def _equal(a: float, b: float) -> bool:
    return abs(a - b) <= EQUAL * max(a, b)


def _given(line: Sequence[Condition]) -> str:
    others = list(line[0].swept.items())[1:]
    return "".join(f"with {name} {shown(value)}, " for name, value in others)


def _runs(count: int) -> str:
    return f"{count} run" if count == 1 else f"{count:,} runs"


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
