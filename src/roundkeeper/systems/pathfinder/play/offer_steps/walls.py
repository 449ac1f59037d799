"""Placing a spell's wall by its two ends, and aiming a spell at one."""

from msgspec import structs

from roundkeeper.engine.offers import Choice, Sketch, Walk, filled, labelled
from roundkeeper.systems.pathfinder.content.spells import Automation
from roundkeeper.systems.pathfinder.model.edges import ends_of, sides_of
from roundkeeper.systems.pathfinder.model.effects import Aim, Cause
from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.play.offer_steps.choosing import foes_first
from roundkeeper.systems.pathfinder.play.offer_steps.routes import spelled
from roundkeeper.systems.pathfinder.rules.magic.aiming import size_of
from roundkeeper.systems.pathfinder.rules.magic.breaching import gives_way_to, nearest_edge
from roundkeeper.systems.pathfinder.rules.magic.dispelling import dispels
from roundkeeper.systems.pathfinder.rules.magic.walls import (
    caged_by,
    cut_by,
    feet_to_corner,
    length_of,
    planned,
    wall_of,
)
from roundkeeper.systems.pathfinder.rules.outcomes.crossing import in_bands
from roundkeeper.systems.pathfinder.rules.space.screens import is_shown_to_players, is_the_partys, walls_on
from roundkeeper.systems.pathfinder.rules.space.space import box_of
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.fight import Fight

_HOT_SIDES = (Choice("far", "Away from the caster"), Choice("near", "Toward the caster"))


def _chosen(walk: Walk[Fight], automation: Automation, cause: Cause, is_on_map: bool) -> Cause:
    """An ability's own choice is settled by its button."""
    if walk.command.split()[1] == "use" or " choosing " in walk.command:
        return cause
    if automation.choices:
        choice = walk.one("Which kind?", labelled(automation.choices))
    elif automation.walls[0].beyond and is_on_map:
        choice = walk.one("Which side is hot?", _HOT_SIDES)
    else:
        return cause
    if choice != "far":
        walk.command = filled(walk.command, f"{{}} choosing {choice}")
    return structs.replace(cause, choice=choice.strip('"'))


def place_wall(
    walk: Walk[Fight], actor: Creature, automation: Automation, area: Area, cause: Cause, reach: int | None
) -> str:
    fight, here = walk.state, box_of(walk.state, actor)
    cause = _chosen(walk, automation, cause, here is not None)
    facts = wall_of(automation, cause.choice) or automation.walls[0]
    if here is None:
        caught = walk.several("Who stands where it rises?", foes_first(fight, actor), skip="Nobody")
        return filled(walk.command, " ".join(caught))

    def sketch(words: str, aim: Aim, size: str) -> Sketch:
        obstacle = walk.obstacle(filled(walk.command, words))
        wall = planned(fight, actor, facts, area, cause, aim, reach)
        warmed = [each for band in in_bands(fight, wall, fight.order) for each in band]
        caught = [*(caged_by(fight, wall) if facts.cage else cut_by(fight, wall)), *warmed]
        foes, friends = (", ".join(e.name for e in caught if e.opposes(actor) is side) for side in (True, False))
        return Sketch(
            label=", ".join(filter(None, (size, foes and f"catches {foes}"))),
            area=[] if obstacle else [square for band in (*wall.bands, wall.floor) for square in band],
            lines=[ends_of(edge) for edge in wall.edges],
            warning=friends and f"catches {friends}, of its own side",
            obstacle=obstacle,
        )

    def cage_at(square: Square) -> Sketch:
        return sketch(spelled([square]), Aim(square=square), f"{facts.cage} ft across")

    def first_end(corner: Square) -> Sketch:
        away = feet_to_corner(fight, here, corner)
        is_far = reach is not None and away > reach
        return Sketch(f"{away} ft away", lines=[(corner, corner)], obstacle=f"The range is {reach} feet." * is_far)

    squares, most = (reach or 0) // 5, size_of(area, cause)
    if facts.cage:
        square = walk.square("Where is its upper left square?", cage_at, squares)
        return filled(walk.command, spelled([square] if square else []))
    start = walk.corner(f"Pick the corner where it begins. It can be {most} feet long.", first_end, squares)

    def running_to(end: Square) -> str:
        return f"from {spelled([start])} to {spelled([end])}"

    def other_end(end: Square) -> Sketch:
        return sketch(running_to(end), Aim(square=start, far=end), f"{length_of(fight, (start, end))} of {most} ft")

    return filled(walk.command, running_to(walk.corner("Pick the corner where it ends.", other_end, squares, start)))


def at_a_wall(walk: Walk[Fight], actor: Creature, spell: str, automation: Automation) -> str:
    """The command, if the spell is aimed at a wall that it can undo."""
    fight, here = walk.state, box_of(walk.state, actor)
    choices = {}
    for zone, wall in walls_on(fight):
        is_undone = gives_way_to(wall, spell) or (dispels(automation) and wall.facts.dispellable)
        if here and wall.standing and is_undone and (walk.is_gm or is_shown_to_players(fight, zone)):
            side = min(sides_of(nearest_edge(wall, here)), key=lambda each: here.gaps(here.moved_to(each)))
            name = zone.cause.name if walk.is_gm or is_the_partys(fight, zone) else "wall"
            choices[spelled([side])] = Choice(spelled([side]), f"The {name}", f"at {spelled([side])}")
    picked = walk.one("Is it aimed at a wall?", choices.values(), walk.command, skip="No") if choices else ""
    return picked and filled(walk.command, picked)
