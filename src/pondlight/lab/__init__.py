"""Experiments on the tank: sweeps of its settings, their outcomes and their reports."""
