"""Arms that charm or control so many Hit Dice. (Core, Magic Items: Undead Controlling; Trident of Fish Command)"""

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.totals import NOTHING
from roundkeeper.systems.pathfinder.rules.costs import count_points, left_in
from roundkeeper.systems.pathfinder.rules.magic.aiming import check_targets
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure

_APART = 30  # feet


@procedure("sway by hit dice")
def sway_by_hit_dice(using: Using) -> None:
    """The figure `hit_dice` limits one use. Without it, each Hit Die that is swayed takes a point from its pool.

    One who is fighting its user saves with the figure `when_attacked`.
    """
    table, actor, holding, figures = using.table, using.actor, using.holding, using.figures
    targets = list({each.id: each for each in using.aiming.creatures}.values())
    if not targets:
        raise Refused(f"Name the targets of {holding.name}.", "targets")
    check_targets(table, actor, targets, figures.number(using.use.feet), None, _APART)
    working, steps = Working(table, using.cause), figures.steps(using.use.does)
    most = figures["hit_dice"] or left_in(actor, holding)
    if (asked := sum(each.profile.level for each in targets if working.steps_for(steps, each))) > most:
        table.breach(f"Those have {asked} Hit Dice, and {holding.name} can sway {most}.", holding.name)
    wary = NOTHING.plus("under attack", figures["when_attacked"] if table.state.running else 0)
    with using.paid_for():
        saved = resolve(working, steps, targets, lambda each: wary if actor.opposes(each) else NOTHING)
        if not figures["hit_dice"]:
            count_points(table, actor, holding, sum(e.profile.level for e in targets if saved.get(e.id) is False))
