"""The rules digest: a short entry for each rule, spell and piece of equipment. It loads on first use."""

from roundkeeper.engine.rulebook import Entry, EntryTable
from roundkeeper.systems.pathfinder.play.digest.finding import look_up, search

__all__ = ["Entry", "EntryTable", "look_up", "search"]
