import time
from contextlib import closing
from typing import Annotated

import typer

from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.core.prepared import mark_prepared

SANDBOX = "pondlight.classroom.sandbox.build:sandbox_file"
THEORY = "pondlight.lab.theory:warm_up"
SHADERS = "pondlight.app.shader_cache:fill_shader_cache"
TICK = 0.1  # seconds


def prepare(
    window: Annotated[bool, typer.Option("--window", help="Show progress in a window.")] = False,
) -> None:
    """Compile every scene and the lessons' sandbox now, so that none has to when it opens."""
    from pondlight.app.compiling import Compiler
    from pondlight.app.window.progress_window import progress_window
    from pondlight.cli.progress import progress_bar
    from pondlight.core.cores import usable_cores
    from pondlight.scenes import SCENES, WARM_UPS

    compiling, drawing = [SANDBOX, *WARM_UPS, THEORY], [f"{SHADERS} {it}" for it in SCENES]
    weights = dict.fromkeys(compiling, 3) | dict.fromkeys(drawing, 1)
    progress = (progress_window if window else progress_bar)(_("Getting Pondlight ready"))
    with closing(Compiler(usable_cores())) as compiler, progress as show:
        for jobs in compiling, drawing:
            compiler.queue(jobs)
            while any(compiler.shares.get(job) != 1 for job in jobs):
                done = sum(weight * compiler.shares.get(job, 0) for job, weight in weights.items())
                show(done / sum(weights.values()))
                time.sleep(TICK)
        show(1.0)
    if compiler.failures:
        raise UserError(
            _('Pondlight could not get ready ({cause}). Run "pondlight doctor".').format(
                cause=compiler.failures[0]
            )
        )
    mark_prepared()
