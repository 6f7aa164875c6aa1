"""The simple tank: the words that pupils use, and the rules under them, in plain Python."""
