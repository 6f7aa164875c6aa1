"""Runs a pupil's file on CPython for WASI, which has no files and no network.

`build` compiles that interpreter, with the `guest` package in it, and `instance` runs one copy.
The real tank stays outside. The pupil's side has a copy of it, and `sync` passes positions in
and orders out, so a pupil's file can do nothing to the tank that its public functions cannot.
"""
