import typer

from pondlight.core.errors import UserError
from pondlight.core.messages import _


def models() -> None:
    """Fetch the tracking models now, and print their folder."""
    from pondlight.cli.progress import progress_bar
    from pondlight.inputs.vision.models.bodypix_download import fetch_bodypix
    from pondlight.inputs.vision.models.files import fetch_models

    with progress_bar(_("Fetching the tracking models")) as progress:
        folder = fetch_models(progress)
    try:
        fetch_bodypix(folder)  # even if it failed earlier today
    except UserError as error:
        typer.echo(error, err=True)
    typer.echo(folder)
