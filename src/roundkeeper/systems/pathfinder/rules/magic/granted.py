"""Domain, school and bloodline powers that a printed block lists among its spell-like abilities."""

from functools import cache

from roundkeeper.systems.pathfinder.content.catalog import bundled
from roundkeeper.systems.pathfinder.content.spells import Automation
from roundkeeper.systems.pathfinder.model.spell_facts import SpellFacts
from roundkeeper.systems.pathfinder.model.steps import Power

_LISTS = ("domain", "arcane school", "bloodline")


def _range_of(power: Power) -> str:
    if all("self" in step.only for step in power.does):
        return "personal"
    return "touch" if power.touch == "melee" or power.feet == 5 else str(power.feet or "medium")


def _as_spell(power: Power, summary: str) -> tuple[SpellFacts, Automation]:
    harmless = not (power.touch or power.save or any(step.damage for step in power.does))
    reach = _range_of(power)
    facts = SpellFacts(
        school="",
        levels={},
        time=power.action,
        components=(),
        range=reach,
        area=power.area,
        targets="" if power.area or reach == "personal" else "1",
        save=power.save,
        on_save=power.on_save if power.save else None,
        harmless=harmless,
        resistance=not harmless,
        summary=summary,
    )
    return facts, Automation(does=power.does, rays="1" if power.touch == "ranged" else "", against=power.against)


@cache
def granted_spells() -> dict[str, tuple[SpellFacts, Automation]]:
    """Each as a spell would be. Its caster level is the class level, so the steps need no change."""
    options = bundled().options
    return {
        boon.power.name: _as_spell(boon.power, boon.summary)
        for listed in _LISTS
        for option in options[listed].values()
        for boon in option.boons
        if boon.power and boon.power.action in ("standard", "move", "swift")
    }
