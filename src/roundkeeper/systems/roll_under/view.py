"""The encounter as scripts read it, and as the terminal lists it."""

from typing import Any

from roundkeeper.engine.clock import word_span
from roundkeeper.engine.listing import Listing
from roundkeeper.systems.roll_under.checks import stat_for
from roundkeeper.systems.roll_under.creature import Creature
from roundkeeper.systems.roll_under.encounter import Encounter
from roundkeeper.systems.roll_under.skills import COSTS

_HEADINGS = ("", "Init", "Id", "Name", "HP", "Stat", "Uses", "Engaged", "Effects")


def view(state: Encounter) -> dict[str, Any]:
    return {
        "round": state.round,
        "turn": state.turn or None,
        "clock": state.clock,
        "order": [creature.id for creature in state.order if creature.initiative is not None],
        "creatures": {who: creature_view(state, creature) for who, creature in state.creatures.items()},
        "away": away_rows(state),
    }


def away_rows(state: Encounter) -> list[dict[str, Any]]:
    def summary(left: Creature) -> str:
        return f"level {left.scores.level} {left.class_}, {left.hp} of {left.scores.hp} hp"

    return [{"id": key, "name": each.name, "summary": summary(each)} for key, each in state.absent.items()]


def creature_view(state: Encounter, creature: Creature) -> dict[str, Any]:
    skills = state.class_skills(creature)
    return {
        "name": creature.name,
        "class": creature.class_,
        "level": creature.scores.level,
        "side": creature.side,
        "hidden": creature.hidden,
        "initiative": creature.initiative,
        "hp": creature.hp,
        "max_hp": creature.scores.hp,
        "armor": creature.armor.value,
        "stat": stat_for(creature).value,
        "uses": creature.uses,
        "uses_left": creature.uses_left,
        "actions": {cost: cost not in creature.spent for cost in COSTS},
        "skills": [skill.name for skill in state.learned(creature)],
        "cooldowns": {skill.name: creature.cooldowns[skill.key] for skill in skills if skill.key in creature.cooldowns},
        "sustaining": [each.name for each in creature.sustaining],
        "effects": list(dict.fromkeys(effect.name for effect in creature.effects)),
        "conditions": creature.conditions + ["out"] * creature.out,
        "engaged": [other.id for other in state.engaged_with(creature)],
    }


def listing(state: Encounter) -> Listing:
    rows = [_row(state, creature) for creature in state.order]
    if not state.running:
        return Listing(
            f"No encounter; {word_span(state.clock, 2)} on the clock" if state.clock else "No encounter",
            _HEADINGS,
            rows,
        )
    acting = state.creatures[state.turn]
    actions = ", ".join(cost for cost in COSTS if cost not in acting.spent) or "no actions"
    return Listing(f"Round {state.round}", _HEADINGS, rows, state.turn, f"{acting.name}, {acting.hp} hp | {actions}")


def _row(state: Encounter, creature: Creature) -> list[object]:
    seen = creature_view(state, creature)
    notes = ["hidden"] * creature.hidden
    notes += [*seen["conditions"], *seen["effects"], *(f"sustains {name}" for name in seen["sustaining"])]
    return [
        ">" if creature.id == state.turn else "",
        "" if creature.initiative is None else creature.initiative,
        creature.id,
        creature.name,
        f"{creature.hp}/{creature.scores.hp}",
        seen["stat"],
        "" if creature.class_ == "foe" else f"{creature.uses_left}/{creature.uses}",
        ", ".join(seen["engaged"]),
        ", ".join(dict.fromkeys(notes)),
    ]
