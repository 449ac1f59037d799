"""Moving, and the actions that include a move."""
