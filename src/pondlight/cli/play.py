import math
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Annotated

import typer

from pondlight.app.stop_signals import stopping_by
from pondlight.cli import options
from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.core.outputs import separate_outputs

if TYPE_CHECKING:
    from pondlight.app.run_config import RunConfig
    from pondlight.app.video_out.address import VideoAddress


def start(context: typer.Context) -> None:
    """Living water that you play with your body. With no command, it opens the launcher."""
    if context.invoked_subcommand is None:
        from pondlight.app.window.app import backdrop

        if problem := open_window(backdrop(), may_use_camera=True, launcher=True):
            raise problem


@options.with_request
def play(
    request: options.Request,
    size: options.Size = None,
    fullscreen: Annotated[bool, typer.Option("--fullscreen", help="Fill the screen.")] = False,
    seconds: Annotated[float | None, typer.Option(metavar="S", help="Quit after this.")] = None,
    vr: Annotated[bool, typer.Option("--vr", help="Play Orbs in an OpenXR headset.")] = False,
    video_out: options.VideoOut = None,
) -> None:
    """Play a scene in a window. With no --input, a camera scene offers the camera."""
    from pondlight.app.video_out.address import check_installed, video_address
    from pondlight.cli.configure import configured
    from pondlight.cli.early_checks import Checked, check_before_running, only_checking
    from pondlight.inputs.source import source_kind

    options.check_seconds(seconds)
    request.check_outputs()
    window_size = options.parse_size(size) if size else None
    video = None if video_out is None else video_address(video_out)
    if video and vr:
        raise UserError(_("--video-out does not work with --vr. Leave one of them out."))
    if video:
        check_installed(video)
    if only_checking.get():
        check_before_running(request)
        raise Checked
    with separate_outputs() as outputs:
        run_config = outputs.add(configured(request, in_window=True))
        if vr:
            problem = open_headset(run_config, window_size, fullscreen, seconds)
        else:
            chosen = {source_kind(name) for name in request.inputs or ()} - {"microphone"}
            problem = open_window(
                run_config, not chosen, False, window_size, fullscreen, seconds, video
            )
        if isinstance(problem, UserError):
            outputs.failures.append(str(problem))
    if ending := problem or run_config.exit:
        raise ending


def open_headset(
    run_config: "RunConfig", size: tuple[int, int] | None, fullscreen: bool, seconds: float | None
) -> Exception | None:
    from pondlight.app.vr import prepare

    prepare(run_config.scene)
    from pondlight.app.vr.app import play_in_vr

    return play_in_vr(run_config, size, fullscreen, math.inf if seconds is None else seconds)


def open_window(
    run_config: "RunConfig",
    may_use_camera: bool,
    launcher: bool,
    size: tuple[int, int] | None = None,
    fullscreen: bool = False,
    seconds: float | None = None,
    video: "VideoAddress | None" = None,
) -> Exception | None:
    """Play until the user quits. A failure is returned, so that the recording is still kept."""
    from pondlight.app.persistence.preferences import Preferences
    from pondlight.app.video_out.capture import VideoOut
    from pondlight.app.window.app import App
    from pondlight.app.window.display import Display
    from pondlight.app.window.live_coding import LiveCodingApp
    from pondlight.classroom.launcher_entries import CLASSROOM_ENTRIES
    from pondlight.cli.phones import phones_for
    from pondlight.gfx import context
    from pondlight.inputs.camera import Camera
    from pondlight.inputs.phones import Phones
    from pondlight.inputs.voice.microphone import Microphone
    from pondlight.lab.launcher_entry import LAB

    scene, answers = run_config.scene, Preferences().now
    with ExitStack() as stack:
        window = stack.enter_context(context.window("Pondlight", size))
        if not any(isinstance(source, Camera) for source in run_config.sources):
            on = may_use_camera and answers.camera == "on" and bool(scene.tracks)
            camera = stack.enter_context(closing(Camera(None, scene.tracks, on, scene.lanes)))
            run_config.sources = [*run_config.sources, camera]
        if not any(isinstance(source, Microphone) for source in run_config.sources):
            on = may_use_camera and answers.microphone == "on"
            microphone = stack.enter_context(closing(Microphone(scene.phrases, on)))
            run_config.sources = [*run_config.sources, microphone]
        if not any(isinstance(source, Phones) for source in run_config.sources):
            run_config.sources = [
                *run_config.sources,
                stack.enter_context(closing(phones_for(scene))),
            ]
        display = stack.enter_context(closing(Display(window, fullscreen)))
        display.video = VideoOut(video) if video else None
        entries = [LAB, *CLASSROOM_ENTRIES]
        if scene.file:
            app: App = LiveCodingApp(run_config, display, entries)
        else:
            app = App(run_config, display, launcher, entries)
        if may_use_camera:
            app.ask_about_camera()
        try:
            with stopping_by(app.quit):
                with run_config.holding_exit():
                    app.run(math.inf if seconds is None else seconds)
                app.close()
        except Exception as problem:
            return problem
    return None
