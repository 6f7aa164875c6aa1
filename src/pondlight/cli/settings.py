from pathlib import Path

import typer

from pondlight.cli import options


def settings(scene: options.SceneName) -> None:
    """Print a scene's settings as commented TOML, for --config."""
    from pondlight.scenes import find_scene
    from pondlight.sketch.scene_file import read_declared

    found = read_declared(Path(scene)) if scene.lower().endswith(".py") else find_scene(scene)
    typer.echo(found.settings().to_toml(), nl=False)
