"""Draws the cube and all that is on it."""
