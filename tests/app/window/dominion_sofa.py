"""Four of SDL's virtual pads play Dominion in a real window. It prints what happened, as JSON.

`python tests/app/window/dominion_sofa.py RECORDING [PICTURE_FOLDER]`
"""

import ctypes
import json
import sys
from contextlib import closing
from pathlib import Path

import pygame
from PIL import Image

from pondlight.app.run_config import RunConfig
from pondlight.app.window.app import App
from pondlight.app.window.display import Display
from pondlight.gfx import context
from pondlight.scenes import SCENES

A, X, DOWN = (
    pygame.CONTROLLER_BUTTON_A,
    pygame.CONTROLLER_BUTTON_X,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN,
)


def play(app, pictures):
    sdl, world, seen = context.sdl(), app.runner.session.world, {}
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p

    def plug():
        return ctypes.c_void_p(sdl.SDL_JoystickOpen(sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)))

    def wait(frames=1):
        for _ in range(frames):
            app.frame(0.1)

    def tap(button, pads):
        for state in (1, 0):
            for pad in pads:
                sdl.SDL_JoystickSetVirtualButton(pad, button, state)
            wait()

    def flick(x, y, pads):
        for push in (x, y), (0, 0):
            for pad in pads:
                for axis, amount in enumerate(push):
                    sdl.SDL_JoystickSetVirtualAxis(pad, axis, round(32767 * amount))
            wait()

    def note(moment):
        players = world.state()["stats"]["players"].values()
        seen[moment] = {
            "by": [one["by"] for one in players],
            "time": world.time,
            "menu": app.menus.top and app.menus.top.title,
        }
        if pictures:
            app.draw(0)
            Image.fromarray(app.display.target.read()).save(Path(pictures[0]) / f"{moment}.png")

    pads = [plug() for _ in range(4)]
    wait()
    tap(A, pads)
    tap(A, pads)
    while world.phase != "play":
        wait()
    tap(A, pads)
    flick(0, 1, pads)
    note("hatching")
    tap(A, pads)
    tap(X, pads)
    tap(A, pads)
    flick(0.8, -0.6, pads)
    note("ordering")
    tap(A, pads)
    seen["squads"] = [
        [unit.task.name if unit.task else unit.role for unit in side.units]
        for side in world.arena.sides
    ]
    sdl.SDL_JoystickDetachVirtual(2)
    wait()
    note("unplugged")
    tap(A, pads[:2])  # the others are still playing
    wait(9)
    note("paused")
    tap(DOWN, pads[:1])
    tap(A, pads[:1])
    wait(3)
    note("handed_over")
    back = plug()
    wait()
    tap(A, [back])
    note("back")
    return seen | {"state": app.runner.session.state()}


if __name__ == "__main__":
    scene, size = SCENES["dominion"], (1280, 720) if sys.argv[2:] else (640, 360)
    with (
        Path(sys.argv[1]).open("w") as take,
        context.window("Dominion", size) as window,
        closing(Display(window)) as display,
    ):
        config = RunConfig(scene, scene.settings(), 1, record=lambda line: print(line, file=take))
        with closing(App(config, display)) as app:
            print(json.dumps(play(app, sys.argv[2:]) | {"driver": pygame.display.get_driver()}))
