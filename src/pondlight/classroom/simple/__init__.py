"""The simple tank: the names that pupils use, and the rules behind them, in plain Python."""
