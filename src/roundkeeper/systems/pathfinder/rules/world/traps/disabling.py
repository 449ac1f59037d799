"""Disarming a trap. (Core, Skills: Disable Device)"""

from roundkeeper.engine.audience import ITS_PARTY, Audience
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.rules.actions import acting, forbid, provoke
from roundkeeper.systems.pathfinder.rules.asking import filled
from roundkeeper.systems.pathfinder.rules.effects.rolls import Check, against_tags, check, report
from roundkeeper.systems.pathfinder.rules.skills.checks import Difficulty, require_able, require_calm, take
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.space.space import box_of, feet_between
from roundkeeper.systems.pathfinder.rules.world.traps.springing import set_off_by
from roundkeeper.systems.pathfinder.rules.world.traps.standing import TOPIC, TrapId, change, make_known, overcome
from roundkeeper.systems.pathfinder.rules.world.traps.striking import rolled
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.state.traps import Trap
from roundkeeper.systems.pathfinder.stats.checks import skill_bonus

command = Commands("Checks")
SKILL = "disable device"
_GOES_OFF_BY = 5
_BYPASSED_BY = 10


def _check_attempt(table: Table, actor: Creature, trap: Trap) -> None:
    if trap.readiness != "armed" and not trap.going:
        raise Refused(f"The {trap.name} is {trap.readiness} already.", TOPIC)
    require_able(table, actor, SKILL, Difficulty())
    forbid(table, actor, "no-hands", "disable a trap")
    if trap.facts.magic and not actor.has("disarms-magic-traps"):
        table.breach(f"A magic trap takes trapfinding, which {actor.name} lacks.", TOPIC)
    here, there = box_of(table.state, actor), trap.box
    if here and there and feet_between(table.state, here, there) > max(5, actor.sheet.reach):
        table.breach(f"{actor.name} is not beside the {trap.name}.", TOPIC)


def _rounds_needed(table: Table, actor: Creature, trap: Trap) -> int:
    dc = trap.facts.disable
    with table.in_secret():
        rounds = rolled(table, trap, "rounds to disable", 1 if dc <= 10 else "1d4" if dc <= 15 else "2d4").value
    return max(1, rounds // 2) if actor.has("disables-quickly") else rounds


def _finishes(table: Table, actor: Creature, which: str) -> bool:
    """One round of the work."""
    trap, identity = table.state.traps[which], table.state.identity_of(actor.id)
    left = (trap.work.get(identity) or _rounds_needed(table, actor, trap)) - 1
    change(table, which, work={**trap.work, identity: left})
    if left:
        heard = Audience("{0} works on the trap, and needs {2}.")
        table.say("{} works on the {}, and needs {}.", actor, trap.name, counted(left, "more round"), heard=heard)
    return not left


def _attempt(table: Table, actor: Creature, trap: Trap, take_10: bool, total: int | None) -> Check:
    bonus, what = skill_bonus(actor.sheet, SKILL, against_tags(["trap"])), phrase("Disable Device")
    bonus = filled(table, actor, bonus, secretly=True) if total is None else bonus
    with table.in_secret():
        if take_10:
            return take(table, actor, what, bonus, Total(trap.facts.disable), 10)
        return check(table, actor, what, bonus, trap.facts.disable, total, SKILL)


@command("<actor> disable <trap> [take-10] [total <total>]")
def disable(table: Table, actor: One, trap: TrapId, take_10: bool = False, total: int | None = None) -> None:
    """A secret Disable Device check. Failing by 5 sets the trap off. In a fight it takes 2d4 full-round actions."""
    fight, placed = table.state, table.state.traps[trap]
    _check_attempt(table, actor, placed)
    if take_10:
        require_calm(table, actor, SKILL, 10)
    if actor.side == PARTY:
        make_known(table, trap)
    with acting(table, actor, "full-round"):
        if fight.running and not (
            provoke(table, actor, "works on a trap", likely=False) and _finishes(table, actor, trap)
        ):
            return
        outcome = _attempt(table, actor, placed, take_10, total)
    report(table, outcome)
    if outcome.success:
        change(table, trap, readiness="disabled", going=None, work={})
        table.say("{} disables the {}.", actor, placed.name, tone="good", heard=Audience("{0} disables the trap."))
        if outcome.margin >= _BYPASSED_BY and actor.has("disarms-magic-traps"):
            table.remind("{} could leave it armed and lead the others past it instead.", actor, topic=SKILL)
        if actor.side == PARTY:
            overcome(table, trap)
    elif outcome.margin > -_GOES_OFF_BY or placed.going:
        table.say("{} does not manage it, and may try again.", actor, heard=ITS_PARTY)
    else:
        table.say("{} slips.", actor, tone="bad", heard=ITS_PARTY)
        set_off_by(table, trap, actor, box_of(fight, actor))
    if not fight.running:
        table.say("The work took {}.", counted(_rounds_needed(table, actor, placed), "round"))
