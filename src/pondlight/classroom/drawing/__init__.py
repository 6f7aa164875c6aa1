"""Cutting a child's fish out of a photo. This uses OpenCV, so the window runs it as a command.

`cutout` finds the printed `sheet` by its markers, or else the `paper` and a `freehand` drawing on
it. Either way it then divides out the `light`, which removes shadows and colour casts together.
"""
