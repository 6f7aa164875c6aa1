"""Public drawing. Each call takes one thing or a whole array of them, and draws it in one batch."""

import unicodedata
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageOps

from pondlight.core.files import read_text, reading
from pondlight.core.messages import _
from pondlight.gfx.aquarium import fish as drawn
from pondlight.gfx.aquarium.water import Water
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import Target, Texture
from pondlight.sketch.arguments import (
    LARGEST_PICTURE,
    Floats,
    as_colors,
    as_numbers,
    as_picture,
    as_points,
    chosen,
    one_or_each,
    polygon_picture,
)
from pondlight.sketch.colors import Color, rgba
from pondlight.sketch.own_shader import OwnShaders
from pondlight.sketch.trails import Trails
from pondlight.ui import theme
from pondlight.ui.canvas import CENTRE, LEFT, RIGHT, Canvas
from pondlight.ui.layout import Rect

SHADERS = Path(__file__).parent / "shaders"
SIZE = 1920, 1080
SHAPES = {"slim": drawn.TETRA, "round": drawn.GOLDFISH, "tall": drawn.ANGELFISH}
PATTERNS = {
    "plain": drawn.PLAIN,
    "neon": drawn.NEON,
    "patches": drawn.PATCHES,
    "stripes": drawn.BARS,
}
ALIGNMENTS = {"left": LEFT, "center": CENTRE, "centre": CENTRE, "right": RIGHT}
LARGEST_TEXT, LONGEST_LINE = 600, 200  # points, and letters
MOST_LAYERS = 500


class Screen:
    """Positions run from (0, 0) at the top left to `size`, whatever the window's shape.

    In a `View` of your own, call `begin` first in each `draw`, and `finish` last.
    """

    reduced_motion = False  # true if the user wants less motion: leave out shaking and swooping

    def __init__(self, gpu: Gpu, size: tuple[float, float] = SIZE, folder: Path = Path()) -> None:
        """Pictures and shaders are looked for in `folder`."""
        self.width, self.height = self.size = size
        self._gpu, self._folder, self._canvas = gpu, folder, Canvas(gpu)
        self._capsules = gpu.strips(SHADERS / "capsule")
        self._pictures, self._shaders = gpu.strips(SHADERS / "picture"), OwnShaders(gpu)
        self._textures: dict[Path, Texture] = {}
        self._in_aquarium: list[Floats] | None = None  # the fish that are yet to be drawn in it

    def begin(self, target: Target, time: float) -> None:
        self._target, self._time, self._in_aquarium = target, time, None
        self._stretch = np.divide(target.size, self.size, dtype=np.float32)
        self._scale = float(self._stretch.min())  # for sizes, so that circles stay round
        self._gpu.begin(time, target.aspect)
        self._canvas.begin(target)

    def finish(self) -> None:
        if (fish := self._in_aquarium) is not None:
            self._in_aquarium = None
            self._load_fish(np.concatenate([np.zeros((0, 28), np.float32), *fish]))
            self._water.draw(self._target, self._time, self._fish)

    def clear(self, color: Color = "black") -> None:
        self._in_aquarium = None
        red, green, blue, _opacity = rgba(color)[0].tolist()
        self._target.clear((red, green, blue, 1))

    def aquarium(self) -> None:
        """Cover the screen with the planted tank. Fish drawn next swim among its plants."""
        self._in_aquarium = []

    def circles(
        self,
        positions: ArrayLike,
        radius: ArrayLike = 10,
        color: Color = "white",
        glow: ArrayLike = 0,
        opacity: ArrayLike = 1,
    ) -> None:
        at = as_points("positions", positions)
        radii = as_numbers("radius", radius, len(at))
        self._draw_capsules(at, at, radii, as_colors(color, opacity, len(at)), glow)

    def lines(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        width: ArrayLike = 4,
        color: Color = "white",
        glow: ArrayLike = 0,
        opacity: ArrayLike = 1,
    ) -> None:
        """Either `starts` or `ends` may be a single position."""
        first, last = as_points("starts", starts), as_points("ends", ends)
        count = len(last) if len(first) == 1 else len(first)
        first, last = one_or_each("starts", first, count), one_or_each("ends", last, count)
        radii = as_numbers("width", width, count) * np.float32(0.5)
        self._draw_capsules(first, last, radii, as_colors(color, opacity, count), glow)

    def rectangles(
        self,
        positions: ArrayLike,
        size: ArrayLike = (100, 100),
        color: Color = "white",
        angle: ArrayLike = 0,
        opacity: ArrayLike = 1,
    ) -> None:
        """`positions` are their middles, `size` a width and height, and `angle` in degrees."""
        at = as_points("positions", positions)
        sizes = one_or_each(
            "size", as_points("size", size if np.ndim(size) else np.tile(size, 2)), len(at)
        )
        colors = as_colors(color, opacity, len(at))
        self._draw_pictures(self._white, at * self._stretch, sizes * self._scale, angle, colors)

    def polygons(
        self, outlines: Sequence[ArrayLike], color: Color = "white", opacity: ArrayLike = 1
    ) -> None:
        """Fill each outline, which is a list of corners. One outline may be given by itself."""
        shapes = [outlines] if len(outlines) and np.ndim(outlines[0]) == 1 else outlines
        for shape, tint in zip(shapes, as_colors(color, opacity, len(shapes)), strict=True):
            corners = as_points("outlines", np.asarray(shape)) * self._stretch
            if filled := polygon_picture(corners, self._target.size):
                picture, middle = filled
                self._draw_once(picture, middle, as_points("size", picture.size), 0, tint[None])

    def trails(
        self,
        trails: Trails,
        width: ArrayLike = 4,
        color: Color = "white",
        glow: float = 0,
        opacity: ArrayLike = 1,
    ) -> None:
        """Draw a line behind each thing, which thins and fades with age."""
        if not isinstance(trails, Trails):
            raise TypeError(
                _("this needs a Trails(). Make one, and add positions to it in update.")
            )
        starts, ends, strengths = trails.pieces()
        if (count := strengths.shape[1]) and len(strengths):
            colors = np.tile(as_colors(color, opacity, count), (len(strengths), 1))
            colors[:, 3] *= strengths.ravel() ** 2
            radii = (as_numbers("width", width, count) * strengths * np.float32(0.5)).ravel()
            starts, ends = starts.reshape(-1, 2), ends.reshape(-1, 2)
            self._draw_capsules(starts[::-1], ends[::-1], radii[::-1], colors[::-1], glow)

    def fish(
        self,
        positions: ArrayLike,
        velocities: ArrayLike = (1, 0),
        size: ArrayLike = 80,
        color: Color = "darkorange",
        shape: str = "round",
        pattern: str = "plain",
    ) -> None:
        """Draw swimming fish, each facing along its velocity. `size` is from nose to tail."""
        at = as_points("positions", positions)
        way = one_or_each("velocities", as_points("velocities", velocities), len(at))
        quirks, rows = np.arange(len(at)) * 0.618034 % 1, np.zeros((len(at), 28), np.float32)
        speeds, lengths = np.hypot(*way.T) + 1e-6, as_numbers("size", size, len(at))
        rows[:, [drawn.X, drawn.Y]] = at / np.array(self.size, np.float32)
        rows[:, drawn.LENGTH] = lengths * self._scale / self._target.size[1]
        rows[:, drawn.DEPTH] = (0.02 + 0.2 * quirks) * (self._in_aquarium is not None)
        # It turns round through the vertical, and never swims on its back.
        rows[:, drawn.YAW] = np.arccos(np.clip((way[:, 0] + 1e-6) / (0.3 * speeds), -1, 1))
        rows[:, drawn.PITCH] = np.clip(np.arctan2(way[:, 1], np.abs(way[:, 0])), -1.2, 1.2)
        rows[:, drawn.TAIL] = 2 * np.pi * ((self._time * (2.6 + quirks) + quirks) % 1)
        rows[:, drawn.EFFORT] = np.clip(0.1 + 0.2 * speeds / np.maximum(lengths, 1e-3), 0, 1)
        body = as_colors(color, 1, len(at))
        rows[:, 12:15], rows[:, 15] = body[:, :3], chosen("shape", shape, SHAPES)
        rows[:, 16:19], rows[:, 19] = (
            0.85 + 0.15 * body[:, :3],
            chosen("pattern", pattern, PATTERNS),
        )
        rows[:, 20:23], rows[:, 23], rows[:, 27] = 0.12 + 0.88 * body[:, :3], quirks, body[:, 3]
        if self._in_aquarium is not None:
            self._in_aquarium.append(rows)
            return
        self._load_fish(rows)
        self._gpu.shared.setdefault("uCaustics", self._darkness)
        self._target.use()
        self._fish.draw_near(self._target)

    def text(
        self,
        words: object,
        position: ArrayLike,
        size: float = 48,
        color: Color = "white",
        align: str = "center",
    ) -> None:
        """`position` is the middle of the first line, or one of its ends."""
        canvas, side = self._canvas, chosen("align", align, ALIGNMENTS)
        points = canvas.screen.height / self._target.size[1]
        red, green, blue, opacity = rgba(color)[0].tolist()
        size = min(size * self._scale * points, LARGEST_TEXT)
        self._use()
        places = as_points("position", position) * self._stretch * points
        for x, y in places[np.isfinite(places).all(axis=1)].tolist():
            for number, line in enumerate(str(words).split("\n")):
                line = _in_its_own_direction(line[:LONGEST_LINE])
                width = min(canvas.width(line, size, theme.BOLD) + 2, 2 * canvas.screen.width)
                rect = Rect(x - side * width, y + 1.25 * size * number, width, 0)
                canvas.text(line, rect, size, (red, green, blue, opacity), side, theme.BOLD)

    def pictures(
        self,
        file: str | Path | NDArray[np.uint8],
        positions: ArrayLike,
        size: ArrayLike | None = None,
        angle: ArrayLike = 0,
        opacity: ArrayLike = 1,
    ) -> None:
        """Draw a file or an array at each position. `size` is its width, and `angle` in degrees."""
        source = (
            self._texture(self._folder / file) if isinstance(file, str | Path) else as_picture(file)
        )
        at, (width, height) = as_points("positions", positions), source.size
        widths = as_numbers("size", width if size is None else size, len(at)) * self._scale
        sizes, colors = np.outer(widths, (1, height / width)), as_colors("white", opacity, len(at))
        if isinstance(source, Texture):
            self._draw_pictures(source, at * self._stretch, sizes, angle, colors)
        else:
            self._draw_once(source, at * self._stretch, sizes, angle, colors)

    def shader(self, code: str | Path, /, **values: Any) -> None:
        """Cover the screen with GLSL that defines `vec4 shade(vec2 at)`, or with a file of it."""
        text = code if isinstance(code, str) and "{" in code else read_text(self._folder / code)
        self._use()
        self._shaders.draw(text, self._time, self.size, values)

    @cached_property
    def _water(self) -> Water:
        return Water(self._gpu)

    @cached_property
    def _fish(self) -> drawn.Fish:
        return drawn.Fish(self._gpu)

    @cached_property
    def _darkness(self) -> Texture:
        return self._gpu.own(Texture((1, 1), "red", pixels=b"\0"))

    @cached_property
    def _white(self) -> Texture:
        return self._gpu.own(Texture((1, 1), pixels=b"\xff" * 4))

    def _draw_pictures(
        self, texture: Texture, pixels: Floats, sizes: Floats, angle: ArrayLike, colors: Floats
    ) -> None:
        rows = np.zeros((len(pixels), 12), np.float32)
        rows[:, :2], rows[:, 2:4], rows[:, 4:8] = pixels, sizes, colors
        rows[:, 8] = np.radians(as_numbers("angle", angle, len(rows)))
        self._check_area(np.abs(rows[:, 2] * rows[:, 3]))
        self._use()
        self._pictures.load(rows)
        self._pictures.draw(uScreen=self._target.size, uPicture=texture)

    def _draw_once(
        self, picture: Image.Image, pixels: Floats, sizes: Floats, angle: ArrayLike, colors: Floats
    ) -> None:
        texture = Texture(picture.size, pixels=picture.convert("RGBA").convert("RGBa").tobytes())
        try:
            self._draw_pictures(texture, pixels, sizes, angle, colors)
        finally:
            texture.release()

    def _check_area(self, areas: Floats) -> None:
        """Graphics cannot be interrupted, so a call that would take minutes is refused."""
        screen = self._target.size[0] * self._target.size[1]
        if np.nansum(np.minimum(areas, screen)) > MOST_LAYERS * screen:
            words = _(
                "this would cover the screen over {most} times. Draw fewer or smaller things."
            )
            raise ValueError(words.format(most=MOST_LAYERS))

    def _use(self) -> None:
        self.finish()
        self._target.use()

    def _load_fish(self, rows: Floats) -> None:
        self._fish.load(rows[:, : drawn.POSE_COLUMNS], rows[:, drawn.POSE_COLUMNS :])

    def _draw_capsules(
        self, starts: Floats, ends: Floats, radii: Floats, colors: Floats, glow: ArrayLike
    ) -> None:
        rows = np.zeros((len(starts), 12), np.float32)
        rows[:, 0:2], rows[:, 2:4] = starts * self._stretch, ends * self._stretch
        rows[:, 4:8], rows[:, 8] = colors, np.maximum(radii, 0) * self._scale
        rows[:, 9] = np.maximum(as_numbers("glow", glow, len(rows)), 0)
        lengths = np.hypot(*(rows[:, 2:4] - rows[:, :2]).T)
        self._check_area(2 * rows[:, 8] * (2 * rows[:, 8] + lengths))
        self._use()
        self._capsules.load(rows)
        self._capsules.draw(uScreen=self._target.size)

    def _texture(self, path: Path) -> Texture:
        if path not in self._textures:
            with reading(path), path.open("rb") as file:
                try:
                    picture = ImageOps.exif_transpose(Image.open(file)).convert("RGBA")
                except (OSError, Image.DecompressionBombError):
                    words = _("{file} is not a picture that can be read. Use a PNG or JPEG.")
                    raise ValueError(words.format(file=path.name)) from None
            picture.thumbnail((LARGEST_PICTURE, LARGEST_PICTURE))
            pixels = picture.convert("RGBa").tobytes()
            self._textures[path] = self._gpu.own(Texture(picture.size, pixels=pixels))
            self._textures[path].make_mipmaps()
        return self._textures[path]


def _in_its_own_direction(line: str) -> str:
    """Our own lines run left to right, whatever is in them. A user's follows its first letter."""
    ways = (way for way in map(unicodedata.bidirectional, line) if way in ("L", "R", "AL"))
    return line if next(ways, "L") == "L" else f"\u2067{line}\u2069"
