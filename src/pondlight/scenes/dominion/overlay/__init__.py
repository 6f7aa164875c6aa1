"""The panels, badges and words over the island."""
