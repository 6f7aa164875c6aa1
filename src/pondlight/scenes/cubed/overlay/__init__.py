"""The cards and signs over the cube."""
