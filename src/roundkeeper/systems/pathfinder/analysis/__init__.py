"""Odds and bots. Both play through the real rules."""
