"""Places in the initiative order. (Core, Combat: Initiative)"""

from itertools import groupby

from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.model.effects import TOP, Instant
from roundkeeper.systems.pathfinder.rules.asking import need
from roundkeeper.systems.pathfinder.rules.effects.rolls import Check, check
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import InitiativeSet
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.blanks import is_blank
from roundkeeper.systems.pathfinder.stats.checks import initiative_bonus

_NUDGE = 1 / 1024  # between tied creatures; their modifiers still outweigh it
_MOST_ROLL_OFFS = 5


def moment_of(fight: Fight, creature: Creature) -> Instant:
    """When in this round its turn comes."""
    count, tie = creature.initiative or (TOP, TOP)
    return fight.clock, -count, -tie


def _learn_tied_modifiers(table: Table, creature: Creature, count: int) -> None:
    """For a count that was called out, a blank modifier matters only once there is a tie."""
    tied = [each for each in table.state.order if each.initiative and each.initiative[0] == count]
    rivals = [each for each in tied if (each.group or each.id) != (creature.group or creature.id)]
    unknown = [each for each in rivals if is_blank(each.profile, "init")]
    table.together([*unknown, creature] if rivals else [], lambda each: need(table, each, "init"))
    for each in unknown:
        if not is_blank(each.profile, "init"):
            table.emit(InitiativeSet(each.id, (count, initiative_bonus(each.sheet).value)))


def set_count(table: Table, creature: Creature, count: int) -> None:
    """A tie goes to the higher modifier, and then to whoever had the count first."""
    _learn_tied_modifiers(table, creature, count)
    modifier = initiative_bonus(creature.sheet).value
    others = [each.initiative for each in table.state.creatures.values() if each is not creature and each.initiative]
    ties = [tie for other, tie in others if other == count and modifier - 0.5 < tie <= modifier]
    table.emit(InitiativeSet(creature.id, (count, min(ties) - _NUDGE if ties else modifier)))


def move_before_now(table: Table, creature: Creature) -> None:
    """Just ahead of whoever acts on the present count."""
    _, count, tie = table.state.now
    others = [each.initiative for each in table.state.creatures.values() if each is not creature and each.initiative]
    above = min((other_tie for other, other_tie in others if other == -count and other_tie > -tie), default=-tie + 1)
    table.emit(InitiativeSet(creature.id, (-count, (above - tie) / 2)))


def _bands(creatures: list[Creature]) -> list[list[Creature]]:
    """Those added together act together."""
    bands: dict[str, list[Creature]] = {}
    for creature in creatures:
        bands.setdefault(creature.group or creature.id, []).append(creature)
    return list(bands.values())


def _initiative_check(table: Table, creature: Creature) -> Check:
    bonus = initiative_bonus(creature.sheet)
    called = 20 + bonus.value if creature.has("initiative-twenty") else None
    return check(table, creature, phrase("initiative"), bonus, None, called, "initiative")


def roll_initiative(table: Table, creatures: list[Creature]) -> None:
    bands = _bands(creatures)
    rolls = table.each(
        bands,
        lambda band: _initiative_check(table, band[0]),
    )
    for band, rolled in zip(bands, rolls, strict=True):
        for creature in band:
            set_count(table, creature, rolled.total)


def break_ties(table: Table) -> None:
    """Those equal in count and modifier roll off."""

    def standing(creature: Creature) -> tuple[float, int]:
        return (creature.initiative or (0, 0))[0], initiative_bonus(creature.sheet).value

    for (count, modifier), tied in groupby(table.state.order, standing):
        bands = _bands(list(tied))
        if len(bands) > 1:
            ranked = [creature for band in _roll_off(table, bands, _MOST_ROLL_OFFS) for creature in band]
            table.say(
                "A tie on {} is rolled off: {}.",
                int(count),
                ", then ".join(each.name for each in ranked),
                topic="initiative",
            )
            for rank, creature in enumerate(ranked):
                table.emit(InitiativeSet(creature.id, (count, modifier - rank * _NUDGE)))


def _roll_off(table: Table, bands: list[list[Creature]], tries: int) -> list[list[Creature]]:
    if len(bands) == 1 or not tries:
        return bands
    faces = table.each(bands, lambda band: table.roll(band[0], phrase("roll-off for initiative"), "1d20").value)
    return [
        band
        for face in sorted(set(faces), reverse=True)
        for band in _roll_off(table, [band for band, its in zip(bands, faces, strict=True) if its == face], tries - 1)
    ]
