"""Turns what a stat block prints about special abilities into powers that the rules can run."""

from roundkeeper.systems.pathfinder.stats.printed_powers.reading import powers_of

__all__ = ["powers_of"]
