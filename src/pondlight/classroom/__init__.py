"""Programming lessons and the drawings that swim."""
