"""A trap goes off: whom it catches, when it strikes, and for how long."""

from msgspec import structs

from roundkeeper.engine.audience import everybody
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.common import GM
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.rules.moments import Arrived, Order, Pushed, TurnBegan, listens
from roundkeeper.systems.pathfinder.rules.slots import Several, each_once
from roundkeeper.systems.pathfinder.rules.space.areas import caught_in, covered
from roundkeeper.systems.pathfinder.rules.space.space import box_of
from roundkeeper.systems.pathfinder.rules.turns.upkeep import is_due
from roundkeeper.systems.pathfinder.rules.world.traps.standing import TOPIC, TrapId, change, make_known, overcome
from roundkeeper.systems.pathfinder.rules.world.traps.striking import rolled, strike
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.state.traps import Going, Trap

command = Commands("Traps")
_BY_WEIGHT = ("location", "touch")


def within_reach(fight: Fight, trap: Trap, toward: Box | None = None) -> list[Creature]:
    """Those on its squares come first. A line or a cone needs somewhere to point."""
    if (box := trap.box) is None:
        return []
    squares, area = set(box.squares), trap.facts.area
    standing = caught_in(fight, squares)
    if area and area.shape in ("line", "cone") and toward and not toward.overlaps(box):
        length = int(area.feet) - 5 * (area.shape == "line")  # a line counts the trap's own square
        squares |= covered(fight, area.shape, length, box, (toward.x, toward.y)) if length > 0 else set()
    elif area and area.shape in ("burst", "spread", "emanation"):
        squares |= covered(fight, area.shape, int(area.feet), box, (box.x, box.y))
    return each_once([standing, caught_in(fight, squares, (area.high or int(area.feet)) if area else 0)])


def most_targets(trap: Trap) -> int | None:
    return trap.facts.targets or (None if trap.facts.area or trap.facts.summons else 1)


def set_off_by(table: Table, which: str, culprit: Creature, toward: Box | None) -> None:
    trap = table.state.traps[which]
    rider = table.state.rider_of(culprit)
    caught = each_once([[culprit], [rider] if rider else [], within_reach(table.state, trap, toward)])
    go_off(table, which, caught[: most_targets(trap)])


def go_off(table: Table, which: str, victims: list[Creature]) -> None:
    fight, facts = table.state, table.state.traps[which].facts
    trap = change(table, which, readiness="armed" if facts.reset == "automatic" else "sprung", work={})
    table.say("The {} goes off.", trap.name, tone="bad", topic=TOPIC, heard=everybody("A trap goes off."))
    rounds = rolled(table, trap, "for how many rounds", facts.rounds).value
    caught = {fight.identity_of(each.id): each.at for each in victims}
    going = Going(due=fight.after(facts.delay), left=rounds, caught=caught)
    if facts.delay:
        change(table, which, going=going)
        table.say("It strikes in {}.", counted(facts.delay, "round"), hint=_how_to_go_on(fight))
    else:
        _take_a_round(table, which, going, victims)
    make_known(table, which)  # only now, since some defenses count against what is unseen
    if any(each.side == PARTY for each in victims) or facts.summons:
        overcome(table, which)


def _how_to_go_on(fight: Fight) -> str:
    return "" if fight.running else "To play that out: pass 1 round"


def _take_a_round(table: Table, which: str, going: Going, victims: list[Creature]) -> None:
    left = going.left - 1
    trap = change(table, which, going=structs.replace(going, due=table.state.after(1), left=left) if left else None)
    strike(table, trap, victims)
    if left:
        table.say("The {} goes on for {}.", trap.name, counted(left, "more round"), hint=_how_to_go_on(table.state))


def _still_caught(fight: Fight, trap: Trap, going: Going) -> list[Creature]:
    """Whoever is in its area now, and whoever was caught and has not moved."""
    stayed = [each for each in fight.order if going.caught.get(fight.identity_of(each.id), ()) == each.at]
    return each_once([[each for each in stayed if not each.dead], within_reach(fight, trap)])[: most_targets(trap)]


def run_traps(table: Table) -> None:
    fight = table.state
    for which, trap in fight.traps.items():
        if (going := trap.going) and is_due(fight, going.due):
            victims = _still_caught(fight, trap, going)
            table.say("The {} strikes{}.", trap.name, "" if victims else ", and catches nobody", topic=TOPIC)
            _take_a_round(table, which, going, victims)


@listens(TurnBegan, Order.CONSEQUENCE)
def keep_traps_going(table: Table, moment: TurnBegan) -> None:
    run_traps(table)


def _enter(table: Table, mover: Creature, came_from: Box | None) -> None:
    """With nobody to ask, one of the party sets a trap off, and the others are taken to know their way round it."""
    for which in table.state.traps if came_from else ():
        trap, here = table.state.traps[which], box_of(table.state, mover)
        if not (trap.box and here and came_from) or trap.readiness != "armed" or trap.going or mover.dead:
            continue
        by_weight = trap.facts.trigger in _BY_WEIGHT
        now, before = (trap.box.overlaps(each if by_weight else each._replace(z=0)) for each in (here, came_from))
        if now and not before and not (by_weight and mover.has("incorporeal")):
            known = ", which the players know of" if trap.handle else ""
            question = f"{mover.name} enters the {trap.name} at {trap.box.x},{trap.box.y}{known}. Does it go off?"
            if table.ask(GM, "trap", question, ("yes", "no") if mover.side == PARTY else ("no", "yes")) == "yes":
                set_off_by(table, which, mover, came_from)


@listens(Arrived, Order.CONSEQUENCE)
def walk_into_traps(table: Table, moment: Arrived) -> None:
    _enter(table, moment.actor, moment.came_from)


@listens(Pushed, Order.CONSEQUENCE)
def stumble_into_traps(table: Table, moment: Pushed) -> None:
    _enter(table, moment.actor, moment.came_from)


@command("spring <trap> <victims>...", "spring <trap>")
def spring(table: Table, trap: TrapId, victims: tuple[Several, ...] = ()) -> None:
    """Set a trap off on these creatures, or on those who stand in it."""
    placed, most = table.state.traps[trap], most_targets(table.state.traps[trap])
    if placed.readiness != "armed" or placed.going:
        state = "going off already" if placed.going else placed.readiness
        table.breach(f"The {placed.name} is {state}.", TOPIC, hint=f"To arm it again: reset-trap {trap}")
    caught = [each for each in each_once(victims) if not each.dead] or within_reach(table.state, placed)[:most]
    if not (caught or placed.facts.summons):
        raise Refused(f"Nobody stands in the {placed.name}. Say whom it catches.", TOPIC)
    if most and len(caught) > most:
        table.breach(f"The {placed.name} catches {counted(most, 'creature')} at most.", TOPIC)
    go_off(table, trap, caught)
