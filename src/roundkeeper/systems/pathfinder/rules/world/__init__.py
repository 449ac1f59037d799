"""Hazards, objects, loads and rest."""
