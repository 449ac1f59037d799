"""Exact odds before the roll, found by running the rules themselves on loaded dice."""
