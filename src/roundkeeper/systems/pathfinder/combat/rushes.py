"""Maneuvers that move somebody: bull rush, overrun and trample. (Core, Combat: Bull Rush; Overrun)"""

from msgspec import structs

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.combat.actions import acting, actions_left, budget, mark, spend
from roundkeeper.systems.pathfinder.combat.attacks import check_attack_reach
from roundkeeper.systems.pathfinder.combat.maneuver_rolls import allies_of, shove, topple
from roundkeeper.systems.pathfinder.combat.maneuvers import MANEUVER, attempt, check_possible
from roundkeeper.systems.pathfinder.combat.moments import Provoking, announce
from roundkeeper.systems.pathfinder.combat.movement import check_distance
from roundkeeper.systems.pathfinder.combat.opportunity import why_no_opportunity
from roundkeeper.systems.pathfinder.combat.positions import on_map
from roundkeeper.systems.pathfinder.combat.powers import powers_for, unleash
from roundkeeper.systems.pathfinder.combat.strike import strike
from roundkeeper.systems.pathfinder.combat.style import Style, take_stances
from roundkeeper.systems.pathfinder.combat.to_hit import Blow
from roundkeeper.systems.pathfinder.combat.travel import Journey, body_of, check_way, plan, speed_of, travel
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.stacking import Bonus
from roundkeeper.systems.pathfinder.fight import Table
from roundkeeper.systems.pathfinder.grid.space import box_of, threatens_with
from roundkeeper.systems.pathfinder.slots import At, One

command = Commands("Maneuvers")


def rush(
    table: Table, actor: Creature, target: Creature, style: Style, *extra: Bonus, most: int = 1000, follow: bool = False
) -> None:
    fight = table.state
    outcome = attempt(table, actor, target, "bull rush", style, *extra)
    if not outcome.success:
        return

    def provokes() -> bool:
        announce(table, Provoking(target, "is driven back", allies_of(fight, actor), True))
        return not target.is_down

    before = box_of(fight, target)
    shove(
        table,
        actor,
        target,
        min(most, 5 + outcome.margin // 5 * 5),
        before_each=provokes if actor.has("greater bull rush") else None,
    )
    here, after = box_of(fight, actor), box_of(fight, target)
    if follow and here and before and after and before != after:
        strides = plan(fight, actor, ((here.x + after.x - before.x, here.y + after.y - before.y),))
        if "move" in actions_left(fight, actor) and not any(stride.obstacle for stride in strides):
            spend(table, actor, "move")
            travel(
                table,
                Journey(
                    mover=actor,
                    strides=[each for each in strides if each.feet <= speed_of(fight, actor)] or strides[:1],
                    verb="follows",
                ),
            )
        else:
            table.say("{} has no movement left to follow.", actor)


@command(f"<actor> bull-rush <target> [follow] [at-most <most>] {MANEUVER}")
def bull_rush(table: Table, actor: One, target: One, style: Style, follow: bool = False, most: int = 1000) -> None:
    """Push a foe back 5 feet, and 5 more for each 5 over its CMD. `follow` spends the move action going along."""
    check_possible(table, actor, target, "bull rush")
    with acting(table, actor, "standard"):
        take_stances(table, actor, style)
        if actor.sheet.reach or not actor.at:
            check_attack_reach(table, actor, target, style)
        rush(table, actor, target, style, most=most, follow=follow)


def _go_through(table: Table, journey: Journey, start: int) -> None:
    """Finish a journey from one of its strides on, with the cost so far taken off."""
    spent = journey.strides[start - 1].feet if start else 0
    rest = [stride._replace(feet=stride.feet - spent) for stride in journey.strides[start:]]
    travel(table, structs.replace(journey, strides=rest))


@command(f"<actor> overrun <target> [to <square>] {MANEUVER}")
def overrun(table: Table, actor: One, target: One, style: Style, square: At | None = None) -> None:
    """Move through a foe's space, knocking it prone by 5 or more over its CMD. This includes the move."""
    fight = table.state
    mover = body_of(fight, actor)
    check_possible(table, mover, target, "overrun")
    journey = Journey(mover=mover, strides=plan(fight, mover, (square,) if square else ()))
    there = box_of(fight, target)
    contact = next(
        (index for index, stride in enumerate(journey.strides) if there and stride.box.overlaps(there)), None
    )
    if contact is None and mover.at:
        raise Refused(
            f"Name a square beyond {target.name}, so that the path goes through it: overrun {target.id} to X,Y"
        )
    check_way(table, journey, target)
    check_distance(table, journey, speed_of(fight, mover), "overrun")
    spend(table, mover, "move")
    with acting(table, mover, "standard"):
        take_stances(table, actor, style)
        if contact and not travel(table, structs.replace(journey, strides=journey.strides[:contact])):
            return
        tramples = mover is not actor and actor.has("trample")
        may_dodge = target.can_act and not (tramples or mover.has("improved overrun"))
        if (
            may_dodge
            and table.ask(target, "step aside", f"Does {target.name} let {mover.name} pass?", ("no", "yes")) == "yes"
        ):
            table.say("{} lets {} pass.", target, mover, topic="overrun")
        else:
            outcome = attempt(table, mover, target, "overrun", style)
            if not outcome.success:
                return
            if outcome.margin >= 5:
                topple(table, mover, target, "greater overrun")
                for hoof in mover.arsenal.named("hoof")[:1] if tramples else ():
                    strike(table, mover, target, Blow(hoof))
        mark(table, mover, f"passed {target.id}")
        _go_through(table, journey, contact or 0)


@command("<actor> trample <squares>...", "<actor> trample <targets>...")
def trample(table: Table, actor: One, squares: tuple[At, ...] = (), targets: tuple[One, ...] = ()) -> None:
    """Move over smaller creatures, as the whole turn. Each may attack at -4, or else save for half."""
    fight = table.state
    powers = powers_for(actor, "trample")
    if not powers:
        raise Refused(f"{actor.name} has no trample attack.", "trample")
    journey = Journey(mover=actor, strides=plan(fight, actor, squares), verb="tramples")
    underfoot = {other.id: other for stride in journey.strides for other in stride.through} | {
        each.id: each for each in targets
    }
    victims = [other for other in underfoot.values() if other.opposes(actor)]
    for other in victims:
        if other.sheet.size >= actor.sheet.size:
            table.breach(f"{other.name} is too large for {actor.name} to trample.", "trample")
    last = journey.strides[-1:]
    check_way(
        table, structs.replace(journey, strides=[stride._replace(through=()) for stride in journey.strides[:-1]] + last)
    )
    check_distance(table, journey, 2 * speed_of(fight, actor), "trample")
    with acting(table, actor, "full-round"):
        mark(table, actor, *(f"passed {other.id}" for other in victims))
        for victim in victims:
            met = next(
                (index for index, stride in enumerate(journey.strides) if stride.box.overlaps(on_map(fight, victim))), 0
            )
            if met and not travel(table, structs.replace(journey, strides=journey.strides[:met])):
                return
            spent = journey.strides[met - 1].feet if met else 0
            journey.strides = [stride._replace(feet=stride.feet - spent) for stride in journey.strides[met:]]
            question = f"{actor.name} tramples {victim.name}. Save for half, or attack at -4 and take it all?"
            strikes = (
                not why_no_opportunity(fight, victim, actor)
                and table.ask(victim, "trample", question, ("save", "attack")) == "attack"
            )
            if strikes:
                budget(table, victim, opportunities=victim.budget.opportunities + 1)
                strike(
                    table,
                    victim,
                    actor,
                    Blow(threatens_with(fight, victim, actor)[0], bonuses=(Bonus("trampled", -4),)),
                )
            if not actor.can_act:
                return
            unleash(table, actor, structs.replace(powers[0], save=None) if strikes else powers[0], [victim])
        if journey.strides:
            travel(table, journey)
