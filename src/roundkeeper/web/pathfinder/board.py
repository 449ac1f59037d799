"""The map: what lies on it, and previews of a path or an area."""

import re
from typing import Any, cast

from roundkeeper.engine.language import quoted, split
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.pathfinder.abilities.using import usable_at
from roundkeeper.systems.pathfinder.content.terrains import terrains
from roundkeeper.systems.pathfinder.model.abilities import CHOICE
from roundkeeper.systems.pathfinder.model.effects import Aim, Cause
from roundkeeper.systems.pathfinder.model.geometry import Box, around
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map
from roundkeeper.systems.pathfinder.rules.magic.aiming import squares_of
from roundkeeper.systems.pathfinder.rules.magic.effects import area_of
from roundkeeper.systems.pathfinder.rules.magic.repertoire import repertoire
from roundkeeper.systems.pathfinder.rules.movement.travel import Gait, body_of, plan, speed_of, walker_for
from roundkeeper.systems.pathfinder.rules.opportunity import opportunists
from roundkeeper.systems.pathfinder.rules.outcomes.deeds import worked_out
from roundkeeper.systems.pathfinder.rules.slots import MAP_EDGE
from roundkeeper.systems.pathfinder.rules.space.paths import Stride
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.rules.space.space import (
    box_of,
    flanks,
    reaches_from,
    threatening_weapons,
    threatens_with,
)
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.fight import WALL, Fight
from roundkeeper.systems.pathfinder.stats.holdings import Figures
from roundkeeper.systems.pathfinder.stats.weapons import reach_of


def _initials(creature: Creature) -> str:
    words = re.findall(r"[^\W\d]+", creature.name.partition("(")[0])
    number = re.search(r"\d+$", creature.id)
    letters = "".join(word[0] for word in words[:2]) if len(words) > 1 else creature.name[:2]
    return letters[0] + number[0] if number else letters


def _threatened(fight: Fight, creature: Creature | None) -> list[Square]:
    if creature is None or (box := box_of(fight, creature)) is None:
        return []
    weapons = threatening_weapons(fight, creature)
    farthest = max((reach_of(creature.sheet, weapon)[1] for weapon in weapons), default=0)
    near = set(around(box, 1, min(farthest, 100) // 5)) - set(box.squares) - fight.squares_of(WALL)
    return [
        square
        for square in sorted(near)
        if any(reaches_from(fight, creature, weapon, box, Box(*square)) for weapon in weapons)
    ]


def board(fight: Fight, actor: Creature | None, shown: Creature | None) -> dict[str, Any]:
    def token(creature: Creature, box: Box) -> dict[str, Any]:
        open_to = (
            actor is not None
            and actor.opposes(creature)
            and not creature.is_down
            and bool(threatens_with(fight, actor, creature))
        )
        return {
            "id": creature.id,
            "word": quoted(creature.id),
            "name": creature.name,
            "label": _initials(creature),
            "side": creature.side,
            "x": box.x,
            "y": box.y,
            "size": 1 if creature.mount else box.side,
            "height": creature.height,
            "health": max(0, creature.hp) / max(1, creature.sheet.max_hp.value),
            "down": creature.is_down,
            "prone": creature.has("prone"),
            "faint": creature.hidden or creature.has("invisible"),
            "flanked": open_to and actor is not None and flanks(fight, actor, creature),
        }

    placed = [(creature, box) for creature in fight.order if (box := box_of(fight, creature))]
    placed.sort(key=lambda each: (not each[0].is_down, bool(each[0].mount), -each[1].side))
    return {
        "tokens": [token(*each) for each in placed],
        "unplaced": [{"word": quoted(each.id), "name": each.name} for each in fight.order if each.at is None],
        "terrain": {kind: sorted(squares) for kind, squares in fight.terrain.items()},
        "kinds": list(terrains()),
        "zones": [{"name": zone.cause.name, "squares": zone.squares} for zone in fight.zones if zone.squares],
        "reach": _threatened(fight, shown),
        "backdrop": fight.backdrop,
        "light": fight.light,
    }


def _turning_points(start: Square, squares: list[Square]) -> list[Square]:
    points = [start, *squares]
    steps = [(there[0] - here[0], there[1] - here[1]) for here, there in zip(points, squares, strict=False)]
    return [
        square for square, step, following in zip(squares, steps, [*steps[1:], None], strict=True) if step != following
    ]


def _route(fight: Fight, mover: Creature, goals: list[Square], straight: bool) -> tuple[Square, ...]:
    """Round walls and foes to each goal in turn; straight, where there is no way round."""
    walker = walker_for(fight, mover)
    waypoints: list[Square] = []
    for goal in goals:
        found = None if straight else walker.route_to(goal, min(2 * speed_of(fight, mover) + 20, 140))
        leg = _turning_points(walker.start.box[:2], found) if found and len(found) > 1 else [goal]
        waypoints += leg
        walker.start = Stride(walker.start.box.moved_to(goal), 0, 0)
    return tuple(waypoints)


def _provocations(fight: Fight, mover: Creature, strides: list[Stride], withdrawing: bool) -> list[dict[str, Any]]:
    """Each square whose leaving would draw an attack, found by walking a copy of the mover along."""
    trial = fight.fork()
    walker = trial.creatures[mover.id]
    found, seen = [], set[str]()
    for number, box in enumerate([on_map(fight, mover), *(stride.box for stride in strides[:-1])]):
        walker.at = (box.x, box.y)
        foes = [foe for foe in opportunists(trial, walker, True) if foe.id not in seen]
        if withdrawing and number == 0:
            foes = [foe for foe in foes if not sees(trial, walker, foe)]
        seen.update(foe.id for foe in foes)
        if foes:
            found.append({"square": walker.at, "by": [foe.name for foe in foes]})
    return found


def preview_path(campaign: Campaign, who: str, squares: list[list[int]], verb: str) -> dict[str, Any] | None:
    """`verb` is a command with a blank for its squares; without one, a drag is a step if it can be, else a move."""
    fight = cast(Fight, campaign.state)
    goals = [(x, y) for x, y in squares if max(abs(x), abs(y)) <= MAP_EDGE]
    if who not in fight.creatures or not goals:
        return None
    mover = body_of(fight, fight.creatures[who])
    waypoints = _route(fight, mover, goals, straight=" run " in verb)
    strides = plan(fight, mover, waypoints, Gait(tumble=verb.endswith(" tumble")))
    if not strides:
        return None
    spelled = " ".join(f"{x},{y}" for x, y in waypoints)
    usual = ("crawl",) if mover.has("prone") else ("step", "move") if len(strides) == 1 else ("move",)
    commands = [verb.replace("{}", spelled)] if verb else [f"{quoted(who)} {each} {spelled}" for each in usual]
    tried = [(command, campaign.obstacle(command)) for command in commands]
    command, obstacle = next((each for each in tried if each[1] is None), tried[-1])
    action = split(command)[1]
    feet = strides[-1].feet
    return {
        "command": command,
        "obstacle": obstacle,
        "squares": [stride.box[:2] for stride in strides],
        "label": "5-foot step"
        if action == "step"
        else f"{feet} ft" + (", both actions" if action == "move" and _is_past_its_speed(fight, mover, feet) else ""),
        "provokes": [] if action == "step" else _provocations(fight, mover, strides, action == "withdraw"),
    }


def preview_area(campaign: Campaign, line: str) -> list[Square]:
    """The squares that a `cast`, `use`, `read` or `activate` aimed at a square would cover."""
    fight = cast(Fight, campaign.state)
    _, given = campaign.language.parse(split(line), fight, campaign.shelf)
    actor = given["actor"]
    name = given.get("spell") or given.get("ability") or given.get("item", "").partition(" of ")[2]
    area = area_of(fight, name)
    level = next((means.caster_level for means in repertoire(actor) if means.spell == name), actor.profile.level)
    if "ability" in given and (holding := usable_at(fight, actor).get(name)) and (use := holding.ability.use):
        figures, spell = Figures(actor.sheet, holding), use.spell.replace(CHOICE, " ".join(given.get("choice", ())))
        area, level = area_of(fight, spell) if spell else worked_out(holding, use, figures).area, figures["cl"]
    if area is None:
        return [given["square"]]
    cause = Cause(name=name, caster_level=level, metamagic=given.get("metamagic", ()))
    return sorted(squares_of(fight, actor, area, cause, Aim(square=given["square"])))


def _is_past_its_speed(fight: Fight, mover: Creature, feet: int) -> bool:
    return "speed" not in mover.profile.blanks and feet > speed_of(fight, mover)
