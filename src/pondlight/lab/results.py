"""An experiment's folder: a file for each finished run, and the tables made from them."""

from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pondlight.core.errors import UserError
from pondlight.core.file_writing import check_writable, write_table, writing
from pondlight.core.messages import _
from pondlight.core.saves import Format
from pondlight.lab.experiment import SETTINGS, Experiment, Row
from pondlight.lab.trial import SERIES, RunSummary, Trial
from pondlight.scenes.tank.ecology.species import RULES, YEAR

OUTPUTS = RUNS, SERIES_TABLE, REPORT = "runs.csv", "series.csv", "report.html"
RECORD, TRIALS = "experiment.json", "runs"

# Version 2 only adds fields, but an earlier Pondlight must not add its runs to these.
EXPERIMENT = Format("experiment", 2, Experiment.model_validate)
TRIAL = Format("run", 2, Trial.model_validate)


class Results:
    def __init__(self, folder: Path, experiment: Experiment) -> None:
        self.folder, self.experiment = folder, experiment

    @classmethod
    def open(cls, folder: Path) -> "Results":
        if not (folder / RECORD).exists():
            raise UserError(
                _("{folder} holds no experiment. Name the folder that --out named.").format(
                    folder=folder
                )
            )
        return cls(folder, EXPERIMENT.read(folder / RECORD))

    @classmethod
    def begin(cls, folder: Path, experiment: Experiment) -> "Results":
        """Take a folder for an experiment, unless it holds anything of another's."""
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
            check_writable(folder / RECORD)
        taken = [name for name in (*OUTPUTS, TRIALS) if (folder / name).exists()]
        kept = cls.open(folder).experiment if (folder / RECORD).exists() else None
        if not taken:
            EXPERIMENT.write(folder / RECORD, experiment.model_dump())
        elif not kept:
            words = _("{folder} already holds a {file}. Choose another --out.")
            raise UserError(words.format(folder=folder, file=taken[0]))
        elif _design(kept) != _design(experiment):
            raise UserError(
                _(
                    "{folder} holds the results of a different experiment, which were left as "
                    "they are. Choose another --out."
                ).format(folder=folder)
            )
        else:
            experiment = experiment.model_copy(update={"rules": kept.rules})
        return cls(folder, experiment)

    def unfinished(self) -> list[int]:
        """Return the rows still to run, having checked that the finished ones can join them."""
        missing, versions = [], set()
        for row in self.experiment.rows():
            if self._path(row.number).exists():
                versions.add(self.trial(row.number).pondlight)
            else:
                missing.append(row.number)
        if missing and self.experiment.rules != RULES:
            raise UserError(
                _(
                    "{folder} was begun under the lab's earlier rules, so no runs can be added to "
                    "it. It was left as it is. Choose another --out."
                ).format(folder=self.folder)
            )
        if missing and versions - {version("pondlight")}:
            raise UserError(
                _(
                    "{folder} was begun by another version of Pondlight, whose runs may differ. "
                    "Choose another --out."
                ).format(folder=self.folder)
            )
        return missing

    def store(self, number: int, trial: dict[str, Any]) -> None:
        with writing(self.folder):
            (self.folder / TRIALS).mkdir(exist_ok=True)
        TRIAL.write(self._path(number), trial)

    def trial(self, number: int) -> Trial:
        if not 1 <= number <= self.experiment.size:
            words = _("There is no run {number}. They go from 1 to {last}.")
            raise UserError(words.format(number=number, last=self.experiment.size))
        if not self._path(number).exists():
            words = _("Run {number} is not finished. Run the experiment again to go on.")
            raise UserError(words.format(number=number))
        try:
            return TRIAL.read(self._path(number))
        except UserError as error:
            raise UserError(f"{error} {_('Move it away, and that run is made again.')}") from None

    def trials(self) -> Iterator[tuple[Row, Trial]]:
        """Yield them one at a time, so that memory does not grow with their number."""
        for row in self.experiment.rows():
            yield row, self.trial(row.number)

    def write_tables(self) -> None:
        """A table that is already there is this experiment's, and may hold the user's own work."""
        for name, rows in (RUNS, self._run_rows()), (SERIES_TABLE, self._series_rows()):
            if not (self.folder / name).exists():
                write_table(self.folder / name, rows)

    def _run_rows(self) -> Iterator[list[object]]:
        swept = list(self.experiment.sweep)
        rest = [name for name in SETTINGS if name not in swept]
        yield ["run", *swept, "repeat", "seed", *RunSummary.model_fields, *rest, "rules"]
        for row, trial in self.trials():
            figures = trial.figures.model_dump().values()
            others = [*(trial.settings.get(name) for name in rest), trial.rules]
            yield [row.number, *row.swept.values(), row.repeat, trial.seed, *figures, *others]

    def _series_rows(self) -> Iterator[list[object]]:
        yield ["run", "year", *SERIES]
        for row, trial in self.trials():
            for sample in trial.series:
                yield [row.number, round(sample[0] / YEAR, 3), *sample]

    def _path(self, number: int) -> Path:
        return self.folder / TRIALS / f"run-{number}.json"


def _design(experiment: Experiment) -> object:
    """Return all that decides the runs. The order of the sweep decides their numbers."""
    runs = experiment.model_dump(include={"repeats", "duration", "seed", "settings", "sweep"})
    given = {
        (name, measure): figure.value
        for name, species in experiment.own_species.items()
        for measure, figure in species.figures.items()
        if not figure.assumed  # those go with the rules
    }
    return runs, given, list(experiment.sweep)
