"""What a caster's abilities add to its own spells. Each number is a family of statistics, such as `spell-dc:charm`."""

from msgspec import structs

from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.spell_facts import SpellFacts
from roundkeeper.systems.pathfinder.model.steps import ENERGIES, Modifier
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means, spell_words
from roundkeeper.systems.pathfinder.state.creature import Creature


def energy_it_converts_to(caster: Creature, facts: SpellFacts) -> str:
    own = (energy for energy in ENERGIES if caster.has(f"converts-energy:{energy}") and energy not in facts.descriptors)
    return "" if set(ENERGIES).isdisjoint(facts.descriptors) else next(own, "")


def with_bonuses(cause: Cause, caster: Creature, means: Means, facts: SpellFacts) -> Cause:
    """Items and spell-like abilities gain nothing."""
    if means.kind not in ("prepared", "known"):
        return cause
    words, energy = spell_words(means, caster.profile.own_magic), energy_it_converts_to(caster, facts)
    if energy and (cause.choice == energy or caster.has(f"always-converts:{means.spell}")):
        against = tuple(energy if word in ENERGIES else word for word in cause.against)
        cause = structs.replace(cause, energy=energy, against=against)

    def bonus(family: str) -> Total:
        return Total.of(caster.sheet.parts(*(f"{family}:{word}" for word in words)))

    if (lingers := bonus("spell-linger").value) and cause.sustained:
        cause, lingers = structs.replace(cause, sustained=False, lasts=f"{lingers} rounds"), 0
    is_open = facts.lasts == "concentration" or facts.concentration or means.spell.startswith("summon monster")
    may_stay = next((word for word in words if is_open and caster.sheet.sum(f"more:permanent {word}")), "")
    once, each_die = bonus("spell-damage"), bonus("spell-dice")
    return structs.replace(
        cause,
        more_damage=once.value,
        more_a_die=each_die.value,
        more_from=" and ".join(part.label for part in (*once.parts, *each_die.parts)),
        heals_more=bool(bonus("spell-healing").value),
        more_rounds=bonus("spell-rounds").value + (lingers if facts.concentration else 0),
        more_time=0 if "extended" in means.metamagic else bonus("spell-time").value,
        may_stay=may_stay,
        sways_undead=caster.has("sways-undead"),
    )


def summoned_toughness(caster: Creature) -> tuple[Modifier, ...]:
    return tuple(Modifier(to=f"dr:{bypass}", value=n) for bypass, n in caster.sheet.ratings("summoned-dr").items())
