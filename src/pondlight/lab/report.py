"""An experiment's report, for a reader of twelve: the answer, why, and then the evidence."""

from collections.abc import Iterable, Sequence
from html import escape
from statistics import fmean
from typing import TypeVar

import numpy as np

from pondlight.core.file_writing import write_text
from pondlight.core.messages import _, ngettext
from pondlight.lab import plots, theory
from pondlight.lab.comparison import amount
from pondlight.lab.conditions import Condition, along_first, gather, names_of
from pondlight.lab.experiment import MEASURED, SETTINGS, Experiment
from pondlight.lab.findings import answer_wanted, findings, is_comparison, reasons
from pondlight.lab.naming import capital, from_to, shown
from pondlight.lab.outcomes import Outcome
from pondlight.lab.page import figure, folded, heading, page, paragraph, table
from pondlight.lab.results import REPORT, Results
from pondlight.scenes.tank.ecology.advice import FATES
from pondlight.scenes.tank.ecology.settings import KINDS
from pondlight.scenes.tank.ecology.species import MEASURES, RULES

T = TypeVar("T")

MOST_PANELS, MOST_LINES = 12, 4


def write_outputs(results: Results) -> list[str]:
    """Write whichever of the tables and the report is missing. Return the finding."""
    results.write_tables()
    experiment, conditions = results.experiment, gather(results)
    if not (results.folder / REPORT).exists():
        write_text(results.folder / REPORT, report(results, conditions))
    return [*findings(experiment, conditions), *reasons(experiment, conditions)]


def report(results: Results, conditions: Sequence[Condition]) -> str:
    experiment = results.experiment
    found = "".join(map(paragraph, findings(experiment, conditions)))
    why = "".join(map(paragraph, reasons(experiment, conditions)))
    with plots.styled():
        sections = [
            heading(_("The answer")),
            f'<div class="finding">{found}</div>',
            *(
                [heading(_("What was wrong for the fish")), f'<div class="why">{why}</div>']
                if why
                else []
            ),
            *_what_was_done(experiment, conditions),
            *_pictures(results, conditions),
            *_deaths(conditions),
            *(_theory(results, conditions) if answer_wanted(experiment) == "theory" else ()),
            folded(
                _("For teachers: the runs, the species and the settings"),
                _method(results, conditions),
            ),
        ]
    return page(_(experiment.question), "", sections)


def _what_was_done(experiment: Experiment, conditions: Sequence[Condition]) -> Iterable[str]:
    names, tanks = names_of(conditions), [it.tank for it in conditions]
    yield heading(_("What was done"))
    said = [
        _("The computer kept {a} and {b} in a pretend tank for {years:g} years.").format(
            **names._asdict(), years=experiment.duration
        ),
        ngettext(
            "One go is called a run. Each set-up was run {count} time.",
            "One go is called a run. Luck makes every run a little different, so each set-up was "
            "run {count} times.",
            experiment.repeats,
        ).format(count=experiment.repeats),
    ]
    if len(conditions) == 2:
        words = _("One set-up had {first}, and the other had {second}.")
        said.append(words.format(first=conditions[0].label, second=conditions[1].label))
    if len({it.temperature for it in tanks}) == 1:
        said.append(_("The water was at {degrees:g} °C.").format(degrees=tanks[0].temperature))
    yield paragraph(" ".join(said))
    for name in experiment.sweep if not experiment.labels else ():
        if name not in ("temperature", "with_a", "species_a", "species_b"):
            yield paragraph(f"{capital(names.title(name))}: {names.meaning(name)}.")
    food = [_("The tank also holds plankton, which is the tiny living food that drifts in water.")]
    pairs = {(it.pair.hunts(0), it.pair.hunts(1)) for it in tanks}
    if experiment.rules == RULES and pairs in ({(True, False)}, {(False, True)}):
        hunter, prey = names if tanks[0].pair.hunts(0) else names[::-1]
        words = _(
            "The food chain is plankton → {prey} → {hunter}. {hunter} hunt any {prey} small enough "
            "to swallow, and grown {prey} eat some of the hunters' eggs."
        )
        food.append(words.format(hunter=hunter, prey=prey))
    yield paragraph(" ".join(food))
    yield paragraph(
        _(
            "This is a teaching model, not a forecast. One fish in the tank stands for many real "
            "ones, so look at how the numbers change, not at how big they are."
        ),
        "caption",
    )


def _pictures(results: Results, conditions: Sequence[Condition]) -> Iterable[str]:
    experiment, wanted = results.experiment, answer_wanted(results.experiment)
    later = _("It leaves out the first third of the run, while the tank settles down.")
    if is_comparison(experiment, conditions):
        yield heading(_("Side by side"))
        caption = _("Each dot is the average of one run, and the bar is the average of the dots.")
        yield figure(plots.side_by_side(conditions, wanted), f"{caption} {later}")
        yield _each_run(conditions, wanted)
    elif conditions[0].swept:
        yield heading(_("What changed"))
        measures = [wanted] if wanted in MEASURED else ["number_a", "number_b"]
        for line in _some(along_first(conditions), MOST_LINES):
            others = line[0]._replace(swept=dict(list(line[0].swept.items())[1:])).label
            given = _("With {settings}.").format(settings=others) if others else ""
            caption = _("Each mark is the average of one run.")
            yield figure(plots.spread(line, measures), f"{given} {caption} {later}")
        if len({outcome for it in conditions for outcome in it.outcomes}) > 1:
            yield heading(_("How the runs ended"))
            caption = _(
                "Each box is one set-up, and says how most of its runs ended. In a cycle, numbers "
                "rise and fall again and again."
            )
            yield figure(plots.outcome_map(conditions), caption)
    picked = _some(conditions, MOST_PANELS)
    yield heading(_("Numbers of fish, year by year"))
    bands = _("The pale bands reach from the fewest to the most in any run.")
    if len(picked[0].runs) > plots.MOST_REPEATS:
        bands = _("The pale bands reach from the fewest to the most in the first {most} runs.")
    said = [_("The lines show the first run."), bands.format(most=plots.MOST_REPEATS)]
    if any(Outcome.CYCLES in it.outcomes for it in picked) and not conditions[0].swept:
        said.append(_("In a cycle, numbers rise and fall again and again."))
    if any(Outcome.STEADY in it.outcomes for it in picked):
        said.append(_("“Steady” leaves out the first third of a run, while the tank settles down."))
    if len(picked) < len(conditions):
        shown_of = _("{count} of the {all} set-ups are shown.")
        said.append(shown_of.format(count=len(picked), all=len(conditions)))
    yield figure(plots.over_time(results, picked), " ".join(said))


def _each_run(conditions: Sequence[Condition], measure: str) -> str:
    count = min(len(conditions[0].runs), 8)

    def row(it: Condition) -> list[str]:
        each = [it._replace(runs=[run]).measured(measure) for run in it.runs[:count]]
        cells = [
            amount(measure, fmean(some)) if some else "-" for some in (*each, it.measured(measure))
        ]
        return [capital(it.label), *cells]

    runs = (_("Run {number}").format(number=number + 1) for number in range(count))
    return table((_("Set-up"), *runs, _("Average")), map(row, conditions))


def _deaths(conditions: Sequence[Condition]) -> Iterable[str]:
    picked = _some(conditions, MOST_PANELS)
    if not any(it.deaths(kind) for it in picked for kind in KINDS):
        return
    yield heading(_("What the fish died of"))
    for it in picked if len(picked) <= 2 else ():
        said = []
        for kind, name in zip(KINDS, it.names, strict=True):
            if deaths := it.deaths(kind):
                cause, count = deaths.most_common(1)[0]
                words = _("Of every 100 {name} that died, {count:.0f} {fate}.")
                share = 100 * count / deaths.total()
                said.append(words.format(name=name, count=share, fate=_(FATES[cause])))
        given = _("With {condition}:").format(condition=it.label) if it.label else ""
        yield paragraph(" ".join([given, *said]))
    caption = _(
        "Each bar shares out all the deaths of a species, and eaten eggs count too. This tank has "
        "no anglers or diseases, so even hunters that do well end by starving or of old age."
    )
    yield figure(plots.deaths(picked), caption)


def _theory(results: Results, conditions: Sequence[Condition]) -> Iterable[str]:
    cycling, dying = boundaries = theory.boundaries()
    yield heading(_("Beside the theory"))
    yield paragraph(
        _(
            "Four scientists (Suarez, Cameron, Fagan and Levy, arXiv 2502.19748) used equations to "
            "work out what happens when prey eat their hunter's young. They call the prey's "
            "appetite g. Below g = {cycling:.2f}, numbers rise and fall in cycles. Above that they "
            "hold steady, and above {dying:.2f} the hunter dies out. Their g and the tank's "
            "appetite are measured differently, so compare the shapes, not the numbers."
        ).format(cycling=cycling, dying=dying)
    )
    yield figure(
        plots.beside_theory(results, along_first(conditions)[0], boundaries),
        _("A pale band shows how far the numbers rose and fell. A wide band means big swings."),
    )


def _method(results: Results, conditions: Sequence[Condition]) -> Iterable[str]:
    experiment, names, tank = results.experiment, names_of(conditions), conditions[0].tank
    command = "<code>pondlight lab replay FOLDER RUN</code>"  # not translated
    watch = _("To watch a run: {command}")
    yield f"<p>{escape(watch).format(command=command)}</p>"
    yield table((_("Runs"), _("Set-up"), _("Outcomes"), *names), map(_summary, conditions))
    for species in experiment.species() if experiment.rules == RULES else ():
        yield f"<h3>{escape(_(species.name))} <i>{escape(species.latin)}</i></h3>"
        rows = (
            (_(MEASURES[name].meaning), f"{shown(value)} {_(MEASURES[name].unit)}", _(source))
            for name, (value, source) in species.figures.items()
        )
        yield table((_("Figure"), _("Value"), _("Source")), rows)
    words = _(
        "Every setting of run 1 follows. A setting overrides a species' figure of the same name, "
        "and all the others are assumed."
    )
    yield paragraph(words, "caption")
    declared = tank.declarations()
    settings = (
        (name, f"{shown(value)} {_(declared[name].unit)}", conditions[0].names.meaning(name))
        for name, value in results.trial(1).settings.items()
        if name in SETTINGS
    )
    yield table((_("Setting"), _("Value"), _("Meaning")), settings)


def _summary(condition: Condition) -> Sequence[str]:
    runs, first = condition.runs, condition.first_run
    means = np.array([(run.mean_a, run.mean_b) for run in runs]).T
    return (
        from_to(first, first + len(runs) - 1) if runs[1:] else str(first),
        capital(condition.label),
        ", ".join(
            f"{condition.ending(it)}: {count}" for it, count in condition.outcomes.most_common()
        ),
        *(f"{some.mean():.0f} ({from_to(round(some.min()), round(some.max()))})" for some in means),
    )


def _some(things: Sequence[T], most: int) -> list[T]:
    """Return at most that many, spread evenly from the first to the last."""
    places = np.linspace(0, len(things) - 1, min(most, len(things)))
    return [things[round(place)] for place in places]
