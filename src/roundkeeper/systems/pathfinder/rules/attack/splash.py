"""Splash weapons and nets. (Core, Combat: Throw Splash Weapon; Equipment: Net)"""

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.geometry import Box, away_from
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.rules.actions import acting, forbid, provoke
from roundkeeper.systems.pathfinder.rules.attack.circumstances import range_penalty
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map
from roundkeeper.systems.pathfinder.rules.effects.rolls import d20, judge, meets
from roundkeeper.systems.pathfinder.rules.effects.targeting import natures
from roundkeeper.systems.pathfinder.rules.effects.vitals import inflict, lift_on
from roundkeeper.systems.pathfinder.rules.gear.wielding import change_item, choose_weapon, expend, wield
from roundkeeper.systems.pathfinder.rules.harm.damage import hurt
from roundkeeper.systems.pathfinder.rules.moments import occur
from roundkeeper.systems.pathfinder.rules.outcomes.steps import suffer
from roundkeeper.systems.pathfinder.rules.slots import At, AttackName, One
from roundkeeper.systems.pathfinder.rules.space.areas import caught_in, surrounding
from roundkeeper.systems.pathfinder.rules.space.space import box_of, feet_between
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.state.hearing import if_done_by_party
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, attack_bonus

_CLOCKWISE = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
NET_ESCAPE_DC = 20
command = Commands("Attacking")


def is_harmed_by(weapon: Weapon, creature: Creature) -> bool:
    """Holy water burns only the undead and evil outsiders."""
    return "holy" not in weapon.words or "undead" in natures(creature) or {"outsider", "evil"} <= natures(creature)


def splash_over(table: Table, weapon: Weapon, area: Box, spared: Creature | None = None) -> None:
    for creature in caught_in(table.state, set(area.squares), 5):
        if creature is not spared and is_harmed_by(weapon, creature):
            hurt(table, creature, Total.flat(f"splash of {weapon.name}", 1), weapon.words)


def _burst_of(weapon: Weapon) -> int:
    return weapon.facts.burst if weapon.facts else 0


def land_at(table: Table, thrower: Creature, weapon: Weapon, square: Box) -> None:
    """A thunderstone hits all within its burst, and a flask splashes the squares around."""
    if not (feet := _burst_of(weapon)):
        splash_over(table, weapon, Box(square.x - 1, square.y - 1, 3))
        return
    for creature in caught_in(table.state, {*square.squares, *surrounding(table.state, square, feet)}, feet):
        occur(table, "hit", thrower, creature, weapon.tags, weapon)


def scatter(table: Table, thrower: Creature, weapon: Weapon, aim: Box | None) -> None:
    """A 1 on the d8 falls short; the other faces go on clockwise. It strays one square an increment."""
    here = box_of(table.state, thrower)
    face = table.roll(thrower, phrase("where the {} strays", weapon.name), "1d8")
    if not (here and aim):
        table.remind(
            "It strays ({} on the d8; 1 is short, then clockwise) and {} there.",
            face.total,
            "bursts" if _burst_of(weapon) else "splashes 1 damage around",
            topic="splash weapon",
        )
        return
    dx, dy = _CLOCKWISE[(_CLOCKWISE.index(away_from(aim, here)) + face.value - 1) % 8]
    squares = max(1, -(-feet_between(table.state, here, aim) // weapon.increment))
    x, y = aim.x + dx * squares, aim.y + dy * squares
    table.say(
        "It strays ({} on the d8) and bursts at {},{}.",
        face.total,
        x,
        y,
        topic="splash weapon",
        heard=if_done_by_party(thrower),
    )
    land_at(table, thrower, weapon, Box(x, y))


def after_throw(table: Table, thrower: Creature, target: Creature, weapon: Weapon, landed: bool) -> None:
    here, there = box_of(table.state, thrower), box_of(table.state, target)
    aim = None
    if here and there:
        aim = Box(*min(there.squares, key=lambda square: here.gaps(Box(*square))))
    if not landed:
        scatter(table, thrower, weapon, aim)
        return
    if _burst_of(weapon):
        if aim:
            land_at(table, thrower, weapon, aim)
        else:
            occur(table, "hit", thrower, target, weapon.tags, weapon)
            table.remind(
                "It also reaches those within {} feet of {}.", _burst_of(weapon), target, topic="splash weapon"
            )
        return
    if weapon.has("clinging") and not target.dead:
        burning = Step(each_turn=(Step(on="always", damage="1d6", kind=("fire",)),), lasts="1 round")
        suffer(table, Cause(name="on fire", source=thrower.id, kind="hazard", dc=15), (burning,), target)
    if aim:
        splash_over(table, weapon, Box(aim.x - 1, aim.y - 1, 3), target)
    else:
        table.remind("Those within 5 feet of {} take 1 splash damage.", target, topic="splash weapon")


def ensnare(table: Table, thrower: Creature, target: Creature) -> None:
    cause = Cause(name="net", source=thrower.id, kind="net", dc=NET_ESCAPE_DC)
    inflict(table, target, "entangled", name="net", kind="net", source=thrower.id, cause=cause)


def _stands_across(table: Table, creature: Creature, corner: Box) -> bool:
    box = box_of(table.state, creature)
    return box is not None and not creature.dead and set(corner.squares) <= set(box.squares)


@command("<actor> throw <weapon> at <corner>")
def throw_at_corner(table: Table, actor: One, weapon: AttackName, corner: At) -> None:
    """Throw a splash weapon at a grid corner, which has AC 5. All four squares around it are splashed."""
    flask = choose_weapon(table.state, actor, None, weapon)
    if not (flask.has("splash") or _burst_of(flask)):
        raise Refused(f"{flask.name} is no splash weapon.", "splash weapon")
    with acting(table, actor, "standard"):
        area = Box(corner[0] - 1, corner[1] - 1, 2)
        feet = feet_between(table.state, on_map(table.state, actor), area)
        if feet > 5 * flask.increment:
            table.breach(f"That is {feet} feet away, and {flask.name} carries {5 * flask.increment} at most.", "range")
        if any(_stands_across(table, each, area) for each in table.state.creatures.values()):
            table.breach("A creature stands across that corner. Attack the creature instead.", "splash weapon")
        forbid(table, actor, "no-attacks", "attack")
        wield(table, actor, flask)
        if provoke(table, actor, f"throws {flask.name}"):
            bonus = attack_bonus(actor.sheet, flask, extra=(range_penalty(actor, flask, feet),))
            rolled = d20(table, actor, phrase("throw at a corner"), bonus)
            lift_on(table, actor, "attacking")
            expend(table, actor, flask, corner)
            what = phrase("to throw {}", flask.name)
            if not judge(table, actor, what, rolled, 5, meets(rolled, 5), "splash weapon").success:
                scatter(table, actor, flask, Box(*corner))
                return
            table.show("It bursts where {} aimed it.", actor)
            if _burst_of(flask):
                land_at(table, actor, flask, Box(*corner))
            else:
                splash_over(table, flask, area)


@command("<actor> fold-net")
def fold_net(table: Table, actor: One) -> None:
    """Spend a full round folding a thrown net. After two, it is thrown without a penalty again."""
    index = next(
        (at for at, item in enumerate(actor.gear) if item.base == "net" and item.spent and not item.lost), None
    )
    if index is None:
        raise Refused(f"{actor.name} has no unfolded net.", "net")
    with acting(table, actor, "full-round", divisible=True):
        left = actor.gear[index].spent - 1
        change_item(table, actor, index, spent=left)
        table.say("{} {} its net.", actor, "starts to fold" if left else "has folded", topic="net")
