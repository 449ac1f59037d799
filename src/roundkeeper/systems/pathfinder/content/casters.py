"""How each class casts, by the names that stat blocks give it."""

from functools import cache

from msgspec import structs

from roundkeeper.systems.pathfinder.content.build_options import Spellcasting, Tradition
from roundkeeper.systems.pathfinder.content.catalog import bundled
from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.model.spell_facts import Facts
from roundkeeper.systems.pathfinder.model.steps import Score


class CastingClass(Facts, frozen=True, kw_only=True):
    name: str = ""  # "wizard", for an evoker
    ability: Score = "cha"
    tradition: Tradition = "arcane"
    table: Spellcasting | None = None  # of a class that the builder has


@cache
def casting_classes() -> dict[str, CastingClass]:
    catalog = bundled()
    found = {
        word: structs.replace(each, name=each.name or word) for word, each in load("casters", CastingClass).items()
    }
    for name, facts in catalog.classes.items():
        if table := facts.casting:
            options = (option for pick in facts.picks for option in catalog.options.get(pick.options, {}).values())
            words = (name, *(word for option in options for word in option.also))
            found |= dict.fromkeys(
                words, CastingClass(name=name, ability=table.ability, tradition=table.tradition, table=table)
            )
    return found


def casting_class(word: str) -> CastingClass:
    """Any other casts as monsters do: arcane magic, by Charisma."""
    return (casting_classes().get(word) if word else None) or CastingClass(name=word)
