"""Drawing. `context` opens GL, `gpu` owns GL objects, and a `View` draws a world with them.

Blending is always premultiplied. Meshes come from `gl_VertexID`, so the only buffers are rows of
instances.
"""

import os

import OpenGL

# Checking doubles the cost of every call. It must be chosen before OpenGL.GL is imported.
OpenGL.ERROR_CHECKING = bool(os.environ.get("PONDLIGHT_GL_CHECKS"))
