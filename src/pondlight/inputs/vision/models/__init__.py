"""Fetches the neural networks and runs them."""
