import math
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Annotated

import typer

from pondlight.app.stopping import stopping_by
from pondlight.cli import options
from pondlight.core.errors import UserError
from pondlight.core.outputs import separate_outputs

if TYPE_CHECKING:
    from pondlight.app.session import Plan


def start(context: typer.Context) -> None:
    """Living water that you play with your body. With no command, it opens the launcher."""
    if context.invoked_subcommand is None:
        from pondlight.app.player import backdrop

        if problem := open_window(backdrop(), may_use_camera=True, launcher=True):
            raise problem


def play(
    scene: options.SceneName,
    inputs: options.SourceNames = None,
    changes: options.Changes = None,
    config: options.Config = None,
    seed: options.Seed = None,
    record: options.Record = None,
    load: options.Load = None,
    save: options.Save = None,
    find: options.Find = None,
    osc_out: options.OscOut = None,
    size: options.Size = None,
    fullscreen: Annotated[bool, typer.Option("--fullscreen", help="Fill the screen.")] = False,
    seconds: Annotated[float | None, typer.Option(metavar="S", help="Quit after this.")] = None,
    vr: Annotated[bool, typer.Option("--vr", help="Play Orbs in an OpenXR headset.")] = False,
) -> None:
    """Play a scene in a window. With no --input, a camera scene offers the camera."""
    from pondlight.cli.planning import planned

    request = options.Request(
        scene, inputs, changes, config, seed, record, load, save, find, osc_out
    )
    options.check_seconds(seconds)
    request.check_outputs()
    window_size = options.parse_size(size) if size else None
    with separate_outputs() as outputs:
        plan = outputs.add(planned(request, in_window=True))
        if vr:
            problem = open_headset(plan, window_size, fullscreen, seconds)
        else:
            problem = open_window(plan, not inputs, False, window_size, fullscreen, seconds)
        if isinstance(problem, UserError):
            outputs.failures.append(str(problem))
    if problem:
        raise problem


def open_headset(
    plan: "Plan", size: tuple[int, int] | None, fullscreen: bool, seconds: float | None
) -> Exception | None:
    from pondlight.app.vr import prepare

    prepare(plan.scene)
    from pondlight.app.vr.player import play_in_vr

    return play_in_vr(plan, size, fullscreen, math.inf if seconds is None else seconds)


def open_window(
    plan: "Plan",
    may_use_camera: bool,
    launcher: bool,
    size: tuple[int, int] | None = None,
    fullscreen: bool = False,
    seconds: float | None = None,
) -> Exception | None:
    """Play until the user quits. A failure is returned, so that the recording is still kept."""
    from pondlight.app.display import Display
    from pondlight.app.keeping import Preferences
    from pondlight.app.live_coding import LiveCodingPlayer
    from pondlight.app.player import Player
    from pondlight.classroom.doors import DOORS
    from pondlight.gfx import context
    from pondlight.inputs.camera import Camera
    from pondlight.lab.door import LAB

    scene, answer = plan.scene, Preferences().now.camera
    with ExitStack() as stack:
        window = stack.enter_context(context.window("Pondlight", size))
        if not any(isinstance(source, Camera) for source in plan.sources):
            on = may_use_camera and answer == "on" and bool(scene.tracks)
            camera = stack.enter_context(closing(Camera(None, scene.tracks, on, scene.lanes)))
            plan.sources = [*plan.sources, camera]
        display = stack.enter_context(closing(Display(window, fullscreen)))
        doors = [LAB, *DOORS]
        if scene.file:
            player: Player = LiveCodingPlayer(plan, display, doors)
        else:
            player = Player(plan, display, launcher, doors)
        if may_use_camera:
            player.ask_about_camera()
        try:
            with stopping_by(player.quit):
                player.run(math.inf if seconds is None else seconds)
                player.close()
        except Exception as problem:
            return problem
    return None
