"""Saves, ability checks, skill checks, and spans that are rolled."""

from collections.abc import Iterable
from typing import NamedTuple

from roundkeeper import dice
from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.common import GM
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import Phrase, phrase
from roundkeeper.engine.table import Rolled
from roundkeeper.engine.totals import NOTHING, Total
from roundkeeper.systems.pathfinder.model.formulas import dice_of, split_span
from roundkeeper.systems.pathfinder.model.steps import Save, Score
from roundkeeper.systems.pathfinder.rules.asking import filled
from roundkeeper.systems.pathfinder.rules.effects.vitals import lift
from roundkeeper.systems.pathfinder.rules.moments import Saving, announce, occur
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import Checked
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.blanks import marks_in
from roundkeeper.systems.pathfinder.stats.checks import ability_check_bonus, skill_bonus
from roundkeeper.systems.pathfinder.stats.defenses import SAVE_NAMES, saving_bonus
from roundkeeper.systems.pathfinder.stats.sheet import ABILITY_NAMES
from roundkeeper.systems.pathfinder.stats.stacking import NO_TAGS, Tags


class Check(NamedTuple):
    success: bool
    total: int
    margin: int  # over the DC; below 0 on a failure


def with_cause(roll: str, cause: str) -> Phrase:
    """As in "Fortitude (ghoul fever)". The cause is the GM's to know."""
    return Phrase("{} ({})", (roll, cause), "{0}") if cause else Phrase("{}", (roll,))


def use_up(table: Table, creature: Creature, total: Total) -> None:
    """End the one-use effects, such as an ally's aid, that counted in this number."""
    if once := [effect for effect in creature.effects if "use" in effect.ends_on]:
        counted = {part.label for part in total.parts if not part.ignored}
        lift(table, creature, [effect for effect in once if effect.name in counted])


def d20(table: Table, creature: Creature, why: Phrase, bonus: Total, called: int | None = None) -> Rolled:
    """A total that is called out has been through all this already."""
    if called is None and creature.has("takes-eleven"):
        use_up(table, creature, bonus)
        return Rolled(Total.flat("d20, counted as 11", 11) + filled(table, creature, bonus), 11)
    rolled = _one_d20(table, creature, why, bonus, called)
    is_lucky = creature.has("rolls-twice-for-the-better")
    if called is not None or is_lucky == creature.has("rolls-twice-for-the-worse"):
        return rolled
    both = rolled, _one_d20(table, creature, why, bonus, None)
    kept = "better" if is_lucky else "worse"
    table.say("{} takes the {} of {} and {}.", creature, kept, *(each.total for each in both), heard=ITS_PARTY)
    return (max if is_lucky else min)(both, key=lambda each: each.value)


def _one_d20(table: Table, creature: Creature, why: Phrase, bonus: Total, called: int | None) -> Rolled:
    if marks_in(bonus):  # the die comes first: one who calls out a total need not give the bonus
        rolled = table.roll(creature, why, "1d20", NOTHING, called)
        if rolled.natural is not None:
            rolled = Rolled(rolled.total + filled(table, creature, bonus), rolled.natural)
    else:
        rolled = table.roll(creature, why, "1d20", bonus, called)
    use_up(table, creature, bonus)
    return rolled


def meets(rolled: Rolled, needed: int) -> bool:
    """On an attack or a save, a 20 always succeeds and a 1 always fails."""
    return rolled.natural == 20 or (rolled.natural != 1 and rolled.value >= needed)


def judge(
    table: Table,
    creature: Creature,
    what: Phrase,
    rolled: Rolled,
    dc: Total | int | None,
    success: bool,
    topic: str = "",
) -> Check:
    needed = Total(dc) if isinstance(dc, int) else dc
    verdict = "a success" if success else "a failure"
    doing, heard = f"rolls {table.worded(what)}", what.for_players()
    told = None if table.is_secret else Phrase(f"rolls {heard.template}", heard.details)
    table.emit(Checked(creature.id, doing, rolled.total, rolled.natural, "", "", "DC", needed, verdict, topic, told))
    return Check(success, rolled.value, rolled.value - (needed.value if needed else 0))


def check(
    table: Table,
    creature: Creature,
    what: Phrase,
    bonus: Total,
    dc: Total | int | None,
    called: int | None = None,
    topic: str = "",
) -> Check:
    """A check has no automatic success or failure."""
    rolled = d20(table, creature, what, bonus, called)
    needed = dc.value if isinstance(dc, Total) else dc
    return judge(table, creature, what, rolled, dc, needed is None or rolled.value >= needed, topic)


def own_check(
    table: Table,
    creature: Creature,
    what: Phrase,
    bonus: Total,
    dc: Total | int | None,
    called: int | None = None,
    topic: str = "",
) -> Check:
    """Of a skill or an ability. To be offered a second try at a secret one would tell that it failed."""
    outcome = check(table, creature, what, bonus, dc, called, topic)
    if not (outcome.success or table.is_secret) and occur(table, "check-failed", creature):
        return check(table, creature, what, bonus, dc, None, topic)
    return outcome


def against_tags(words: Iterable[str]) -> Tags:
    return frozenset(f"against:{word}" for word in words)


def saving_throw(
    table: Table,
    creature: Creature,
    save: Save,
    dc: int | None,
    why: str = "",
    against: Iterable[str] = (),
    extra: Total = NOTHING,
    called: int | None = None,
) -> Check:
    what = with_cause(SAVE_NAMES[save], why)
    saving = Saving(creature, against_tags(against))
    announce(table, saving)
    bonus = saving_bonus(creature.sheet, save, saving.against, saving.bonuses)
    rolled = d20(table, creature, what, bonus + extra, called)
    outcome = judge(table, creature, what, rolled, dc, dc is None or meets(rolled, dc), "saving throw")
    best = max(saving.stand_ins, key=lambda each: each.value, default=None)
    if dc is not None and best and not outcome.success and best.value > outcome.total:
        outcome = judge(table, creature, what, Rolled(best, None), dc, best.value >= dc, "saving throw")
    if dc is not None and not outcome.success and occur(table, "save-failed", creature, None, saving.against | {save}):
        rolled = d20(table, creature, what, bonus + extra)
        return judge(table, creature, what, rolled, dc, meets(rolled, dc), "saving throw")
    return outcome


def ability_check(
    table: Table,
    creature: Creature,
    ability: Score,
    dc: int | None,
    why: str = "",
    extra: Total = NOTHING,
    tags: Tags = NO_TAGS,
) -> Check:
    what = with_cause(ABILITY_NAMES[ability], why)
    return own_check(table, creature, what, ability_check_bonus(creature.sheet, ability, tags) + extra, dc)


def skill_check(
    table: Table,
    creature: Creature,
    skill: str,
    dc: Total | int | None,
    why: str = "",
    extra: Total = NOTHING,
    called: int | None = None,
) -> Check:
    what = with_cause(skill.capitalize(), why)
    return own_check(table, creature, what, skill_bonus(creature.sheet, skill) + extra, dc, called, skill)


def report(table: Table, outcome: Check) -> None:
    table.result |= {"total": outcome.total, "success": outcome.success}


def rounds_of(
    table: Table, roller: Creature, span: str, why: str, figures: dict[str, int] | None = None, *, is_own: bool = False
) -> int:
    """A player is asked only for how long their own doing lasts."""
    formula, unit = split_span(span)
    purpose = phrase("{}, for how long", why) if is_own else f"{why}, for how long"
    return max(1, table.roll(roller, purpose, dice_of(formula, figures or {})).value * unit)


def rolled_amount(table: Table, amount: str, why: str) -> Total:
    if dice.parse(amount).pools:
        total = table.roll(GM, why, amount).total
    else:
        total = Total.flat("the GM's word", dice.roll(amount).total)
    if total.value < 0 and not dice.parse(amount).pools:
        raise Refused(f"{why.capitalize()} cannot be below 0.")
    return total.plus("never below 0", max(0, -total.value))
