"""Turns frames into people and silhouettes. `tracker` is the way in."""
