"""Casting through a metamagic rod. (Core, Magic Items: Metamagic Rods)"""

from typing import Annotated

from msgspec import structs

from roundkeeper.engine.slots import Context, Slot
from roundkeeper.systems.pathfinder.model.abilities import Cost, Metamagic
from roundkeeper.systems.pathfinder.rules.costs import pay, uses_left
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means
from roundkeeper.systems.pathfinder.rules.telling_uses import tell_use
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.printed_abilities import words_in


def rods_of(caster: Creature) -> list[tuple[Holding, Metamagic]]:
    return [(each, each.ability.metamagic) for each in caster.sheet.holdings if each.ability.metamagic]


def _rod_names(context: Context) -> list[str]:
    return list(dict.fromkeys(rod.name for rod, _ in rods_of(context.given["actor"])))


def _read_rod(text: str, context: Context) -> str | None:
    """By its words in any order, or by enough of them."""
    words, names = words_in(text), _rod_names(context)
    exact = [name for name in names if words_in(name) - {"metamagic"} == words - {"metamagic"}]
    fitting = exact or [name for name in names if words and words <= words_in(name) | {"metamagic"}]
    return fitting[0] if len(fitting) == 1 else None


RodName = Annotated[str, Slot("a metamagic rod that it has at hand", _read_rod, _rod_names, 6)]


def why_not_through(metamagic: Metamagic, means: Means) -> str:
    if means.kind not in ("prepared", "known"):
        return "changes only spells, and no spell-like ability"
    if means.level > metamagic.up_to:
        return f"takes spells of up to level {metamagic.up_to}, and {means.spell} is of level {means.level}"
    return f"adds nothing to a spell that is {metamagic.word} already" if metamagic.word in means.metamagic else ""


def through_rod(table: Table, caster: Creature, means: Means, name: str) -> Means:
    """The spell keeps its own slot."""
    rods = [each for each in rods_of(caster) if each[0].name == name]
    rod, metamagic = min(rods, key=lambda each: uses_left(caster, each[0], Cost()) == 0)
    if reason := why_not_through(metamagic, means):
        table.breach(f"The {name} {reason}.", name)
    pay(table, caster, rod, Cost(), [])
    tell_use(table, caster, rod)
    return structs.replace(means, metamagic=tuple(dict.fromkeys((*means.metamagic, metamagic.word))))
