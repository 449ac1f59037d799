"""Spells that are turned back on their caster. (Core, Spells: Spell Turning)"""

from collections.abc import Sequence

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.rules.effects.rolls import rounds_of
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lay_on, lift
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table

TURNS, TOPIC = "turns-spells", "spell turning"
_STILLED = "turning stilled"


def _ward_on(creature: Creature) -> Effect | None:
    return None if creature.effects_of(_STILLED) else creature.granting(TURNS)


def after_turning(
    working: Working, steps: Sequence[Step], caster: Creature, targets: list[Creature]
) -> tuple[Working, list[Creature]]:
    """Whom a targeted spell reaches in the end, and with what share of its damage."""
    table, level = working.table, working.cause.level
    reached: dict[str, list[Creature]] = {}
    shares: dict[str, tuple[int, int]] = {}
    for target in {each.id: each for each in targets if each is not caster}.values():
        if (ward := _ward_on(target)) is None:
            continue
        turned = min(level, ward.amount)
        table.say("{} turns {} back on {}.", target, working.cause.name, caster, topic=TOPIC)
        if turned < ward.amount:
            alter(table, target, ward, amount=ward.amount - turned)
        else:
            table.say("{}: {} is used up.", target, ward.name, heard=ITS_PARTY)
            lift(table, target, [ward])
        if _ward_on(caster):
            reached[target.id] = _resonate(table, caster, target)
        elif turned == level:
            reached[target.id] = [caster]
        elif any(step.damage for step in steps):
            reached[target.id] = [target, caster]
            shares |= {target.id: (level - turned, level), caster.id: (turned, level)}
        else:
            chance = 100 * turned // level
            rolled = table.roll(target, phrase("a partly turned spell ({} or less)", chance), "1d100")
            reached[target.id] = [caster if rolled.value <= chance else target]
    if not reached:
        return working, targets
    in_the_end = {each.id: each for target in targets for each in reached.get(target.id, [target])}
    return structs.replace(working, shares=shares), list(in_the_end.values())


def _resonate(table: Table, caster: Creature, target: Creature) -> list[Creature]:
    rolled = table.roll(caster, phrase("two wards that resonate"), "1d100").value
    if rolled <= 70:
        table.say("The two wards resonate, and the spell drains away.", topic=TOPIC)
    elif rolled <= 80:
        table.say("The two wards resonate, and the spell reaches both.", topic=TOPIC)
        return [target, caster]
    elif rolled <= 97:
        table.say("The two wards resonate, and fail for a while.", topic=TOPIC)
        ends = table.state.after(rounds_of(table, caster, "1d4 minutes", _STILLED))
        for each in (caster, target):
            lay_on(table, each, Effect(name=_STILLED, kind=_STILLED, ends=ends))
    else:
        table.remind("A rift takes {} and {} to another plane.", caster, target, topic=TOPIC)
    return []
