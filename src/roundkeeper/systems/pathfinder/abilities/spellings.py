"""What the commands share that are other spellings of `use`."""

from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN, Style
from roundkeeper.systems.pathfinder.rules.costs import uses_left
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming
from roundkeeper.systems.pathfinder.rules.using.uses import use_ability
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Holding


def at(*targets: Creature | None) -> Aiming:
    return Aiming(targets=tuple((each,) for each in targets if each))


def first_held(actor: Creature, *names: str) -> Holding | None:
    """The first usable ability that goes by one of the names."""
    usable = (each for each in actor.sheet.holdings if each.ability.use)
    return next((each for each in usable if not {each.name, *each.ability.also}.isdisjoint(names)), None)


def use_named(
    table: Table, actor: Creature, name: str, aiming: Aiming | None = None, style: Style = PLAIN, choice: str = ""
) -> None:
    if (holding := first_held(actor, name)) is None:
        hint = " For a character on paper, use bonus, heal or damage." * actor.profile.on_paper
        raise Refused(f"{actor.name} has no {name}.{hint}", name)
    use_ability(table, actor, holding, aiming or at(), style, choice)


def uses_of(actor: Creature, holding: Holding | None) -> int | None:
    """None for no limit."""
    return uses_left(actor, holding, holding.ability.use.cost) if holding and holding.ability.use else 0
