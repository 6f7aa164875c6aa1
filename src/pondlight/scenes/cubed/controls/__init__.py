"""The camera, the choice of slice, and the tutorial that teaches the controls."""
