"""Runs capture and tracking in a child process, so that the window never waits for them."""
