"""Spells, channeling and magic items."""
