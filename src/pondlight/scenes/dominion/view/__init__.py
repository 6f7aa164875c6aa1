"""Draws the island and all that is on it."""
