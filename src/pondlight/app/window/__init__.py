"""The window: its loop, its display and its devices."""
