"""A show that runs all day by itself: its playlist, hours, projector and supervisor."""
