"""Spells that are laid on one weapon. (Core, Spells: Keen Edge; Magic Fang; Magic Weapon)"""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.abilities.spells.at_work import left_on
from roundkeeper.systems.pathfinder.content.spells import automation_with
from roundkeeper.systems.pathfinder.model.abilities import Ability, Held
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.tags import ALIGNMENTS
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

_KINDS: dict[str, Callable[[Weapon], bool]] = {
    "a weapon": lambda weapon: True,
    "an edge": lambda weapon: not weapon.words.isdisjoint(("slashing", "piercing")),
    "a melee weapon": lambda weapon: not weapon.ranged,
    "an unaligned weapon": lambda weapon: weapon.words.isdisjoint(ALIGNMENTS),
    "a plain club or staff": lambda weapon: weapon.base in ("club", "quarterstaff") and not weapon.enhancement,
}


def _is_at_hand(bearer: Creature, weapon: Weapon) -> bool:
    index = bearer.item_for(weapon)
    return weapon.printed if index is None else not bearer.gear[index].lost


def _chosen(table: Table, cause: Cause, bearer: Creature, arms: list[Weapon]) -> Weapon:
    by_kind = {each.kind: each for each in reversed(arms)}
    kinds = list(dict.fromkeys(each.kind for each in arms))
    automation = automation_with(table.state.own_magic, cause.name)
    if cause.choice and not (automation and automation.choices):
        if named := next((each for each in bearer.arsenal.named(cause.choice) if each.kind in kinds), None):
            return named
        raise Refused(f"The choices of {cause.name} are: {', '.join(kinds)}.", cause.name)
    asked = table.state.creatures.get(cause.source, bearer)
    return by_kind[table.ask(asked, "weapon", phrase("Which weapon takes {}?", cause.name), kinds)]


def _bind(table: Table, cause: Cause, bearer: Creature, arms: list[Weapon], what: str) -> None:
    """What the spell has left on the bearer counts for that weapon alone. A sheet on paper lists no weapons."""
    if bearer.profile.on_paper:
        return
    for effect in left_on(bearer, cause):
        if not arms:
            table.breach(f"{cause.name.capitalize()} needs {what}, and {bearer.name} has none.", cause.name)
            return
        weapon = _chosen(table, cause, bearer, arms)
        figures = {"cl": cause.caster_level, "dc": cause.dc}
        lent = [structs.replace(each, weapon=weapon.base, figures=figures) for each in effect.abilities]
        if effect.grants:
            lent.append(
                Held(key=f"effect:{cause.name} (its edge)", weapon=weapon.base, own=Ability(grants=effect.grants))
            )
        its = f"weapon:{weapon.kind}"
        alter(
            table,
            bearer,
            effect,
            name=effect.name if cause.choice else f"{effect.name} ({weapon.kind})",
            cause=cause if cause.choice else structs.replace(cause, choice=weapon.kind),
            modifiers=tuple(structs.replace(each, when=(its,)) for each in effect.modifiers),
            grants=(),
            abilities=tuple(lent),
        )


def _lay_on_a_weapon(what: str, table: Table, cause: Cause, bearer: Creature) -> None:
    """A trained fist counts as a weapon for a plain bonus."""
    takes_fists = what == "a weapon" and bearer.has("armed-when-unarmed")
    arms = [
        each
        for each in bearer.arsenal.weapons
        if ("manufactured" in each.tags and _is_at_hand(bearer, each)) or (takes_fists and "unarmed" in each.tags)
        if _KINDS[what](each) and not each.has("alchemical") and (each.printed or not each.has("shield"))
    ]
    _bind(table, cause, bearer, arms, what)


for _what in _KINDS:
    special(f"lay it on {_what}", works_alone=True)(partial(_lay_on_a_weapon, _what))


@special("lay it on a natural weapon", works_alone=True)
def lay_on_a_natural_weapon(table: Table, cause: Cause, bearer: Creature) -> None:
    arms = [each for each in bearer.arsenal.weapons if not each.tags.isdisjoint(("natural", "unarmed"))]
    _bind(table, cause, bearer, sorted(arms, key=lambda each: not each.natural), "a natural weapon")
