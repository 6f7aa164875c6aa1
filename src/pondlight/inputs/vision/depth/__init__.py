"""Finding people in a depth camera's frames. `tracker` is the way in.

    depth ──► cloud ──► floor ──► heads, room ──► shapes ──► silhouettes
    colour ──► Tracker ──► people ──► distances ──► people with depth

Depth is in metres, 0 where it is unknown, and lined up with the colour picture pixel for pixel.
"""
