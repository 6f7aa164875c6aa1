"""Turning children's drawings into fish.

    a folder ──► arrivals ──► watcher ──► cutter ──► adding ──► core.drawings
    a window's drop ───────────┘      (a child process)  └── scan ──► cutout

`scan` reads a file's pages. `cutout` finds each printed `sheet` by its `markers`, or else the
`paper` and a `freehand` drawing on it. Either way it then divides out the `light`, which removes
shadows and colour casts together. Those use OpenCV, so the window never imports them.
"""
