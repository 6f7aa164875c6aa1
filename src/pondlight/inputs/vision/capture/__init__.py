"""Reads frames from cameras, videos and pictures."""
