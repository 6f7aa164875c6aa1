"""Recordings: a header, then a JSON line a moment. See docs/reference/formats.md."""
