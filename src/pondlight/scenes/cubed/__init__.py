"""Stealth and painting on a working Rubik's cube. See docs/play/cubed.md.

The `world` plays one `run` after another. A run has a `cube` of `tiles`, each face of which is a
`ground` with flat coordinates of its own. The `player`, the `guards` and the `paint` live in those,
and meet the world's three axes only when the cube turns or is drawn.
"""

from pondlight.core.actions import ARROWS, WASD, Axis, Button, Pointer
from pondlight.core.messages import N_
from pondlight.core.scene import Scene
from pondlight.scenes.cubed.settings import CubedSettings

MOVE = Axis("move", "Move", keys=(WASD, ARROWS))
JUMP = Button("jump", "Jump", ("space",), pad="a")
SNEAK = Button("sneak", "Sneak", ("left shift", "right shift"), pad="b", own_toggle=True)
FLIP = Button("flip", "Flip", ("f",), pad="y")
TURN_LEFT = Button("turn_left", "Turn", ("q",), pad="lb", label=N_("Turn one way"))
TURN_RIGHT = Button("turn_right", "Turn", ("e",), pad="rb", label=N_("Turn across"))
AIM = Button("aim", "Cursor", ("c",), pad="x")
LOOK = Axis("look", "Look", keys=(("i", "j", "k", "l"),), right_stick=True)
POINT = Pointer("point", "Cursor")
GRAB = Button("grab", "Turn", mouse="left", dragged=True)
ORBIT = Button("orbit", "Look", mouse="right", dragged=True)
SKIP = Button("skip", "", ("return",))

SCENE = Scene(
    name="cubed",
    title="Cubed",
    tagline="Paint a cube that turns",
    summary="Paint all that you can touch, and keep out of the guards' sight.",
    world="pondlight.scenes.cubed.world:Cubed",
    view="pondlight.scenes.cubed.view.scene:CubeView",
    bot="pondlight.scenes.cubed.bot:CubedBot",
    overlay="pondlight.scenes.cubed.overlay.hud:CubedOverlay",
    sound="pondlight.scenes.cubed.sound:CubedSound",
    keepsakes="pondlight.scenes.cubed.scores:SCORES",
    settings=CubedSettings,
    seats=1,
    actions=(MOVE, JUMP, SNEAK, FLIP, TURN_LEFT, TURN_RIGHT, AIM, LOOK, POINT, GRAB, ORBIT, SKIP),
)
