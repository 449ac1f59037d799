"""The roll-under skill system, on a small base game of this project's own."""
