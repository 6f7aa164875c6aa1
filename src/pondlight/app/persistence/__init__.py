"""What is there again at the next start: worlds, collections, presets and preferences."""
