"""The universal monster rules that need code."""

from roundkeeper.systems.pathfinder.abilities.monsters import crush, exertions, hides, senses, summon, whirlwind

__all__ = ["crush", "exertions", "hides", "senses", "summon", "whirlwind"]
