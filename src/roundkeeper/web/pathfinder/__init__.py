"""Pathfinder's GM screen, as plain data for its components."""
