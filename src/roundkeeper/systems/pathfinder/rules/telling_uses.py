"""Saying that an ability is used, to those who may know its name."""

from roundkeeper.engine.audience import ITS_PARTY, THE_GM
from roundkeeper.systems.pathfinder.model.abilities import has_secret_name
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Holding


def tell_use(table: Table, actor: Creature, holding: Holding, more: str = "") -> None:
    heard = THE_GM if has_secret_name(holding.key) else ITS_PARTY
    table.say("{} uses {}{}.", actor, holding.name, more, topic=holding.name, heard=heard)
