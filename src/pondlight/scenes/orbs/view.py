"""Draws Orbs for a screen, or for each of a headset's eyes with the interface hung behind it."""

from collections.abc import Sequence
from functools import cached_property

from pondlight.core.events import Event
from pondlight.core.world import DT
from pondlight.game.camera import Camera
from pondlight.gfx.camera import camera_uniforms
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import Target
from pondlight.gfx.view import Frame, View
from pondlight.scenes.orbs import picture
from pondlight.scenes.orbs.cameras import board_place, eye_camera, screen_camera
from pondlight.scenes.orbs.catalogue import ENTRIES
from pondlight.scenes.orbs.draw_list import DrawList, Sign
from pondlight.scenes.orbs.effects import OrbEffects
from pondlight.scenes.orbs.overlay import OrbsOverlay
from pondlight.scenes.orbs.sky import SHADERS, Sky
from pondlight.scenes.orbs.stage import Stage
from pondlight.scenes.orbs.world import Orbs
from pondlight.ui.canvas import Canvas

CHAPTERS = list(dict.fromkeys(entry.chapter for entry in ENTRIES))
SIGNS = SHADERS / "signs"
BOARD_PIXELS = (1600, 900)


class OrbsView(View[Orbs]):
    def __init__(self, world: Orbs, gpu: Gpu) -> None:
        super().__init__(world, gpu)
        self._sky, self._effects = Sky(gpu, world.seed), OrbEffects()
        self._discs = gpu.strips(SHADERS / "disc", SHADERS / "pane")
        self._panes, self._lines = gpu.strips(SHADERS / "pane"), gpu.strips(SHADERS / "line")
        self._signs = {
            sign: gpu.strips(SIGNS / sign, SIGNS / ("flame" if sign is Sign.FLAME else "sign"))
            for sign in Sign
        }
        self._loaded: object = None
        self._framed: tuple[Stage, float, Camera] | None = None

    @cached_property
    def _board(self) -> "Board":
        return Board(self.world, self.gpu)

    def observe(self, events: Sequence[Event]) -> None:
        self._effects.observe(self.world.space, events)

    def draw(self, target: Target, frame: Frame) -> None:
        world, eye = self.world, frame.eye
        camera = eye_camera(eye.pose, eye.edges) if eye else self._screen_camera(target.aspect)
        moment = frame.time, world.space, eye and eye.controllers
        if moment != self._loaded:  # the second eye sees the same things as the first
            self._loaded = moment
            self._load_shapes(frame)
        self.gpu.shared.update(camera_uniforms(camera, target.size[1]))
        chapter = 0 if world.index is None else CHAPTERS.index(ENTRIES[world.index].chapter)
        if eye:
            self._sky.draw_around(target, chapter, floor=not world.choosing)
            self._board.draw(target)
        else:
            self._sky.draw_still(target, camera, chapter)
        if (scored := self._effects.scored) and not world.choosing:
            x, y, _ = scored.details["at"]
            self._sky.draw_wave(x, y, frame.time - scored.time)
        for strips in self._discs, self._panes, self._lines, *self._signs.values():
            strips.draw()

    def _screen_camera(self, aspect: float) -> Camera:
        stage = self.world.stage
        if not self._framed or self._framed[0] is not stage or self._framed[1] != aspect:
            self._framed = stage, aspect, screen_camera(stage, aspect)
        return self._framed[2]

    def _load_shapes(self, frame: Frame) -> None:
        world = self.world
        shapes = DrawList(world.space.time + (frame.blend - 1) * DT)
        if not world.choosing:
            picture.draw_stage(shapes, world)
            self._effects.draw(shapes, world.space, frame.time, frame.blend)
        picture.draw_hands(shapes, world, frame.eye.controllers if frame.eye else {})
        self._discs.load(shapes.discs)
        self._lines.load(shapes.lines)
        self._panes.load(_far_to_near(shapes.panes))
        for sign, strips in self._signs.items():
            strips.load(_far_to_near(shapes.signs[sign]))


def _far_to_near(rows: list[tuple[float, ...]]) -> list[tuple[float, ...]]:
    return sorted(rows, key=lambda row: -row[1])


class Board:
    """The overlay as a picture in the world. It is drawn again only when it would differ."""

    def __init__(self, world: Orbs, gpu: Gpu) -> None:
        self._overlay, self._canvas = OrbsOverlay(world, in_vr=True), Canvas(gpu)
        self._layer = gpu.layer(BOARD_PIXELS)
        self._shown: object = None
        self._pane = gpu.strips(SHADERS / "board", SHADERS / "pane")
        middle = board_place((0.5, 0.5))
        run, rise = board_place((1, 0.5)) - middle, board_place((0.5, 0)) - middle
        self._pane.load([(*middle, 0, *run, 0, *rise, 0, 1, 1, 1, 1)])

    def draw(self, target: Target) -> None:
        if (showing := self._overlay.showing) != self._shown:
            self._shown = showing
            self._layer.clear()
            self._canvas.begin(self._layer)
            self._overlay.draw(self._canvas, None)
            self._layer.make_mipmaps()
            target.use()
        self._pane.draw(uBoard=self._layer)
