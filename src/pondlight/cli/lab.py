"""`pondlight lab`: experiments on the tank."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pondlight.cli import options
from pondlight.cli.play import open_window
from pondlight.core.errors import UserError, suggestion
from pondlight.core.file_writing import write_table, write_text
from pondlight.core.files import typed_path
from pondlight.core.messages import _, ngettext

if TYPE_CHECKING:
    from pondlight.app.run_config import RunConfig

MOST_WORKERS = 256

lab = typer.Typer(help="Run experiments on a tank of two species.", no_args_is_help=True)
say = partial(typer.echo, err=True)
Seconds = Annotated[float | None, typer.Option(metavar="S", help="Quit after this.")]


@lab.command()
def run(
    experiment: Annotated[str, typer.Argument(help="A built-in name, or a .toml file.")],
    out: Annotated[Path, typer.Option(parser=typed_path, metavar="DIR", help="For the results.")],
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Runs at a time. The default is one a core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
) -> None:
    """Run an experiment, or go on with one, and write its tables and report."""
    from pondlight.cli.progress import progress_bar
    from pondlight.core.locks import sole_use
    from pondlight.lab import sweep
    from pondlight.lab.experiment import find_experiment
    from pondlight.lab.report import write_outputs
    from pondlight.lab.results import REPORT, Results

    if workers is not None and (scheduler or not 1 <= workers <= MOST_WORKERS):
        raise UserError(
            _("--workers must be 1 to {most}, and is not for a cluster.").format(most=MOST_WORKERS)
        )
    design = find_experiment(experiment)
    with sole_use(
        out,
        _("Another experiment is running in {out}. Wait, or choose another --out.").format(out=out),
    ):
        results = Results.begin(out, design)
        size, missing = results.experiment.size, results.unfinished()
        if len(missing) < size:
            done = size - len(missing)
            words = ngettext(
                "{done} of {total} runs were already finished.",
                "{done} of {total} runs were already finished.",
                done,
            )
            say(words.format(done=done, total=size))
        if missing:
            pool = (
                sweep.cluster_workers(scheduler, say) if scheduler else sweep.local_workers(workers)
            )
            try:
                with pool as executor, progress_bar(_runs(size)) as progress:
                    sweep.run_rows(results, missing, executor, progress)
            except KeyboardInterrupt:
                say(_("Stopped. The finished runs are kept: run the same command to go on."))
                raise
        typer.echo("\n".join([*write_outputs(results), str(out / REPORT)]))


@lab.command()
def report(folder: Annotated[Path, typer.Argument(parser=typed_path, metavar="DIR")]) -> None:
    """Print what a finished experiment found, and write any table or report that is missing."""
    from pondlight.lab.report import write_outputs
    from pondlight.lab.results import REPORT, Results

    typer.echo("\n".join([*write_outputs(Results.open(folder)), str(folder / REPORT)]))


@lab.command("list")
def list_all() -> None:
    """List the built-in experiments, and the scenarios to watch."""
    from pondlight.lab.experiment import BUILT_IN, find_experiment
    from pondlight.lab.scenarios import SCENARIOS

    typer.echo(_("Experiments, for `pondlight lab run NAME --out DIR`:"))
    for name in BUILT_IN:
        experiment = find_experiment(name)
        typer.echo(f"  {name:17}{_(experiment.question)} ({_runs(experiment.size)})")
    typer.echo("\n" + _("Scenarios, for `pondlight lab play NAME`:"))
    for name, scenario in SCENARIOS.items():
        typer.echo(f"  {name:17}{_(scenario.title)}")


@lab.command()
def new(
    file: Annotated[Path, typer.Argument(parser=typed_path, metavar="[F.toml]")] = Path(
        "experiment.toml"
    ),
) -> None:
    """Write a commented experiment to edit."""
    from pondlight.lab.experiment import template

    options.check_new(file)
    write_text(file, template())
    typer.echo(file)


@lab.command()
def species(
    out: Annotated[
        Path | None, typer.Option(parser=typed_path, metavar="F.csv", help="Write them to edit.")
    ] = None,
) -> None:
    """List the built-in species, with the unit and source of each figure."""
    from pondlight.lab.naming import shown
    from pondlight.lab.species_file import built_in_table
    from pondlight.scenes.tank.ecology.species import MEASURES, SPECIES

    if out:
        options.check_new(out)
        write_table(out, built_in_table())
        typer.echo(out)
        return
    for one in SPECIES.values():
        typer.echo(f"\n{one.name} ({one.latin})")
        for name, (value, source) in one.figures.items():
            typer.echo(f"  {name:13}{f'{shown(value)} {_(MEASURES[name].unit)}':20}{_(source)}")


@lab.command()
def play(
    name: Annotated[str, typer.Argument(help="A scenario, or an experiment's .toml file.")],
    size: options.Size = None,
    seconds: Seconds = None,
) -> None:
    """Watch a scenario, or the first combination of an experiment, in a window."""
    from pondlight.lab.experiment import BUILT_IN, find_experiment
    from pondlight.lab.scenarios import SCENARIOS, Scenario

    scenario = SCENARIOS.get(name.lower())
    if not (scenario or name.lower() in BUILT_IN or Path(name).suffix):
        raise UserError(
            _('There is no scenario "{name}". {hint}').format(
                name=name, hint=suggestion(name, SCENARIOS)
            )
        )
    if not scenario:
        experiment = find_experiment(name)
        settings = experiment.tank_settings(next(experiment.conditions()))
        scenario = Scenario(name, experiment.question, settings.model_dump())
    _watch(scenario.config(), True, size, seconds)


@lab.command()
def replay(
    folder: Annotated[Path, typer.Argument(parser=typed_path, metavar="DIR")],
    run: Annotated[int, typer.Argument(help="Its number in runs.csv.")],
    size: options.Size = None,
    seconds: Seconds = None,
    save: options.Save = None,
) -> None:
    """Watch one run of an experiment again, in a window."""
    from pondlight.app.persistence.save_policy import also_saving
    from pondlight.lab.results import Results
    from pondlight.lab.scenarios import replay_of

    config = replay_of(Results.open(folder).trial(run), run)
    say(config.notices[0])
    if save:
        config.save = also_saving(None, config.scene, save)
    _watch(config, False, size, seconds)


def _runs(count: int) -> str:
    return ngettext("{count} run", "{count} runs", count).format(count=count)


def _watch(
    config: "RunConfig", may_use_camera: bool, size: str | None, seconds: float | None
) -> None:
    options.check_seconds(seconds)
    pixels = options.parse_size(size) if size else None
    if problem := open_window(config, may_use_camera, False, pixels, seconds=seconds):
        raise problem
