"""Turning children's drawings into fish.

1. `arrivals` finds new files in a watched folder, and `scan_queue` holds them until their turn.
2. `watcher` gives each of those, and each file dropped on a window, to `cutter`, a child process.
3. There `adding` has `scan` read each page. It skips a page whose `fingerprint` is known, or that
   is only `show_through`, and stores what `cutout` finds on the others in `core.drawings`.

`cutout` finds each printed `sheet` by its `markers`, and each piece of plain `paper` by its edges.
`freehand` and `shapes` find the drawings on plain paper, and `light` removes shadows and colour
casts. Those modules use OpenCV, so the window never imports them.
"""
