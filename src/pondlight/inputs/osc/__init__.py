"""Open Sound Control over UDP. See docs/reference/osc.md.

    datagram ──► packets ──► face, touch, kinect ──► source ──► Inputs ──► output ──► datagram

Each protocol is told by its addresses, and each decoder raises ValueError for a message that it
cannot use, having changed nothing.
"""
