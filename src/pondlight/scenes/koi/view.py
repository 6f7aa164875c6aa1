"""Draws the pond in linear light, and then adds bloom and a tone curve."""

import math
from collections.abc import Sequence

from pondlight.core.events import Event
from pondlight.game.orbit import Shot
from pondlight.gfx.camera import camera_uniforms
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.post import Bloom, Filmic
from pondlight.gfx.target import DeepLayer, Target, Texture
from pondlight.gfx.view import Frame, View
from pondlight.scenes.koi import SHADERS
from pondlight.scenes.koi.figure_view import FigureView
from pondlight.scenes.koi.koi_view import KoiLights
from pondlight.scenes.koi.palettes import scenery_uniforms
from pondlight.scenes.koi.ripples import Ripples
from pondlight.scenes.koi.scenery import Scenery
from pondlight.scenes.koi.world import KoiPond

VIGNETTE = 1.1


class KoiView(View[KoiPond]):
    def __init__(self, world: KoiPond, gpu: Gpu) -> None:
        super().__init__(world, gpu)
        self._sharp = gpu.own(DeepLayer((1, 1), "light"))
        self._scenery, self._koi = Scenery(gpu), KoiLights(world, gpu)
        self._figures = FigureView(world, gpu)
        self._bloom, self._filmic = Bloom(gpu), Filmic(gpu)
        self._ripples = Ripples(world.pond, self._scenery.pad_places)
        self._heights, self._slopes = (
            gpu.own(Texture((1, 1), "number")),
            gpu.fill(SHADERS / "slopes"),
        )
        self._surface = gpu.layer(layout="light")
        self._steered_yaw = world.orbit.shot.yaw  # before the camera began to drift

    def observe(self, events: Sequence[Event]) -> None:
        self._koi.observe()
        if not (self.reduced_motion and self.world.orbit.drifting) or self.world.settings.top_down:
            self._steered_yaw = self.world.orbit.shot.yaw
        if self._ripples.pond != self.world.pond:
            self._ripples = Ripples(self.world.pond, self._scenery.pad_places)
        self._ripples.step(self.world.figures, self.world.time)

    def draw(self, target: Target, frame: Frame) -> None:
        sharp, orbit = self._sharp, self.world.orbit
        shot = orbit.before.toward(orbit.shot, frame.blend)
        if self.reduced_motion and orbit.drifting:
            # Walking follows the world's camera, so the picture cuts to it when someone plays.
            shot = shot._replace(yaw=self._steered_yaw)
        camera = shot.camera(target.aspect)
        self.gpu.shared.update(camera_uniforms(camera, target.size[1]))
        self._share(shot)
        self._load_surface()
        self._koi.load(frame.blend)
        self._figures.load(frame.blend, camera.eye)

        sharp.fit(target.size)
        sharp.clear()
        with sharp.in_depth(solid=True):
            self._figures.draw(sharp, mirrored=True)
        self._figures.draw_rings()
        with sharp.in_depth(solid=True):
            self._scenery.draw_lilies()
            self._figures.draw(sharp, mirrored=False)
        with sharp.in_depth(solid=False):
            self._koi.draw(sharp, frame.blend)
            self._figures.draw_veils()
            self._koi.draw_petals()
            self._scenery.draw_falling()

        bloom = self._bloom.of(sharp)
        soft = self._scenery.backdrop(target.size, bloom, self.world.settings.caustics)
        self._filmic.draw(target, sharp, soft, VIGNETTE * math.cos(shot.pitch) ** 2)

    def _load_surface(self) -> None:
        heights = self._ripples.heights
        for texture in self._heights, self._surface:
            texture.resize((heights.shape[1], heights.shape[0]))
        self._heights.write(heights[..., None])
        self._surface.use(blend=False)
        self._slopes.draw(uHeights=self._heights)
        self.gpu.shared["uSurface"] = self._surface

    def _share(self, shot: Shot) -> None:
        world = self.world
        self.gpu.shared.update(
            scenery_uniforms(world.year.shares),
            uYaw=shot.yaw % math.tau,
            uPond=world.pond,
            uFocus=(shot.x, shot.y, shot.z, shot.distance),
            uGlow=float(world.settings.glow),
            uFog=float(world.settings.fog),
        )
