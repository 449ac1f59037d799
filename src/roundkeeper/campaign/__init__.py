"""A campaign: its journal, undo, and the road of one command."""
