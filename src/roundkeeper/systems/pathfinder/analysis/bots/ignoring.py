"""What each creature could do in a fight, and its bot never does."""

import re
from collections.abc import Iterator

from roundkeeper.systems.pathfinder.abilities import monk
from roundkeeper.systems.pathfinder.abilities.spellings import first_held
from roundkeeper.systems.pathfinder.analysis.bots.boosts import is_boost
from roundkeeper.systems.pathfinder.analysis.bots.maneuvers import TRAININGS
from roundkeeper.systems.pathfinder.analysis.bots.monster_powers import monster_powers
from roundkeeper.systems.pathfinder.analysis.bots.stock import is_item_used, is_used
from roundkeeper.systems.pathfinder.analysis.bots.uses import is_use_weighed
from roundkeeper.systems.pathfinder.content.spells import spell_named
from roundkeeper.systems.pathfinder.content.tactics import tactics
from roundkeeper.systems.pathfinder.content.vocabulary import capabilities
from roundkeeper.systems.pathfinder.model.abilities import name_in
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.play.coverage import Ability, abilities_of
from roundkeeper.systems.pathfinder.rules.attack.toggles import trade_for_damage
from roundkeeper.systems.pathfinder.rules.using.switching import is_switched_on
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.holdings import Holding, status_of
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import attacks_of
from roundkeeper.systems.pathfinder.stats.training import numbers_of

_OF_FIGHTING = re.compile(r"\b(actions?|attacks?|damage|saves?|saving throws?|rounds?|DC)\b")
_CONSUMABLES = ("potion", "oil of", "scroll", "wand", "staff of", "rod of", "alchemist's fire", "acid", "holy water")


def _bears_on_a_fight(profile: Profile, ability: Ability) -> bool:
    """Attacks, auras, defenses and feats do. A sense, a quality or a weakness does if its text speaks of one."""
    if any(f"{ability.name} ".startswith(f"{start} ") for start in tactics().peaceful):
        return False
    sections = {trait.section for trait in profile.traits if trait.name == ability.name}
    is_rider = any(ability.name in attack.riders for attack in attacks_of(profile))
    if ability.kind in ("feat", "quality") or is_rider or not sections.isdisjoint(("attack", "aura", "defense", "hp")):
        return True
    return bool(_OF_FIGHTING.search(ability.detail))


def _by_tactics(creature: Creature) -> list[Holding | None]:
    """What class_actions.py, maneuvers.py and turn.py take by rules of their own."""
    channels = (
        each for each in creature.sheet.holdings if each.ability.use and each.ability.use.procedure == "channel"
    )
    return [*(first_held(creature, name_in(key)) for key in tactics().taken), *channels, *monster_powers(creature)]


def _is_toggled(creature: Creature, holding: Holding) -> bool:
    toggle, numbers = holding.ability.toggle, numbers_of(creature.sheet, holding)
    trades = [trade_for_damage(creature, frozenset({kind, "grip:one"})) for kind in ("melee", "ranged")]
    is_stunt = numbers["attacks"] > 0 or numbers["weapon-dice"] > 0 or (toggle and "carries-through" in toggle.grants)
    return bool(is_stunt) or holding in trades or is_boost(creature.sheet, holding)


def _is_never_chosen(capability: str) -> bool:
    return capability in capabilities() and capabilities()[capability].by_choice and capability not in TRAININGS


def _passed_over(fight: Fight, creature: Creature) -> Iterator[str]:
    """The records that work only when somebody chooses them."""
    taken = _by_tactics(creature)
    for holding in (
        each for each in creature.sheet.holdings if each not in taken and not is_switched_on(creature, each)
    ):
        ability, use = holding.ability, holding.ability.use
        if holding == first_held(creature, monk.KI):
            yield f"{holding.name} (but for the extra blow)"
        elif use and not (is_use_weighed(fight, holding) or any(each.on == "gaze" for each in ability.triggers)):
            is_of_peace = status_of(ability) == "reminder" and not _OF_FIGHTING.search(ability.summary)
            yield from [] if is_of_peace else [holding.name]
        elif (ability.toggle and not _is_toggled(creature, holding)) or any(map(_is_never_chosen, ability.grants)):
            yield holding.name


def _is_ignored(fight: Fight, creature: Creature, ability: Ability) -> bool:
    """Of what its sheet names, and no record lets it choose."""
    if ability.kind == "spell":
        is_recorded = any(each.counter and each.name == ability.name for each in creature.sheet.holdings)
        return not (is_recorded or is_used(fight, spell_named(ability.name)))
    return ability.status == "reminder" and _bears_on_a_fight(creature.profile, ability)


def ignored_by(fight: Fight, creature: Creature) -> list[str]:
    if creature.profile.on_paper:
        return ["every action, since its attacks are on paper: it only takes blows"]
    named = [each.name for each in abilities_of(creature.profile, creature.gear) if _is_ignored(fight, creature, each)]
    recorded = {each.item for each in creature.sheet.holdings if each.ability.use}
    items = [
        item.name
        for item in creature.gear
        if item.name.startswith(_CONSUMABLES) and item.name not in recorded and not is_item_used(fight, creature, item)
    ]
    return list(dict.fromkeys((*named, *_passed_over(fight, creature), *items)))


def ignored(fight: Fight) -> dict[str, list[str]]:
    """Those added together are listed once."""
    named = {each.profile.name if each.group else each.name: each for each in fight.creatures.values() if not each.dead}
    return {name: found for name, creature in named.items() if (found := ignored_by(fight, creature))}
