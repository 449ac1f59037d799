"""The check of a combat maneuver, and the results that attacks can bring about too. (Core, Combat: Combat Maneuvers)"""

from collections.abc import Callable

from roundkeeper.engine.audience import EVERYBODY
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import Phrase, phrase
from roundkeeper.engine.table import Rolled
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.geometry import Box, Square, away_from
from roundkeeper.systems.pathfinder.rules.actions import provoke
from roundkeeper.systems.pathfinder.rules.asking import filled
from roundkeeper.systems.pathfinder.rules.attack.circumstances import circumstances
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN, Style
from roundkeeper.systems.pathfinder.rules.attack.to_hit import betray_intent, engage, gets_through
from roundkeeper.systems.pathfinder.rules.effects.barring import is_barred
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map, part_holds, put
from roundkeeper.systems.pathfinder.rules.effects.rolls import Check, d20, meets, use_up
from roundkeeper.systems.pathfinder.rules.effects.vitals import lift
from roundkeeper.systems.pathfinder.rules.moments import Collided, Pushed, announce
from roundkeeper.systems.pathfinder.rules.mounted import knock_down
from roundkeeper.systems.pathfinder.rules.outcomes.crossing import pass_through_walls
from roundkeeper.systems.pathfinder.rules.space.paths import Stride, Walker
from roundkeeper.systems.pathfinder.rules.space.space import box_of, feet_between
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import Checked
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.defenses import maneuver_bonus, maneuver_defense
from roundkeeper.systems.pathfinder.stats.stacking import NO_TAGS, Bonus, Tags
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

_BODY = Weapon(name="maneuver")
_IN_A_HOLD = {"escaping": "tries to escape from", "maintaining": "tries to keep hold of"}
_SIZE_LIMITED = ("trip", "bull rush", "overrun")


def obstacle_to(actor: Creature, target: Creature, maneuver: str) -> str:
    """Why this maneuver cannot affect this target, if it cannot."""
    if actor.profile.cmb is None or (actor.has("incorporeal") and maneuver in ("trip", "grapple")):
        return f"{actor.name} cannot {maneuver} anybody."
    if target.profile.cmd is None or target.has(f"immune:{maneuver}") or (maneuver == "trip" and target.height):
        return f"No {maneuver} can affect {target.name}."
    if maneuver in _SIZE_LIMITED and target.sheet.size > actor.sheet.size + 1:
        return f"{target.name} is more than one size larger than {actor.name}, so no {maneuver} can affect it."
    return ""


def odds_of(
    fight: Fight,
    actor: Creature,
    target: Creature,
    maneuver: str,
    style: Style,
    extra: tuple[Bonus, ...] = (),
    tags: Tags = NO_TAGS,
) -> tuple[Total, Total]:
    """The bonus on the check and the CMD that it must meet."""
    around = circumstances(fight, actor, target, _BODY, style)
    tags |= {f"maneuver:{maneuver}"}
    situation = [*around.attack, Bonus("stunned target", 4 if target.has("stunned") else 0)]
    if "escaping" in tags:
        situation = [Bonus("the GM's ruling", style.bonus)]
    bonus = maneuver_bonus(actor.sheet, tags | around.attack_tags, (*situation, *extra))
    needed = maneuver_defense(target.sheet, (tags | around.defense_tags) - {"touch"})
    if bonus is None or needed is None:
        raise Refused(obstacle_to(actor, target, maneuver), "combat maneuvers")
    return bonus, needed.plus("extra legs", _extra_legs(target)) if maneuver == "overrun" else needed


def _extra_legs(target: Creature) -> int:
    """Legs count against an overrun as against a trip, though blocks print only the latter."""
    profile = target.profile
    notes = profile.cmd_situational
    if profile.type == "humanoid" or profile.cmd is None or any("overrun" in note.when for note in notes):
        return 0
    against_trip = max((note.value for note in notes if note.value and "trip" in note.when), default=profile.cmd)
    trained = target.sheet.as_printed.bonuses("cmd", tags=frozenset({"maneuver:trip"}))
    return max(0, against_trip - profile.cmd - sum(bonus.value for bonus in trained if bonus.when))


def maneuver_check(
    table: Table,
    actor: Creature,
    target: Creature,
    maneuver: str,
    style: Style = PLAIN,
    extra: tuple[Bonus, ...] = (),
    tags: Tags = NO_TAGS,
) -> Check:
    """Against a helpless target it succeeds as if the die showed 20."""
    if tags.isdisjoint(_IN_A_HOLD) and is_barred(table, actor, target):
        return Check(False, 0, 0)
    bonus, needed = odds_of(table.state, actor, target, maneuver, style, extra, tags)
    needed = filled(table, target, needed)
    veil = circumstances(table.state, actor, target, _BODY, style).concealment
    doing = next((words for tag, words in _IN_A_HOLD.items() if tag in tags), f"tries to {maneuver}")
    if target.has("helpless"):
        rolled = Rolled(Total.flat("a helpless target, as a 20", 20) + filled(table, actor, bonus), 20)
    else:
        rolled = d20(table, actor, phrase("{} check against {}", maneuver, target), bonus, style.total)
    use_up(table, target, needed)
    success = meets(rolled, needed.value)
    verdict = "a success" if success else "a failure"
    told = Phrase("{}", (doing,))
    table.emit(
        Checked(actor.id, doing, rolled.total, rolled.natural, target.id, "", "CMD", needed, verdict, maneuver, told)
    )
    margin = rolled.value - needed.value
    if success and tags.isdisjoint(_IN_A_HOLD) and not gets_through(table, actor, target, veil, True):
        success, margin = False, -1
    lift(table, target, target.effects_of("feinted", actor.id))
    engage(table, actor, target)
    betray_intent(table, actor, target)
    return Check(success, rolled.value, max(margin, 0) if success else min(margin, -1))


def allies_of(fight: Fight, actor: Creature) -> list[Creature]:
    return [each for each in fight.order if not each.opposes(actor) and each is not actor]


def topple(table: Table, actor: Creature, target: Creature, maneuver: str) -> None:
    """With the Greater feat, the fall provokes."""
    was_standing = not target.has("prone")
    knock_down(table, target)
    if was_standing and actor.has(f"fall-provokes:{maneuver}"):
        provoke(table, target, "is knocked down")


def shove(
    table: Table,
    actor: Creature,
    target: Creature,
    feet: int,
    *,
    pull: bool = False,
    before_each: Callable[[], bool] | None = None,
    push_on: Callable[[Creature, int], int] | None = None,
    at_wall: Callable[[], object] | None = None,
) -> int:
    """Move a creature straight back, or closer, until something is in the way. Return the feet that it went.

    `push_on` gets a creature in the way and the number already pushed, and says how far that one gives.
    `at_wall` is called if a wall has cut the push short.
    """
    fight = table.state
    verb = "pulled" if pull else "pushed back"
    here, there = box_of(fight, actor), box_of(fight, target)
    if not (here and there):
        table.say("{} is {} {} feet.", target, verb, feet, heard=EVERYBODY)
        if before_each:
            before_each()
        return feet
    dx, dy = away_from(here, there)
    direction: Square = (-dx, -dy) if pull else (dx, dy)
    started = {target.id: 0}  # how far the push had gone when each creature joined it
    squares = gone = 0
    while (farther := _feet_along(fight, direction, squares + 1)) <= feet:
        pushed = [fight.creatures[who] for who in started]
        strides = [_give_way(fight, each, direction) for each in pushed]
        in_the_way = [
            other for stride in strides for other in stride.through if other.id not in started and not other.mount
        ]
        if any(stride.obstacle for stride in strides):
            break
        if in_the_way:
            gives = push_on(in_the_way[0], len(pushed)) if push_on else 0
            feet = min(feet, gone + gives)
            started[in_the_way[0].id] = gone
            continue
        if before_each and not before_each():
            break
        was_afoot = not target.has("prone")
        for each, stride in zip(pushed, strides, strict=True):
            came_from = on_map(fight, each)
            put(table, each, stride.box)
            pass_through_walls(table, each, came_from, stride.box)
            announce(table, Pushed(each, came_from))
        squares, gone = squares + 1, farther
        if was_afoot and target.has("prone"):  # as in a pit
            break
    if not gone:
        table.say("{} is not moved.", target, heard=EVERYBODY)
    for who, start in started.items():
        if gone > start:
            table.say("{} is {} {} feet.", fight.creatures[who], verb, gone - start, heard=EVERYBODY)
            part_holds(table, fight.creatures[who])
    if at_wall and farther <= feet and _give_way(fight, target, direction).obstacle:
        at_wall()
    if target.height and gone + 5 <= feet and _give_way(fight, target, direction).obstacle:
        announce(table, Collided(target))
    return gone


def _feet_along(fight: Fight, direction: Square, squares: int) -> int:
    return feet_between(fight, Box(0, 0), Box(direction[0] * squares, direction[1] * squares))


def _give_way(fight: Fight, creature: Creature, direction: Square) -> Stride:
    body = fight.creatures[creature.mount] if creature.mount else creature
    walker = Walker(fight, body, on_map(fight, body))
    return walker.stride(walker.start, walker.start.box.shifted(direction))
