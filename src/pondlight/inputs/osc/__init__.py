"""Open Sound Control over UDP. See docs/sensors.md.

    datagram ──► packets ──► face, touch, kinect ──► source ──► Inputs ──► output ──► datagram

Each protocol is told by its addresses, and each decoder raises ValueError for a message that it
cannot use, having changed nothing.
"""
