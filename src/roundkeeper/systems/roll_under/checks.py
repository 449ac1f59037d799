"""The d20 at or under a stat, alone or opposed, and its exact chance."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Literal

from msgspec import Struct

from roundkeeper.engine.audience import EVERYBODY, Audience
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.phrases import Phrase, phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.roll_under.creature import Creature
from roundkeeper.systems.roll_under.encounter import Table

Difficulty = Literal["easy", "moderate", "hard", "extreme"]
DIFFICULTIES: dict[Difficulty, int] = {"easy": 4, "moderate": 2, "hard": -2, "extreme": -4}
FACES = range(1, 21)


class Check(Struct, frozen=True):
    stat: int
    face: int

    @property
    def success(self) -> bool:
        return self.face == 1 or (self.face != 20 and self.face <= self.stat)

    @property
    def critical(self) -> bool:
        return self.face in (1, 20)

    @property
    def margin(self) -> int:
        return self.stat - self.face

    def beats(self, other: "Check") -> bool:
        """Success beats failure and a 1 beats any other roll. Otherwise the greater margin wins."""
        return self.success and (not other.success or (self.face == 1, self.margin) > (other.face == 1, other.margin))


def stat_for(creature: Creature, difficulty: Difficulty | None = None, *, spell: bool = False) -> Total:
    stat = creature.core + creature.modifiers("roll", "roll")
    if spell:
        stat += creature.modifiers("next_spell_roll")
    return stat.plus(difficulty, DIFFICULTIES[difficulty]) if difficulty else stat


@cache
def chance_under(stat: int, opposed_by: int | None = None) -> Fraction:
    if opposed_by is None:
        return Fraction(min(max(stat, 1), 19), 20)
    return Fraction(sum(Check(stat, own).beats(Check(opposed_by, other)) for own in FACES for other in FACES), 400)


def roll_check(
    table: Table, creature: Creature, why: Phrase, stat: Total, *, opposed: bool, setback: str = ""
) -> Check:
    under = f", at or under {stat.value}"
    face = table.roll(creature, Phrase(why.template + under, why.details, why.told and why.told + under), "1d20").value
    if face not in FACES:
        raise Refused(f"A d20 cannot show {face}. Give the bare die: modifiers move the stat.", "Checks")
    check = Check(stat.value, face)
    verdict = f"a {'critical ' if check.critical else ''}{'success' if check.success else 'failure'}"
    margin = f" (margin {check.margin})" if opposed and check.success else ""
    table.say(
        "In secret, {} rolls {} against {}: {}." if table.is_secret else "{} rolls {} against {}: {}.",
        *(creature, face, stat, verdict + margin),
        tone="good" if check.success else "bad",
        topic="Criticals" if check.critical else "",
        heard=Audience("", "{0} succeeds." if check.success else "{0} fails."),  # a margin would give a score away
        success=check.success,
    )
    if face == 20:
        table.remind("A setback for {}: {}", creature, setback or "the GM chooses one.", topic="Criticals")
    return check


def is_lurking(creature: Creature) -> bool:
    """A check against such a one is the GM's alone. One of the party may be hidden, and still plays by its phone."""
    return creature.hidden and creature.side != PARTY


def resist(table: Table, actor: Creature, own: Check, others: Sequence[Creature]) -> list[Creature | None]:
    """Each of the others rolls against the actor's check, for free. Gives each contest's winner."""

    def contest(other: Creature) -> Creature | None:
        theirs = roll_check(table, other, phrase("resist {}", actor, told="resist"), stat_for(other), opposed=True)
        winner = actor if own.beats(theirs) else other if theirs.beats(own) else None
        if winner:
            table.say("{} wins the opposed check.", winner, topic="Opposed checks", heard=EVERYBODY)
        else:
            table.say(
                "Neither {} nor {} wins, so nothing changes.", actor, other, topic="Opposed checks", heard=EVERYBODY
            )
        return winner

    def contest_as_seen(other: Creature) -> Creature | None:
        with table.unheard(is_lurking(actor) or is_lurking(other)):
            return contest(other)

    return table.each(others, contest_as_seen)


def report(check: Check) -> dict[str, object]:
    return {"target": check.stat, "roll": check.face, "success": check.success, "critical": check.critical}
