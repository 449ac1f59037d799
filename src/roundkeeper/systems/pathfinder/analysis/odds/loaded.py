"""Pathfinder's table with loaded dice."""

from roundkeeper.engine.loaded import LoadedTable
from roundkeeper.systems.pathfinder.state.fight import Fight


class Loaded(LoadedTable[Fight]):
    pass
