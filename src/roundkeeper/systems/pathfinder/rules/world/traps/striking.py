"""What a trap does to those whom it catches, in one round."""

from functools import partial

from roundkeeper.engine.audience import ITS_PARTY, everybody
from roundkeeper.engine.common import GM
from roundkeeper.engine.totals import NOTHING, Total
from roundkeeper.systems.pathfinder.content.afflictions import afflictions
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.formulas import dice_of, split_span
from roundkeeper.systems.pathfinder.model.house import CONFIRM_CRITICALS, FLY_CHECKS, TWENTY_MAY_FAIL
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import Formula
from roundkeeper.systems.pathfinder.model.traps import TrapAttack
from roundkeeper.systems.pathfinder.rules.arrival.bringing_in import Arrival, bring_in
from roundkeeper.systems.pathfinder.rules.asking import filled
from roundkeeper.systems.pathfinder.rules.effects.rolls import against_tags, meets
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on
from roundkeeper.systems.pathfinder.rules.harm.afflictions import expose
from roundkeeper.systems.pathfinder.rules.harm.damage import hurt
from roundkeeper.systems.pathfinder.rules.magic.summoning import listed_creature
from roundkeeper.systems.pathfinder.rules.moments import occur
from roundkeeper.systems.pathfinder.rules.movement.wings import can_fly, fly_check
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import can_affect, immunity_to, resolve, saves_against
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, suffer
from roundkeeper.systems.pathfinder.rules.world.hazards import drop
from roundkeeper.systems.pathfinder.rules.world.traps.standing import TOPIC
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.state.traps import Trap
from roundkeeper.systems.pathfinder.stats.defenses import armor_class


def cause_of(trap: Trap) -> Cause:
    facts = trap.facts
    fills_an_area = facts.area and not (facts.attack or facts.pit)
    against = [*facts.against, "trap", "area" if fills_an_area else "", "" if trap.handle else "unseen"]
    return Cause(
        name=facts.spell or trap.name,
        kind="spell" if facts.spell else "power" if facts.magic else "hazard",
        level=facts.level,
        caster_level=facts.caster_level,
        ability=facts.level // 2,
        save=facts.save,
        dc=facts.dc,
        on_save=facts.on_save,
        against=tuple(dict.fromkeys(filter(None, against))),
        resistible=facts.resistible,
        lasts=facts.lasts,
        metamagic=facts.metamagic,
    )


def rolled(table: Table, trap: Trap, what: str, formula: Formula) -> Total:
    return table.roll(GM, f"{trap.name}, {what}", dice_of(formula, {"cl": trap.facts.caster_level})).total


def strike(table: Table, trap: Trap, victims: list[Creature]) -> None:
    facts, working = trap.facts, Working(table, cause_of(trap))
    if facts.summons:
        _summon(table, trap)
    if facts.pit:
        table.each(victims, partial(_swallow, working, trap))
    elif attack := facts.attack:
        table.each(victims, lambda each: _attack(working, trap, attack, each, _guard_of(table, trap, attack, each)))
    else:
        _befall(working, trap, victims)
        table.each(victims if facts.poison else (), partial(_poison, table, trap))


def _poison(table: Table, trap: Trap, victim: Creature) -> None:
    if not victim.dead:
        expose(table, victim, afflictions()[trap.facts.poison], suffer)


def _swallow(working: Working, trap: Trap, victim: Creature) -> None:
    table, facts = working.table, trap.facts
    if victim.height or victim.has("incorporeal"):
        table.say("{} is off the floor, and does not fall.", victim, heard=ITS_PARTY)
        return
    if saves_against(table, working.cause, victim):
        table.say("{} keeps out of the pit.", victim, tone="good", heard=everybody("{0} keeps out of the pit."))
        return
    if can_fly(victim) and FLY_CHECKS.on(table.state) and fly_check(table, victim, 10, "to break its fall").success:
        table.say("{} breaks its fall by flying.", victim, topic="falling", heard=ITS_PARTY)
        return
    guard = _guard_of(table, trap, facts.attack, victim) if facts.attack else NOTHING  # it is not prone until it lands
    table.show("{} falls into a pit.", victim)
    drop(table, victim, facts.pit, by_wall=True)
    if facts.attack:
        spikes = rolled(table, trap, "how many spikes", facts.attack.count).value
        for _ in range(spikes):
            _one_blow(table, trap, facts.attack, victim, guard)
    elif facts.poison:
        _poison(table, trap, victim)
    if not victim.dead:
        suffer(table, working.cause, facts.does, victim)
        table.remind("{} is {} feet down. Getting out is the GM's to call.", victim, facts.pit, topic=TOPIC)


def _guard_of(table: Table, trap: Trap, attack: TrapAttack, victim: Creature) -> Total:
    tags = {"against:trap", "ranged" if attack.ranged else "melee", *(["touch"] if attack.touch else [])}
    tags |= set() if trap.handle else {"unseen"}
    return filled(table, victim, armor_class(victim.sheet, frozenset(tags)))


def _attack(working: Working, trap: Trap, attack: TrapAttack, victim: Creature, guard: Total) -> None:
    table = working.table
    for _ in range(rolled(table, trap, "how many attacks", attack.count).value):
        times = _one_blow(table, trap, attack, victim, guard)
        if (times or attack.on_saves) and not victim.dead:
            own = Working(table, working.cause, critical=times > 1 and not attack.damage)
            _befall(own, trap, [victim], Total(0).plus("struck", attack.on_saves if times else 0))


def _hits(table: Table, trap: Trap, attack: TrapAttack, victim: Creature, guard: Total, doing: str) -> tuple[bool, int]:
    roll = table.roll(GM, f"{trap.name} {doing} {victim.name}", "1d20", Total.flat("the trap's bonus", attack.bonus))
    is_strict = doing != "attacks" and TWENTY_MAY_FAIL.on(table.state)
    hits = roll.value >= guard.value if is_strict and roll.natural == 20 else meets(roll, guard.value)
    table.say(
        "The {} {} {}: {} against {} {}, {}.",
        *(trap.name, doing, victim, roll.total, "touch AC" if attack.touch else "AC", guard),
        "a hit" if hits else "a miss",
        topic=TOPIC,
        heard=everybody("The trap {1} {2}: {6}."),
    )
    return hits, roll.natural or 0


def _one_blow(table: Table, trap: Trap, attack: TrapAttack, victim: Creature, guard: Total) -> int:
    """Return how many times its damage counts: 0 for a miss."""
    if victim.dead:
        return 0
    hits, natural = _hits(table, trap, attack, victim, guard, "attacks")
    if not hits:
        return 0
    is_critical = natural >= attack.threat and not victim.has("immune:critical hits")
    if is_critical and CONFIRM_CRITICALS.on(table.state):
        is_critical, _ = _hits(table, trap, attack, victim, guard, "tries to confirm a critical on")
    times = attack.multiplier if is_critical and not occur(table, "vitals-struck", victim) else 1
    dealt = 0
    if attack.damage:
        amount = rolled(table, trap, "damage", "+".join([str(attack.damage)] * times))
        words = {*attack.kind, "spell" if trap.facts.spell else "magic" if trap.facts.magic else "hazard"}
        dealt = hurt(table, victim, amount, frozenset(words | ({"ranged"} if attack.ranged else set())))
    if trap.facts.poison and (dealt or not attack.damage or afflictions()[trap.facts.poison].delivery != "injury"):
        _poison(table, trap, victim)
    return times


def _is_resisted(working: Working, trap: Trap, victim: Creature) -> bool:
    """A trap has no caster at the table to make the check."""
    table, cause = working.table, working.cause
    resistance = victim.sheet.rating("sr", against_tags((*cause.against, cause.kind)))
    if not (resistance and cause.resistible) or victim.has("resistance lowered") or immunity_to(cause, victim):
        return False
    why = f"{trap.name}, caster level against {victim.name}"
    roll = table.roll(GM, why, "1d20", Total.flat("caster level", cause.caster_level))
    verdict = "it resists" if roll.value < resistance else "the spell gets through"
    table.say("{} has SR {} against {}: {}.", victim, resistance, roll.total, verdict, topic="spell resistance")
    return roll.value < resistance


def _befall(working: Working, trap: Trap, victims: list[Creature], on_saves: Total = NOTHING) -> None:
    facts = trap.facts
    if not (facts.does or facts.blasts):
        return
    reached = [each for each in victims if not _is_resisted(working, trap, each)]
    if facts.does:
        resolve(working, facts.does, reached, lambda target: on_saves)
    for victim in reached if facts.blasts else ():
        if not victim.dead and can_affect(working, facts.blasts, victim):
            _blast(working, trap, victim, on_saves)


def _blast(working: Working, trap: Trap, victim: Creature, on_first_save: Total) -> None:
    table, amount = working.table, Total(0)
    dodges = working.cause.save == "ref" and not victim.has("helpless")
    for number, step in enumerate(trap.facts.blasts):
        saved = saves_against(table, working.cause, victim, NOTHING if number else on_first_save)
        part = working.amount(step.damage or 0, victim, "damage")
        if saved and dodges and victim.has("evades"):
            part = part.plus("evaded", -part.value)
        elif saved or (dodges and victim.has("evades-half")):
            part = part.plus("for half", part.value // 2 - part.value)
        amount += part
    kinds = {kind for step in trap.facts.blasts for kind in step.kind}
    hurt(table, victim, amount, frozenset({*kinds, "spell" if trap.facts.spell else "hazard"}))


def _summon(table: Table, trap: Trap) -> None:
    options = {
        each.creature if each.count == 1 else f"{each.count} × {each.creature}": each for each in trap.facts.summons
    }
    chosen = options[table.ask(GM, "summoned", f"What does the {trap.name} summon?", list(options))]
    if not isinstance(profile := listed_creature(table, chosen.creature), Profile):
        return
    arrival = Arrival(side="foes", at=trap.at, count=rolled(table, trap, "how many come", chosen.count).value)
    ends = None
    if trap.facts.lasts not in ("", "permanent"):
        formula, unit = split_span(trap.facts.lasts)
        ends = table.state.after(rolled(table, trap, "for how long", formula).value * unit)
    for creature in bring_in(table, profile, "", arrival, "foes"):
        table.show("{} appears.", creature)
        cause = cause_of(trap)
        lay_on(table, creature, Effect(name=cause.name, kind=cause.kind, cause=cause, grants=("summoned",), ends=ends))
