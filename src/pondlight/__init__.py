"""Living water that you play with your body."""
