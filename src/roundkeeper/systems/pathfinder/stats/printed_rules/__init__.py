"""Universal monster rules whose records take dice, sizes or creatures from the block that names them."""

from roundkeeper.systems.pathfinder.stats.printed_rules.fitting import with_printed_rules

__all__ = ["with_printed_rules"]
