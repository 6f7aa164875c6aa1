"""The one toolkit that players see.

A `Canvas` draws boxes and text into any target, in points that scale with it. A `Menu` holds focus
and is worked by mouse, keys, pad or a hovering hand. `prompts` shows what to press.
"""
