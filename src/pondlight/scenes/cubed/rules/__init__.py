"""The cube, and all that moves on it in one run."""
