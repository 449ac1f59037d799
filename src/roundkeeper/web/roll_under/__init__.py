"""The roll-under game on the GM screen."""
