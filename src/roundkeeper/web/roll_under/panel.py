"""What a creature can do now, with each chance and each obstacle."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from typing import Any

from roundkeeper.engine.language import quoted
from roundkeeper.engine.totals import Total
from roundkeeper.engine.wording import word_part
from roundkeeper.systems.roll_under import aiming, obstacles, triggers
from roundkeeper.systems.roll_under.checks import DIFFICULTIES, Difficulty, percent, stat_for
from roundkeeper.systems.roll_under.creature import Creature
from roundkeeper.systems.roll_under.encounter import Encounter
from roundkeeper.systems.roll_under.obstacles import Obstacle
from roundkeeper.systems.roll_under.play import to_ordinary_spell
from roundkeeper.systems.roll_under.sheet import sheet_of, skill_line
from roundkeeper.systems.roll_under.skills import COSTS, Skill

_SETTINGS: tuple[Difficulty | None, ...] = (None, *DIFFICULTIES)
_NEEDS = {None: "target", "ally": "target", "enemy": "target", "area": "targets"}


def _number(total: Total) -> dict[str, Any]:
    return {"text": str(total.value), "parts": list(map(word_part, total.parts))}


def panel(state: Encounter, actor: Creature) -> dict[str, Any]:
    return {
        "id": actor.id,
        "word": quoted(actor.id),
        "side": actor.side,
        "role": actor.class_,
        "actions": {cost.title(): cost not in actor.spent for cost in COSTS},
        "uses": actor.uses,
        "usesLeft": actor.uses_left,
        "core": actor.core.parts[0].label,
        "stat": {each or "": _number(stat_for(actor, each)) for each in _SETTINGS},
        "armor": _number(actor.armor),
        "damageBonus": _number(actor.damage_bonus),
        "difficulties": DIFFICULTIES,
        "ordinary": _ordinary(state, actor),
        "sustained": [_sustained(state, actor, each.name, each.paid) for each in actor.sustaining],
        "skills": [_skill(state, actor, skill) for skill in state.learned(actor)],
        "sheet": sheet_of(state, actor),
    }


def _chances(targets: Iterable[Creature], chance: Callable[[Creature, Difficulty | None], Fraction]) -> dict[str, Any]:
    """For each difficulty: the chance against each target, and their range."""
    targets = list(targets)
    chances: dict[str, Any] = {}
    for difficulty in _SETTINGS:
        each = {target.id: chance(target, difficulty) for target in targets}
        ends = sorted({min(each.values()), max(each.values())}) if each else []
        chances[difficulty or ""] = {
            "range": "–".join(map(percent, ends)),
            "against": {who: percent(value) for who, value in each.items()},
        }
    return chances


def _first(found: Iterable[Obstacle]) -> str:
    return next((obstacle.message for obstacle in found), "")


def _ordinary(state: Encounter, actor: Creature) -> list[dict[str, Any]]:
    others = [each for each in state.order if each is not actor and not each.out]
    enemies = [each for each in others if each.side != actor.side] or others

    def offer(label: str, words: str, obstacle: str, *, spell: bool = False, opposed: bool = False) -> dict[str, Any]:
        def chance(target: Creature, difficulty: Difficulty | None) -> Fraction:
            return aiming.chance_of_roll(actor, difficulty, spell=spell, opposed_by=target if opposed else None)

        command = f"{quoted(actor.id)} {words}"
        chances = _chances(enemies, chance)
        return {"label": label, "command": command, "needs": "target", "obstacle": obstacle, "chances": chances}

    unpaid = _first(obstacles.to_paying(state, actor, "action"))
    offers = [offer("Attack", "attack {}", unpaid), offer("Shoot", "attack {} ranged", unpaid)]
    if actor.class_ != "fighter":
        offers.append(offer("Spell", "cast {}", _first(to_ordinary_spell(state, actor)), spell=True))
    return [*offers, offer("Oppose", "oppose {}", _first(obstacles.if_out(actor)), opposed=True)]


def _sustained(state: Encounter, actor: Creature, name: str, paid: bool) -> dict[str, Any]:
    return {
        "name": name,
        "due": not paid,
        "obstacle": _first(obstacles.to_sustaining(state, actor, name)),
        "sustain": f"{quoted(actor.id)} sustain {quoted(name)}",
        "release": f"{quoted(actor.id)} release {quoted(name)}",
    }


def needs_of(skill: Skill) -> str:
    """Whom its button asks for."""
    return _NEEDS.get(skill.target, "")


def _skill(state: Encounter, actor: Creature, skill: Skill) -> dict[str, Any]:
    needs = needs_of(skill)
    obstacle = aiming.first_obstacle(state, actor, skill) or next(triggers.to_reacting(state, actor, skill), None)
    targets = aiming.natural_targets(state, actor, skill)
    return {
        "label": skill.name,
        "line": skill_line(skill),
        "command": f"{quoted(actor.id)} use {quoted(skill.name)}" + (" on {}" if needs else ""),
        "needs": needs,
        "obstacle": obstacle.message if obstacle else "",
        "chances": _chances(targets, partial(aiming.chance_of_skill, actor, skill)),
    }
