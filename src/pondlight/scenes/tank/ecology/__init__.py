"""The tank with two types of fish, A and B, that eat each other. docs/lab.md gives the rules."""
