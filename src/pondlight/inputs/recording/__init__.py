"""Recordings: JSON lines that hold a header, then a line a moment. See docs/formats.md."""
