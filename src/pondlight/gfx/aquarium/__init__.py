"""A planted tank seen from the side: its water, garden, fish and passing effects."""
