"""An aquarium whose fish are born, eat, breed and die. See docs/teaching/tank-rules.md."""

from dataclasses import replace
from pathlib import Path

from pondlight.core.actions import ARROWS, Axis, Button, Pointer
from pondlight.core.scene import Scene
from pondlight.scenes.tank.settings import TankSettings

ECOLOGY_WARM_UP = "pondlight.scenes.tank.ecology.warm_up:warm_up"


def _with_two_types(scene: Scene, settings: TankSettings) -> Scene:
    if not settings.ecology:
        return scene
    return replace(
        scene,
        title="The Ecology Lab",
        summary=(
            "Two species share this water. A fish with arrows before it is chasing its prey. "
            "Tab changes the water. This is a teaching model, not a forecast."
        ),
        world="pondlight.scenes.tank.ecology.world:Ecosystem",
        view="pondlight.scenes.tank.ecology.view:EcosystemView",
        overlay="pondlight.scenes.tank.ecology.overlay:EcosystemOverlay",
        sound="pondlight.scenes.tank.ecology.sound:EcosystemSound",
        warm_up=ECOLOGY_WARM_UP,
        actions=(
            Button("feed", "Add plankton", keys=("space",), mouse="left", pad="a"),
            Pointer("cursor", "Meet a fish"),
            Axis("steer", "Meet a fish", keys=(ARROWS,)),
            Button("graph", "Plots", keys=("c",), pad="x"),
            Button("restock", "", keys=("r",), pad="y"),
        ),
        gestures=(("Close a hand", "Add plankton"),),
    )


SCENE = Scene(
    name="tank",
    title="The Living Tank",
    tagline="Feed fish from egg to old age",
    summary=(
        "These fish live for about a minute. One with a ! is hungry, so feed it. "
        "One with a heart is about to lay an egg."
    ),
    world="pondlight.scenes.tank.world:Tank",
    view="pondlight.scenes.tank.view:TankView",
    overlay="pondlight.scenes.tank.overlay:TankOverlay",
    sound="pondlight.scenes.tank.sound:TankSound",
    saves="pondlight.scenes.tank.saving:SAVES",
    bot="pondlight.scenes.tank.bot:TankBot",
    warm_up="pondlight.scenes.tank.warm_up:warm_up",
    settings=TankSettings,
    presets=Path(__file__).with_name("presets"),
    staff_actions=("hunger", "breeding", "aging", "all", "barrel"),
    time_controls=True,
    actions=(
        Button("feed", "Drop food", keys=("space",), mouse="left", pad="a"),
        Pointer("cursor", "Meet a fish"),
        Axis("steer", "Meet a fish", keys=(ARROWS,)),
        Button("hunger", "Hunger", keys=("h",)),
        Button("breeding", "Breeding", keys=("b",)),
        Button("aging", "Ageing", keys=("g",)),
        Button("all", "All three", keys=("a",)),
        Button("graph", "Graph", keys=("c",), pad="x"),
        Button("family_tree", "Family", keys=("t",), pad="rb"),
        Button("restock", "", keys=("r",), pad="y"),
        Button("barrel", "", keys=("s",)),
    ),
    tracks=("hands",),
    gestures=(("Close a hand", "Drop food"),),
    adapt=_with_two_types,
)
