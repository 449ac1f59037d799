"""The state as scripts and the API read it."""

from copy import copy
from typing import Any

from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.combat.actions import actions_left
from roundkeeper.systems.pathfinder.content.steps import ABILITIES, SAVES
from roundkeeper.systems.pathfinder.creatures.burden import speed
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.defenses import (
    DENIED,
    TOUCH,
    armor_class,
    maneuver_bonus,
    maneuver_defense,
    saving_bonus,
)
from roundkeeper.systems.pathfinder.creatures.effects import Effect
from roundkeeper.systems.pathfinder.creatures.sheet import Sheet
from roundkeeper.systems.pathfinder.fight import Fight


def rounds_left(fight: Fight, effect: Effect) -> int | None:
    """Counting the round that is under way."""
    if effect.ends is None:
        return None
    return effect.ends[0] - fight.clock + (fight.running and effect.ends[1:] > fight.now[1:])


def shown_effects(creature: Creature) -> list[Effect]:
    return [effect for effect in creature.effects if effect.kind not in ("cowed", "inured", "unready")]


def _value(total: Total | None) -> int | None:
    return total.value if total else None


def _numbers(sheet: Sheet) -> dict[str, Any]:
    return {
        "max_hp": sheet.max_hp.value,
        "conditions": list(sheet.conditions),
        "ac": {
            "normal": armor_class(sheet).value,
            "touch": armor_class(sheet, TOUCH).value,
            "flat_footed": armor_class(sheet, DENIED).value,
        },
        "saves": {save: saving_bonus(sheet, save).value for save in SAVES},
        "cmb": _value(maneuver_bonus(sheet)),
        "cmd": _value(maneuver_defense(sheet)),
        "abilities": {ability: sheet.score(ability) for ability in ABILITIES},
        "speed": speed(sheet).value,
    }


def creature_view(fight: Fight, creature: Creature) -> dict[str, Any]:
    sheet = creature.sheet
    numbers = sheet.remember("view", lambda: _numbers(sheet))
    return {
        "name": creature.name,
        "side": creature.side,
        "hp": creature.hp,
        "temp_hp": creature.temp_hp,
        "nonlethal": creature.nonlethal,
        **{name: copy(value) for name, value in numbers.items()},  # other creatures share the sheet's own
        "at": list(creature.at) if creature.at else None,
        "height": creature.height,
        "initiative": int(creature.initiative[0]) if creature.initiative else None,
        "effects": [{"name": effect.name, "rounds": rounds_left(fight, effect)} for effect in shown_effects(creature)],
        "actions": actions_left(fight, creature) if fight.turn == creature.id else [],
        "holding": [item.name for item in creature.gear if item.hands],
        "hidden": creature.hidden,
    }


def view(fight: Fight) -> dict[str, Any]:
    return {
        "round": fight.round,
        "turn": fight.turn or None,
        "order": [creature.id for creature in fight.order if creature.initiative],
        "creatures": {who: creature_view(fight, creature) for who, creature in fight.creatures.items()},
    }
