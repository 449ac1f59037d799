"""Pathfinder, first edition."""
