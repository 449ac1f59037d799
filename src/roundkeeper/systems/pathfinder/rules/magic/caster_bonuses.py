"""What a domain, a school or a bloodline adds to its caster's own spells. (Core, Classes)"""

import re

from msgspec import structs

from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.spell_facts import SpellFacts
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.innate import first_number


def _arcana(caster: Creature) -> str:
    return (caster.trait("bloodline arcana") or "").lower()


def with_knacks(cause: Cause, caster: Creature, means: Means, facts: SpellFacts) -> Cause:
    """Items and spell-like abilities gain nothing."""
    if means.kind not in ("prepared", "known"):
        return cause
    arcana = _arcana(caster)
    is_own_energy = "per die" in arcana and any(word in arcana.split() for word in facts.descriptors)
    return structs.replace(
        cause,
        dc=cause.dc + bool(means.metamagic and means.is_spontaneous and "metamagic" in arcana),
        more_damage=first_number(caster.trait("intense spells") or "") if facts.school == "evocation" else 0,
        more_a_die=int(is_own_energy),
        heals_more=caster.has("healer's blessing") and "cure" in means.spell.split(),
    )


def summoning_rounds(caster: Creature) -> int:
    """How much longer its summoned creatures stay."""
    return first_number(caster.trait("summoner's charm") or "")


def summoned_toughness(caster: Creature) -> tuple[Modifier, ...]:
    found = re.search(r"summoned creatures gain dr (\d{1,2})/([a-z]+)", _arcana(caster))
    return (Modifier(to=f"dr:{found[2]}", value=int(found[1])),) if found else ()
