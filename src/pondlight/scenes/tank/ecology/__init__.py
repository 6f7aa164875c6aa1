"""The tank with two types of fish, A and B, that eat each other. See docs/teaching/lab-rules.md."""
