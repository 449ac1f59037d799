"""A rules engine and game master's screen for people who play at a real table."""
