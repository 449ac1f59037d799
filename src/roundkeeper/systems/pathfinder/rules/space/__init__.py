"""Squares, distances and lines. Nothing here changes the fight."""
