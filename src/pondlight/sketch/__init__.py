"""Turns a user's own Python file into a scene.

`scene_file` reads the file. A sketch's `update` and `draw` functions run in a `world` and a `view`,
and draw on a `screen`. `mistakes` puts whatever goes wrong into words, with its line.
"""
