"""Which of like items is used, and what is left to choose on it."""

from collections import Counter

from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.abilities import Use
from roundkeeper.systems.pathfinder.rules.costs import copies_of, uses_left
from roundkeeper.systems.pathfinder.rules.gear.wielding import change_item
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.printed_abilities import words_in


def power_of_item(actor: Creature, named: Holding, name: str, choice: str) -> tuple[Holding, str]:
    """Of those that go by the name, one with a use left. With several powers, `choosing` says which."""
    if named.thing is None and not (named.item and named.name.endswith(")")):  # a rod that is a weapon has several too
        return named, choice
    usable = [each for each in actor.sheet.holdings if each.ability.use]
    alike = [each for each in usable if name in (each.item, each.name, each.name.rpartition(" (")[0])] or [named]
    if len({each.name for each in alike}) > 1:
        chosen = [each for each in alike if choice and words_in(choice) <= words_in(each.name.rpartition("(")[2])]
        if not chosen and (fitting := _choices_with(actor, alike, choice)):
            return fitting[0]
        if choice and not chosen and not any(choice in choices_left(actor, each) for each in alike):
            raise Refused(f"The powers of the {name} are: {', '.join(each.name for each in alike)}.", name)
        alike, choice = (chosen, "") if chosen else (alike, choice)
    alike = [each for each in alike if choice in choices_left(actor, each)] or alike
    return min(alike, key=lambda each: uses_left(actor, each, (each.ability.use or Use()).cost) == 0), choice


def _choices_with(actor: Creature, powers: list[Holding], words: str) -> list[tuple[Holding, str]]:
    """A word or two may stand for a long choice, as "battleaxe" does for "+4 battleaxe"."""
    wanted = words_in(words)
    return [(each, its) for each in powers for its in choices_left(actor, each) if wanted and wanted <= words_in(its)]


def choices_left(actor: Creature, holding: Holding) -> tuple[str, ...]:
    """An item that is named for one of its choices, as an earth elemental gem is, has only that."""
    use = holding.ability.use or Use()
    if holding.thing is None:
        return use.choices
    if use.each_once and (copies := copies_of(actor, holding)):
        return tuple((Counter(use.choices) - Counter(actor.gear[copies[0]].used)).elements())
    own = words_in(" ".join(holding.thing[:2]))
    return tuple(each for each in use.choices if not each.isdigit() and words_in(each) <= own) or use.choices


def take_choice(table: Table, actor: Creature, holding: Holding) -> None:
    if holding.ability.use and holding.ability.use.each_once and (copies := copies_of(actor, holding)):
        change_item(table, actor, copies[0], used=(*actor.gear[copies[0]].used, holding.choice))
