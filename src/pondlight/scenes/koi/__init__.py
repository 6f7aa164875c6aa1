"""A 3D pond of glowing koi that swirl round you and light you up."""

from pathlib import Path

from pondlight.core.scene import Scene
from pondlight.scenes.koi.actions import ACTIONS
from pondlight.scenes.koi.settings import KoiSettings

SHADERS = Path(__file__).parent / "shaders"

SCENE = Scene(
    name="koi",
    title="Koi Pond",
    tagline="Koi of light swirl round you",
    summary=(
        "Walk into the pond. "
        "Stand still, and the koi circle you. Brush one, and it bursts into petals."
    ),
    world="pondlight.scenes.koi.world:KoiPond",
    view="pondlight.scenes.koi.view:KoiView",
    bot="pondlight.scenes.koi.bot:KoiBot",
    sound="pondlight.scenes.koi.sound:KoiSound",
    warm_up="pondlight.scenes.koi.warm_up:warm_up",
    settings=KoiSettings,
    actions=ACTIONS,
    tracks=("bodies",),
    gestures=(("Step about", "Walk"), ("Stand still", "Gather the koi")),
)
