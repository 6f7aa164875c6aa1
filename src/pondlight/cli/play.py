import math
from contextlib import ExitStack, closing, suppress
from typing import Annotated

import typer

from pondlight.cli import options
from pondlight.core.files import line_writer

FIRST_SCENE = "littlefish"


def start(context: typer.Context) -> None:
    """Living water that you play with your body. With no command, it opens the fish."""
    if context.invoked_subcommand is None:
        play(FIRST_SCENE, inputs=["mouse"])  # nobody has asked for the camera yet


def play(
    scene: options.SceneName,
    inputs: options.SourceNames = None,
    changes: options.Changes = None,
    config: options.Config = None,
    seed: options.Seed = None,
    record: options.Record = None,
    size: options.Size = None,
    fullscreen: Annotated[bool, typer.Option("--fullscreen", help="Fill the screen.")] = False,
    seconds: Annotated[float | None, typer.Option(metavar="S", help="Quit after this.")] = None,
) -> None:
    """Play a scene in a window. With no --input, a camera scene uses the camera."""
    from pondlight.cli.planning import planned
    from pondlight.gfx import context
    from pondlight.inputs.camera import Camera
    from pondlight.scenes import find_scene

    chosen = find_scene(scene)
    options.check_seconds(seconds)
    options.check_outputs([record], [*(inputs or ()), config, scene])
    window_size = options.parse_size(size) if size else None
    with ExitStack() as stack:
        write = stack.enter_context(line_writer(record)) if record else None
        plan = planned(chosen, inputs or (), changes or (), config, seed, in_window=True)
        playing = stack.enter_context(plan)
        window = stack.enter_context(context.window(f"{chosen.heading} - Pondlight", window_size))
        if chosen.tracks and not any(isinstance(source, Camera) for source in playing.sources):
            camera = stack.enter_context(closing(Camera(None, chosen.tracks, on=not inputs)))
            playing.sources = [*playing.sources, camera]

        from pondlight.app.display import Display
        from pondlight.app.player import Player

        display = stack.enter_context(closing(Display(window, fullscreen)))
        with closing(Player(playing, display, write)) as player, suppress(KeyboardInterrupt):
            player.run(math.inf if seconds is None else seconds)
