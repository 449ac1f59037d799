"""Poisons, diseases and curses, from the first save to the cure. (Core, Glossary: Afflictions; Poison)"""

from collections.abc import Callable

from msgspec import structs

from roundkeeper.engine.totals import NOTHING, Total
from roundkeeper.systems.pathfinder.model.effects import Cause, Course, Effect
from roundkeeper.systems.pathfinder.model.formulas import word_rounds
from roundkeeper.systems.pathfinder.model.steps import Affliction, Step
from roundkeeper.systems.pathfinder.rules.effects.rolls import rounds_of, saving_throw, skill_check
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lay_on, lift
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table

Suffer = Callable[[Table, Cause, tuple[Step, ...], Creature], None]


def expose(table: Table, victim: Creature, affliction: Affliction, suffer: Suffer) -> None:
    """One dose. Each dose of a poison already at work adds 2 to the DC and half its time again."""
    name = affliction.name
    if victim.has(f"immune:{affliction.kind}") or victim.has(f"immune:{affliction.delivery}"):
        table.say("{} is immune to {}.", victim, name)
        return
    running = next((effect for effect in victim.effects if effect.course and effect.name == name), None)
    course = running.course if running else None
    if course and affliction.kind != "poison":
        return
    dc = course.dc + 2 if course else affliction.dc
    if saving_throw(table, victim, affliction.save, dc, name, (affliction.kind,)).success:
        return
    cause = Cause(name=name, kind=affliction.kind, dc=dc)
    if running and course:
        left = None if course.left is None else course.left + max(1, affliction.times // 2)
        table.say("{} takes another dose of {}: DC {}.", victim, name, dc, tone="bad", topic="poison")
        alter(table, victim, running, course=structs.replace(course, dc=dc, left=left, doses=course.doses + 1))
        if course.struck:
            suffer(table, cause, affliction.later or affliction.does, victim)
        return
    take_hold(table, victim, affliction, suffer)


def take_hold(table: Table, victim: Creature, affliction: Affliction, suffer: Suffer) -> None:
    cause = Cause(name=affliction.name, kind=affliction.kind, dc=affliction.dc)
    if affliction.onset or affliction.every:
        _begin_course(table, victim, affliction)
    if not affliction.onset:
        suffer(table, cause, affliction.does, victim)


def _begin_course(table: Table, victim: Creature, affliction: Affliction) -> None:
    """The save that failed to stop it is not one of its count. One due each round comes on the victim's next turn."""
    fight = table.state
    wait = rounds_of(table, victim, affliction.onset or affliction.every, affliction.name)
    when = f"in {word_rounds(wait)}"
    if wait == 1 and not affliction.onset and fight.running and victim.initiative:
        is_still_to_act = (-victim.initiative[0], -victim.initiative[1]) > fight.now[1:]
        wait, when = 0 if is_still_to_act else 1, "on its next turn"
    table.say(
        "{} is afflicted with {}; the next save is {}.",
        victim,
        affliction.name,
        when,
        tone="bad",
        topic=affliction.kind,
    )
    course = Course(
        affliction=affliction,
        dc=affliction.dc,
        next_save=fight.clock + wait,
        left=(affliction.times or None) if affliction.every else 1,
        struck=not affliction.onset,
    )
    lay_on(table, victim, Effect(name=affliction.name, kind=affliction.kind, course=course))


def still_harmed(victim: Creature) -> set[str]:
    """The abilities that cannot heal by rest, because the affliction that damages them goes on."""
    running = [effect.course.affliction for effect in victim.effects if effect.course and effect.course.struck]
    return {step.ability for each in running for step in each.does + each.later if step.ability}


def _treatment(table: Table, victim: Creature, kind: str, dc: int) -> Total:
    """A healer who tends the victim checks with each save, and must beat the DC. (Core, Skills: Heal)"""
    healers = [table.state.creatures.get(each.source) for each in victim.effects_of(f"treated for {kind}")]
    healer = next((each for each in healers if each and each.can_act), None)
    if healer and skill_check(table, healer, "heal", dc + 1, f"to treat {victim.name}").success:
        return Total.flat("treatment", 4)
    return NOTHING


def run_course(table: Table, victim: Creature, effect: Effect, suffer: Suffer) -> None:
    """The save that is due, if one is. While the victim is immune, as by delay poison, it waits."""
    course = effect.course
    if course is None or course.next_save > table.state.clock or victim.has(f"immune:{effect.kind}"):
        return
    affliction = course.affliction
    treated = _treatment(table, victim, effect.kind, course.dc)
    saved = saving_throw(table, victim, affliction.save, course.dc, effect.name, (effect.kind,), treated).success
    if not saved:
        steps = affliction.later if course.struck and affliction.later else affliction.does
        suffer(table, Cause(name=effect.name, kind=effect.kind, dc=course.dc), steps, victim)
    if victim.dead or effect not in victim.effects:
        return
    in_a_row = course.saved + 1 if saved else 0
    left = None if course.left is None else course.left - 1
    if 0 < affliction.cure <= in_a_row or left == 0:
        table.say("{}: {} {}.", victim, effect.name, "is cured" if left != 0 else "has run its course", tone="good")
        lift(table, victim, [effect])
        if not victim.effects_of(effect.kind):
            lift(table, victim, victim.effects_of(f"treated for {effect.kind}"))
        return
    due = table.state.clock + rounds_of(table, victim, affliction.every, effect.name)
    course = structs.replace(course, next_save=due, left=left, saved=in_a_row, struck=course.struck or not saved)
    alter(table, victim, effect, course=course)
