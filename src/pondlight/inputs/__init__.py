"""Sources that yield Inputs: cameras, videos, pictures, recordings, devices and bots."""
