"""Joining the table, for the first time or again."""
