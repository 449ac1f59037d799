"""What each creature could do in a fight, and its bot never does."""

import re

from roundkeeper.systems.pathfinder.analysis.bots.stock import is_item_used, is_power_used, is_used
from roundkeeper.systems.pathfinder.content.spells import spell_named
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.play.coverage import Ability, abilities_of
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import attacks_of

_MANEUVERS = ("bull rush", "disarm", "feint", "overrun", "sunder")
# The rules play these only when somebody chooses them.
_NEVER_CHOSEN = frozenset(
    (
        *(f"{degree} {maneuver}" for degree in ("improved", "greater") for maneuver in _MANEUVERS),
        *("alignment channel", "arcane strike", "awesome blow", "channel smite", "combat expertise"),
        *("command undead", "dazzling display", "elemental channel", "flyby attack"),
        *("improved counterspell", "lunge"),
        *("ride-by attack", "shot on the run", "spring attack", "stand still"),
        *("turn undead", "whirlwind attack", "scorpion style", "gorgon's fist"),
    )
)
_PEACEFUL = re.compile(r"(craft|scribe|brew|forge|master craftsman|eschew|leadership|spell mastery|trap sense)\b")
_OF_FIGHTING = re.compile(r"\b(actions?|attacks?|damage|saves?|saving throws?|rounds?|DC)\b")
_USED = ("rage", "smite evil", "smite good", "lay on hands", "flurry of blows", "wild shape")
_PARTLY_USED = {"bardic performance": "inspire courage", "ki pool": "the extra blow"}
_CONSUMABLES = ("potion", "oil of", "scroll", "wand", "staff of", "rod of", "alchemist's fire", "acid", "holy water")


def _bears_on_a_fight(profile: Profile, ability: Ability) -> bool:
    """Attacks, auras, defenses and feats do. A sense, a quality or a weakness does if its text speaks of one."""
    if _PEACEFUL.match(ability.name):
        return False
    sections = {trait.section for trait in profile.traits if trait.name == ability.name}
    is_rider = any(ability.name in attack.riders for attack in attacks_of(profile))
    if ability.kind == "feat" or is_rider or not sections.isdisjoint(("attack", "aura", "defense", "hp")):
        return True
    return bool(_OF_FIGHTING.search(ability.detail))


def _is_ignored(fight: Fight, creature: Creature, ability: Ability) -> bool:
    name = ability.name
    if ability.kind == "spell":
        return not is_used(fight, spell_named(name))
    if name in _NEVER_CHOSEN:
        return True
    if ability.status == "reminder":
        return _bears_on_a_fight(creature.profile, ability)
    if name in _USED or name.startswith("channel "):
        return False
    powers = [
        power for key, power in creature.powers.items() if name in (key, power.name) or key.startswith(f"{name} (")
    ]
    if powers:
        return any(power.use in ("action", "engulf") and not is_power_used(power) for power in powers)
    return name in _PARTLY_USED or any(
        each.ability.use and "has:raging" in each.ability.when
        for each in creature.sheet.holdings
        if name.startswith("rage power")
    )


def ignored_by(fight: Fight, creature: Creature) -> list[str]:
    if creature.profile.on_paper:
        return ["every action, since its attacks are on paper: it only takes blows"]
    abilities = [each.name for each in abilities_of(creature.profile) if _is_ignored(fight, creature, each)]
    abilities = [f"{name} (but for {_PARTLY_USED[name]})" if name in _PARTLY_USED else name for name in abilities]
    items = [
        item.name
        for item in creature.gear
        if item.name.startswith(_CONSUMABLES) and not is_item_used(fight, creature, item)
    ]
    return list(dict.fromkeys(abilities + items))


def ignored(fight: Fight) -> dict[str, list[str]]:
    """Those added together are listed once."""
    named = {each.profile.name if each.group else each.name: each for each in fight.creatures.values() if not each.dead}
    return {name: found for name, creature in named.items() if (found := ignored_by(fight, creature))}
