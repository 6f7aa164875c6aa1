"""The rules of one match, with no players, controls or pictures."""
