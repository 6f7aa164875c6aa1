"""Runs scenes: the fixed-step loop, the window and film export."""
