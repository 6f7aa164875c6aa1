"""The animals to colour in, on paper or on a screen. This module needs no OpenCV.

Places are in millimetres on the sheet. Sheets that were printed before must still be read, so an
outline's points and markers never change once it is released.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from pondlight.core.messages import N_

PAGE = 297, 210  # A4, with room to print on US Letter
OUTLINE_WIDTH, DETAIL_WIDTH = 1.1, 0.6
EYE = (((0, 0), 8.5, 0), ((0, 0), 7.8, 255), ((1.5, 0), 4.8, 0), ((3, -2), 1.5, 255))
FINENESS = 2  # a screen's outline is drawn this much larger and reduced, which smooths it

Curve = Sequence[tuple[int, int]]  # the points that it passes through


@dataclass(frozen=True)
class Outline:
    title: str  # marked with `N_`
    markers: tuple[int, int, int, int]  # clockwise from the sheet's top left
    parts: Sequence[Curve]  # each covers those before it
    details: Sequence[Curve]
    eye: tuple[int, int]
    eye_size: float = 1.0


# fmt: off
OUTLINES = {
    "fish": Outline(
        N_("Simple fish"), (31, 47, 62, 85),
        parts=(
            [(114, 100), (94, 79), (70, 61), (50, 58), (48, 76), (62, 108), (48, 140), (50, 158),
             (70, 155), (94, 137), (114, 116)],
            [(210, 70), (194, 50), (166, 41), (140, 44), (138, 58), (141, 82), (175, 82)],
            [(198, 148), (186, 164), (167, 172), (156, 167), (159, 145), (178, 140)],
            [(253, 108), (244, 88), (218, 68), (185, 62), (150, 71), (122, 90), (104, 100),
             (104, 116), (122, 126), (150, 145), (185, 154), (218, 148), (244, 128)],
        ),
        details=(
            [(251, 116), (243, 120), (234, 117)],
            [(207, 82), (201, 100), (201, 116), (208, 134)],
            [(188, 114), (172, 113), (159, 121), (165, 134), (179, 133), (189, 123)],
            [(94, 96), (78, 84), (62, 72)], [(92, 108), (82, 108), (72, 108)],
            [(94, 120), (78, 132), (62, 144)],
            [(184, 57), (176, 51), (166, 47)], [(160, 61), (154, 55), (147, 51)],
        ),
        eye=(226, 96),
    ),
    "shark": Outline(
        N_("Shark"), (3, 14, 22, 58),
        parts=(
            [(96, 102), (78, 82), (60, 61), (45, 53), (47, 73), (59, 106), (52, 131), (50, 148),
             (65, 140), (81, 125), (98, 116)],
            [(192, 80), (177, 59), (158, 45), (146, 43), (148, 58), (143, 86), (170, 90)],
            [(122, 94), (113, 83), (103, 80), (104, 89), (102, 102)],
            [(140, 132), (129, 146), (116, 152), (117, 141), (116, 122)],
            [(257, 104), (247, 89), (218, 77), (182, 73), (146, 79), (114, 92), (88, 102),
             (87, 115), (115, 126), (150, 140), (186, 145), (221, 139), (246, 122)],
            [(194, 130), (185, 150), (166, 165), (154, 167), (159, 151), (165, 130), (180, 124)],
        ),
        details=(
            [(246, 119), (232, 124), (220, 122), (212, 115)], [(209, 118), (212, 115), (216, 113)],
            [(240, 122), (238, 127)], [(238, 127), (234, 124)],
            [(230, 124), (227, 129)], [(227, 129), (224, 123)],
            [(199, 94), (196, 103), (198, 113)], [(191, 95), (188, 104), (190, 113)],
            [(183, 97), (180, 104), (182, 112)],
            [(165, 127), (140, 121), (116, 114), (94, 110)], [(249, 100), (246, 101)],
        ),
        eye=(225, 98), eye_size=0.8,
    ),
    "turtle": Outline(
        N_("Turtle"), (7, 19, 40, 73),
        parts=(
            [(80, 108), (62, 109), (47, 116), (62, 121), (82, 122)],
            [(204, 124), (211, 143), (206, 160), (195, 152), (184, 128)],
            [(188, 98), (205, 86), (217, 71), (236, 67), (251, 77), (255, 92), (245, 105),
             (226, 110), (211, 121), (196, 130), (178, 131)],
            [(92, 116), (104, 131), (138, 139), (174, 134), (186, 116), (140, 108)],
            [(110, 127), (97, 145), (76, 156), (62, 154), (70, 140), (86, 124)],
            [(184, 125), (177, 146), (155, 163), (128, 169), (124, 163), (143, 146), (157, 124)],
            [(72, 110), (82, 80), (106, 55), (138, 47), (170, 56), (193, 80), (202, 108),
             (196, 119), (170, 125), (136, 127), (102, 125), (76, 119)],
        ),
        details=(
            [(74, 105), (102, 112), (136, 115), (170, 112), (200, 103)],
            [(124, 68), (151, 68)], [(151, 68), (162, 84)], [(162, 84), (151, 100)],
            [(151, 100), (124, 100)], [(124, 100), (113, 84)], [(113, 84), (124, 68)],
            [(124, 68), (116, 51)], [(151, 68), (160, 52)], [(162, 84), (194, 83)],
            [(113, 84), (81, 83)], [(124, 100), (117, 113)], [(151, 100), (158, 113)],
            [(252, 96), (242, 98), (233, 95)],
            [(169, 135), (159, 149), (143, 159)], [(93, 134), (85, 143), (75, 149)],
        ),
        eye=(235, 82), eye_size=0.8,
    ),
    "whale": Outline(
        N_("Whale"), (11, 26, 53, 90),
        parts=(
            [(74, 92), (56, 83), (45, 66), (44, 53), (58, 56), (72, 63), (78, 70), (85, 60),
             (98, 51), (111, 49), (110, 63), (100, 80), (88, 92)],
            [(255, 112), (249, 80), (226, 59), (194, 55), (162, 67), (134, 92), (112, 106),
             (96, 101), (87, 84), (74, 85), (74, 108), (88, 135), (120, 153), (165, 159),
             (212, 156), (243, 141)],
            [(186, 136), (178, 155), (160, 168), (147, 169), (150, 155), (160, 136), (173, 131)],
        ),
        details=(
            [(254, 119), (234, 127), (213, 126), (199, 117)], [(196, 121), (199, 117), (203, 114)],
            [(247, 133), (222, 139), (188, 138)], [(232, 146), (208, 148), (182, 147)],
            [(157, 139), (125, 137), (98, 128), (80, 112)], [(151, 149), (128, 147), (108, 142)],
            [(199, 65), (205, 67), (211, 65)],
            [(72, 77), (63, 72), (55, 64)], [(86, 75), (94, 68), (101, 60)],
        ),
        eye=(216, 101), eye_size=0.9,
    ),
    "angelfish": Outline(
        N_("Angelfish"), (5, 36, 67, 96),
        parts=(
            [(118, 100), (96, 84), (72, 76), (65, 88), (69, 107), (65, 126), (72, 138), (96, 130),
             (118, 114)],
            [(198, 74), (172, 52), (136, 42), (102, 41), (100, 48), (116, 64), (122, 94),
             (160, 90)],
            [(194, 141), (170, 160), (136, 169), (104, 170), (102, 163), (116, 149), (122, 120),
             (160, 124)],
            [(238, 108), (229, 98), (211, 78), (182, 65), (150, 68), (124, 86), (108, 101),
             (108, 113), (124, 128), (150, 146), (182, 149), (211, 137), (229, 118)],
        ),
        details=(
            [(236, 110), (230, 113), (224, 111)],
            [(196, 70), (189, 90), (188, 118), (196, 145)],
            [(178, 65), (171, 90), (170, 120), (178, 149)],
            [(156, 66), (151, 90), (151, 122), (156, 147)],
            [(138, 75), (134, 95), (134, 119), (138, 139)],
            [(100, 98), (88, 92), (77, 87)], [(99, 107), (88, 107), (78, 107)],
            [(100, 116), (88, 122), (77, 127)],
            [(160, 59), (142, 52), (120, 49)], [(160, 154), (142, 160), (122, 163)],
        ),
        eye=(209, 99), eye_size=0.9,
    ),
}
# fmt: on


def colouring_page(outline: str, width: int) -> tuple[Image.Image, Image.Image]:
    """Return the lines to lay over a child's colours, and the mask to cut those colours by.

    Both are `width` across, and cropped to the animal. The lines are clear but for the eye.
    """
    animal = OUTLINES[outline]
    across = np.concatenate([_curve(it, 1, closed=True) for it in animal.parts])[:, 0]
    scale = FINENESS * width / np.ptp(across)
    shade, mask = line_art(animal, scale), silhouette(animal, scale)
    cover = ImageChops.invert(shade)
    ImageDraw.Draw(cover).circle(*_eye(animal, scale)[0][:2], 255)
    lines = Image.merge("LA", (shade, cover)).convert("RGBA")
    left, top, right, bottom = box = mask.getbbox() or (0, 0, 1, 1)
    size = width, round(width * (bottom - top) / (right - left))
    smoothly = Image.Resampling.LANCZOS
    return lines.resize(size, smoothly, box), mask.resize(size, smoothly, box)


def line_art(animal: Outline, scale: float) -> Image.Image:
    """Return the animal in black on a white page, at `scale` pixels a millimetre."""
    page = Image.new("L", _size(scale), 255)
    pen = ImageDraw.Draw(page)
    for part in animal.parts:
        edge = _curve(part, scale, closed=True)
        pen.polygon(edge, fill=255)
        _stroke(pen, edge, OUTLINE_WIDTH * scale)
    for detail in animal.details:
        _stroke(pen, _curve(detail, scale, closed=False), DETAIL_WIDTH * scale)
    for middle, radius, shade in _eye(animal, scale):
        pen.circle(middle, radius, shade)
    return page


def silhouette(animal: Outline, scale: float) -> Image.Image:
    """Return a page that is 255 over the animal and its outline, and 0 elsewhere."""
    page = Image.new("L", _size(scale), 0)
    pen = ImageDraw.Draw(page)
    for part in animal.parts:
        edge = _curve(part, scale, closed=True)
        pen.polygon(edge, fill=255)
        _stroke(pen, edge, OUTLINE_WIDTH * scale, 255)
    return page


def _eye(animal: Outline, scale: float) -> list[tuple[tuple[float, float], float, int]]:
    """Return each circle's middle, radius and shade, from the outside in."""
    (x, y), size = animal.eye, animal.eye_size
    return [
        (((x + across * size) * scale, (y + down * size) * scale), radius * size * scale, shade)
        for (across, down), radius, shade in EYE
    ]


def _size(scale: float) -> tuple[int, int]:
    return round(PAGE[0] * scale), round(PAGE[1] * scale)


def _stroke(
    pen: ImageDraw.ImageDraw, line: list[list[float]], width: float, shade: int = 0
) -> None:
    pen.line(line, shade, round(width))
    for point in line:
        pen.circle(point, max(width / 2 - 0.5, 0), shade)


def _curve(points: Curve, scale: float, closed: bool) -> list[list[float]]:
    """Return a Catmull-Rom spline through the points, in pixels."""
    ends = ([points[-1]], points[:2]) if closed else ([points[0]], [points[-1]])
    knots = np.array([*ends[0], *points, *ends[1]]) * scale
    powers = np.vander(np.linspace(0, 1, 24), 4, increasing=True)
    basis = np.array([(0, 2, 0, 0), (-1, 0, 1, 0), (2, -5, 4, -1), (-1, 3, -3, 1)]) / 2
    spans = [powers @ basis @ knots[start : start + 4] for start in range(len(knots) - 3)]
    line: list[list[float]] = np.concatenate(spans).tolist()
    return line
