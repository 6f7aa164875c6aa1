"""What every layer shares: Inputs, the scene protocol, settings, events and safe files."""
