"""Poisons, diseases and curses, from the first save to the cure. (Core, Glossary: Afflictions; Poison)"""

from collections.abc import Callable

from msgspec import structs

from roundkeeper.systems.pathfinder.combat.rolls import saving_throw
from roundkeeper.systems.pathfinder.combat.vitals import alter, lay_on, lift
from roundkeeper.systems.pathfinder.content.formulas import dice_of, split_span, word_rounds
from roundkeeper.systems.pathfinder.content.steps import Affliction, Step
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.effects import Cause, Course, Effect
from roundkeeper.systems.pathfinder.fight import Table

Suffer = Callable[[Table, Cause, tuple[Step, ...], Creature], None]


def rounds_of(table: Table, roller: Creature, span: str, why: str, figures: dict[str, int] | None = None) -> int:
    formula, unit = split_span(span)
    return max(1, table.roll(roller, f"{why}, for how long", dice_of(formula, figures or {})).value * unit)


def expose(table: Table, victim: Creature, affliction: Affliction, suffer: Suffer) -> None:
    """One dose. Each dose of a poison already at work adds 2 to the DC and half its time again."""
    name = affliction.name
    if victim.has(f"immune:{affliction.kind}"):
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
    at_once = not affliction.onset
    if affliction.onset or affliction.every:
        wait = rounds_of(table, victim, affliction.onset or affliction.every, name)
        left = (affliction.times - at_once if affliction.times else None) if affliction.every else 1
        table.say(
            "{} is afflicted with {}; the next save is in {}.",
            victim,
            name,
            word_rounds(wait),
            tone="bad",
            topic=affliction.kind,
        )
        if left != 0:
            course = Course(affliction=affliction, dc=dc, next_save=table.state.clock + wait, left=left, struck=at_once)
            lay_on(table, victim, Effect(name=name, kind=affliction.kind, course=course))
    if at_once:
        suffer(table, cause, affliction.does, victim)


def run_course(table: Table, victim: Creature, effect: Effect, suffer: Suffer) -> None:
    """The save that is due, if one is. While the victim is immune, as by delay poison, it waits."""
    course = effect.course
    if course is None or course.next_save > table.state.clock or victim.has(f"immune:{effect.kind}"):
        return
    affliction = course.affliction
    saved = saving_throw(table, victim, affliction.save, course.dc, effect.name, (effect.kind,)).success
    in_a_row = course.saved + 1 if saved else 0
    left = None if course.left is None else course.left - 1
    if 0 < affliction.cure <= in_a_row or left == 0:
        table.say("{}: {} has run its course.", victim, effect.name, tone="good")
        lift(table, victim, [effect])
    else:
        due = table.state.clock + rounds_of(table, victim, affliction.every, effect.name)
        struck = course.struck or not saved
        alter(
            table,
            victim,
            effect,
            course=structs.replace(course, next_save=due, left=left, saved=in_a_row, struck=struck),
        )
    if not saved:
        steps = affliction.later if course.struck and affliction.later else affliction.does
        suffer(table, Cause(name=effect.name, kind=effect.kind, dc=course.dc), steps, victim)
