"""Draws Orbs for a screen, or for each of a headset's eyes with the interface hung behind it."""

from collections.abc import Sequence
from functools import cached_property

from pondlight.core.events import Event
from pondlight.core.world import DT
from pondlight.game.camera import Camera
from pondlight.game.vectors import Vec
from pondlight.gfx.camera import camera_uniforms
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import DeepLayer, Target
from pondlight.gfx.view import Frame, View
from pondlight.scenes.orbs import finale, hands_picture, picture
from pondlight.scenes.orbs.cameras import tray_places
from pondlight.scenes.orbs.catalogue import ENTRIES
from pondlight.scenes.orbs.draw_list import DrawList, Sign
from pondlight.scenes.orbs.effects import OrbEffects
from pondlight.scenes.orbs.modules.targets import Goal
from pondlight.scenes.orbs.overlay import OrbsOverlay
from pondlight.scenes.orbs.sky import SHADERS, Sky
from pondlight.scenes.orbs.solids import FACETED, ROUND, Row
from pondlight.scenes.orbs.vr_room import tray_in_room
from pondlight.scenes.orbs.world import Orbs
from pondlight.ui.canvas import Canvas

CHAPTERS = list(dict.fromkeys(entry.chapter for entry in ENTRIES))
SIGNS = SHADERS / "signs"
BOARD_PIXELS = (1600, 900)


class OrbsView(View[Orbs]):
    def __init__(self, world: Orbs, gpu: Gpu) -> None:
        super().__init__(world, gpu)
        self._sky, self._effects = Sky(gpu, world.seed), OrbEffects()
        self._stage, self._finale = Shapes(gpu), Shapes(gpu)
        self._layer, self._smooth = gpu.own(DeepLayer((1, 1))), gpu.fill("toon/smooth_edges")
        self._veil = gpu.fill(SHADERS / "veil")
        self._loaded: object = None

    @cached_property
    def _board(self) -> "Board":
        return Board(self.world, self.gpu)

    def observe(self, events: Sequence[Event]) -> None:
        self._effects.observe(self.world.space, events)

    def draw(self, target: Target, frame: Frame) -> None:
        world, eye, layer = self.world, frame.eye, self._layer
        if eye:
            camera = world.mounting.eye_camera(eye.pose, eye.edges)
        else:
            camera = world.viewpoint.camera_for(target.aspect, not self.reduced_motion)
        ending = world.finished and world.stage.finale and not world.choosing
        moment = frame.time, world.space, eye.controllers if eye else camera.edges
        if moment != self._loaded:  # the second eye sees the same things as the first
            self._loaded = moment
            self._load_shapes(frame, camera, ending)
        self.gpu.shared.update(camera_uniforms(camera, target.size[1]))
        chapter = 0 if world.index is None else CHAPTERS.index(ENTRIES[world.index].chapter)
        self._sky.choose(chapter, world.stage.layout)
        layer.fit(target.size)
        layer.clear()
        if eye:
            self._sky.draw_around(layer, floor=not world.choosing)
            if not ending:
                self._board.draw(layer)
        else:
            self._sky.draw_on_screen(layer, camera, frame.time)
        if (scored := self._effects.scored) and not world.choosing:
            x, y, _ = scored.details["at"]
            self._sky.draw_wave(x, y, frame.time - scored.time)
        self._stage.draw(layer)
        if ending:
            self._veil.draw(uShare=finale.dimming(frame.time - world.solved_at))
            if eye:
                self._board.draw(layer)
            self._finale.draw_light()
        target.use(blend=False)
        self._smooth.draw(uSource=layer)
        target.use()

    def _load_shapes(self, frame: Frame, camera: Camera, ending: bool) -> None:
        world, space = self.world, self.world.space
        shapes = DrawList(space.time + (frame.blend - 1) * DT, space.floor)
        parts = len(space.parts)
        tray = tray_in_room(parts) if frame.eye else tray_places(camera, parts)
        if not world.choosing:
            picture.draw_stage(shapes, world, tray)
            self._effects.draw(shapes, space, frame.time, frame.blend)
        hands_picture.draw_hands(shapes, world, tray, frame.eye.controllers if frame.eye else {})
        self._stage.load(shapes, camera)
        if ending:
            shapes, rings = DrawList(0, space.floor), [it.place for it in space.each(Goal)]
            right = Vec(1, 0, 0) if frame.eye else Vec(*camera.axes[0].tolist())
            finale.draw(shapes, rings, frame.time - world.solved_at, right)
            self._finale.load(shapes, camera)


class Shapes:
    """Draws a DrawList."""

    def __init__(self, gpu: Gpu) -> None:
        self._discs = gpu.strips(SHADERS / "disc", SHADERS / "pane")
        self._panes, self._lines = gpu.strips(SHADERS / "pane"), gpu.strips(SHADERS / "line")
        self._signs = {
            sign: gpu.strips(SIGNS / sign, SIGNS / ("flame" if sign is Sign.FLAME else "sign"))
            for sign in Sign
        }
        self._solids = {
            sides: [
                gpu.strips(SHADERS / name, segments=(sides + 1) * steps - 1)
                for name in ("solid", "shadow")
            ]
            for sides, steps in (ROUND, FACETED)
        }

    def load(self, shapes: DrawList, camera: Camera) -> None:
        x, y, z = camera.axes[2].tolist()

        def far_to_near(rows: list[Row]) -> list[Row]:
            return sorted(rows, key=lambda row: x * row[0] + y * row[1] + z * row[2])

        self._discs.load(shapes.discs)
        self._lines.load(shapes.lines)
        self._panes.load(far_to_near(shapes.panes))
        for sign, strips in self._signs.items():
            strips.load(far_to_near(shapes.signs[sign]))
        for rows, (solids, shadows) in zip(
            (shapes.round, shapes.faceted), self._solids.values(), strict=True
        ):
            solids.load(rows)
            shadows.borrow(solids)

    def draw(self, layer: DeepLayer) -> None:
        for sides, (_, shadows) in self._solids.items():
            shadows.draw(uSides=sides)
        with layer.in_depth(solid=True):
            for sides, (solids, _) in self._solids.items():
                solids.draw(uSides=sides)
        with layer.in_depth(solid=False):
            self.draw_light(over_solids=False)
        self._signs[Sign.HEART].draw()  # a ring's colour shows from every side

    def draw_light(self, over_solids: bool = True) -> None:
        signs = (it for sign, it in self._signs.items() if over_solids or sign is not Sign.HEART)
        for strips in self._discs, self._panes, self._lines, *signs:
            strips.draw()


class Board:
    """The overlay as a picture in the world. It is drawn again only when it would differ."""

    def __init__(self, world: Orbs, gpu: Gpu) -> None:
        self._overlay, self._canvas = OrbsOverlay(world, in_vr=True), Canvas(gpu)
        self._layer = gpu.layer(BOARD_PIXELS)
        self._shown: object = None
        self._pane = gpu.strips(SHADERS / "board", SHADERS / "pane")

    def draw(self, target: Target) -> None:
        if (showing := self._overlay.showing) != self._shown:
            self._shown, place = showing, self._overlay.world.mounting.board_place
            middle = place((0.5, 0.5))
            run, rise = place((1, 0.5)) - middle, place((0.5, 0)) - middle
            self._pane.load([(*middle, 0, *run, 0, *rise, 0, 1, 1, 1, 1)])
            self._layer.clear()
            self._canvas.begin(self._layer)
            self._overlay.draw(self._canvas, None)
            self._layer.make_mipmaps()
            target.use()
        self._pane.draw(uBoard=self._layer)
