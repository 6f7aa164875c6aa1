"""Saves what the next start needs: worlds, collections, presets and preferences."""
