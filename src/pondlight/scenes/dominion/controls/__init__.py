"""How a player's cursor becomes orders, and the guided first game."""
