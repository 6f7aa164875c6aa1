"""Drawing. `context` opens GL, `gpu` owns GL objects, and a `View` draws a world with them.

Blending is always premultiplied. Meshes come from `gl_VertexID`, so the only buffers are rows of
instances. Open a context before importing anything else from here: that picks PyOpenGL's platform.
"""
