"""The toon look: round, sunlit shapes with tinted outlines and soft shadows.

`shapes.Model` collects blobs and blocks, `shapes.posed` moves blobs with their bones, and
`renderer.Toon` draws them. A blob is traced in a single quad, so it is perfectly round at any size
and cheap with no GPU. A block is a small mesh. Under a fixed camera, `diorama.Diorama` draws the
scenery once and only what moves in each frame.
"""
