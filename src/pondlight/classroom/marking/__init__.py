"""Marks a class. `hand_ins` finds the work, `rows` marks it, and `table` sets it out."""
