"""The state as scripts and the API read it."""

from typing import Any

from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, SAVES
from roundkeeper.systems.pathfinder.rules.actions import actions_left
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.blanks import SHOWN, known_ac, marks_in
from roundkeeper.systems.pathfinder.stats.burden import speed
from roundkeeper.systems.pathfinder.stats.defenses import (
    DENIED,
    TOUCH,
    armor_class,
    maneuver_bonus,
    maneuver_defense,
    saving_bonus,
)
from roundkeeper.systems.pathfinder.stats.sheet import Sheet


def rounds_left(fight: Fight, effect: Effect) -> int | None:
    """Counting the round that is under way."""
    if effect.ends is None:
        return None
    return effect.ends[0] - fight.clock + (fight.running and effect.ends[1:] > fight.now[1:])


def shown_effects(creature: Creature) -> list[Effect]:
    return [effect for effect in creature.effects if effect.kind not in ("cowed", "inured", "unready")]


def _numbers(sheet: Sheet, *, for_people: bool = False) -> dict[str, Any]:
    def value(total: Total | None) -> int | str | None:
        return None if total is None else SHOWN if for_people and marks_in(total) else total.value

    return {
        "max_hp": sheet.max_hp.value,
        "conditions": list(sheet.conditions),
        "ac": {
            "normal": value(known_ac(sheet.profile, armor_class(sheet)) if for_people else armor_class(sheet)),
            "touch": value(armor_class(sheet, TOUCH)),
            "flat_footed": value(armor_class(sheet, DENIED)),
        },
        "saves": {save: value(saving_bonus(sheet, save)) for save in SAVES},
        "cmb": value(maneuver_bonus(sheet)),
        "cmd": value(maneuver_defense(sheet)),
        "abilities": {ability: sheet.score(ability) for ability in ABILITIES},
        "speed": value(speed(sheet)),
        "blanks": list(sheet.profile.blanks),
    }


def shown_view(fight: Fight, creature: Creature) -> dict[str, Any]:
    """For people. Where a script reads the figure that would be assumed, they see a blank."""
    sheet = creature.sheet
    blanked = sheet.remember("shown", lambda: _numbers(sheet, for_people=True)) if creature.profile.blanks else {}
    return creature_view(fight, creature) | blanked


def creature_view(fight: Fight, creature: Creature) -> dict[str, Any]:
    sheet = creature.sheet
    numbers = sheet.remember("view", lambda: _numbers(sheet))
    return {
        "name": creature.name,
        "side": creature.side,
        "hp": creature.hp,
        "temp_hp": creature.temp_hp,
        "nonlethal": creature.nonlethal,
        **numbers,
        # Other creatures share the sheet's own lists and tables.
        "conditions": numbers["conditions"].copy(),
        "ac": numbers["ac"].copy(),
        "saves": numbers["saves"].copy(),
        "abilities": numbers["abilities"].copy(),
        "blanks": numbers["blanks"].copy(),
        "at": list(creature.at) if creature.at else None,
        "height": creature.height,
        "initiative": int(creature.initiative[0]) if creature.initiative else None,
        "effects": [{"name": effect.name, "rounds": rounds_left(fight, effect)} for effect in shown_effects(creature)],
        "actions": actions_left(fight, creature) if fight.turn == creature.id else [],
        "holding": sheet.remember("holding", lambda: [item.name for item in sheet.gear if item.hands]).copy(),
        "hidden": creature.hidden,
    }


def view(fight: Fight) -> dict[str, Any]:
    return {
        "round": fight.round,
        "turn": fight.turn or None,
        "order": [creature.id for creature in fight.order if creature.initiative],
        "creatures": {who: creature_view(fight, creature) for who, creature in fight.creatures.items()},
    }


def view_of_changes(before: Fight, after: Fight) -> list[dict[str, Any]]:
    changed = (each for who, each in after.creatures.items() if who == after.turn or each != before.creatures.get(who))
    return [creature_view(after, each) for each in changed]
