"""Sound, all synthesised. A scene's `Soundscape` hears its events and asks the `Speaker` to play.

A sound is a function that returns samples, built from `synth`. The speaker calls it once for each
set of arguments and keeps the result.
"""
