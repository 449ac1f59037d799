"""Skill checks and their tables."""
