import typer

from pondlight.core.messages import _


def models() -> None:
    """Fetch the tracking models now, and print their folder."""
    from pondlight.cli.progress import progress_bar
    from pondlight.inputs.vision.models.files import fetch_models

    with progress_bar(_("Fetching the tracking models")) as progress:
        folder = fetch_models(progress)
    typer.echo(folder)
