import typer

from pondlight.cli import options


def settings(scene: options.SceneName) -> None:
    """Print a scene's settings as commented TOML, for --config."""
    from pondlight.scenes import find_scene
    from pondlight.sketch.runs import without_exit_calls

    with without_exit_calls():
        typer.echo(find_scene(scene).settings().to_toml(), nl=False)
