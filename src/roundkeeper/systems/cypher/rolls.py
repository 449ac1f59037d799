"""A task once all its numbers are known, and what each face of the d20 makes of it."""

from typing import Literal

from msgspec import Struct, structs

from roundkeeper.engine.totals import NOTHING, Total
from roundkeeper.systems.cypher.pools import Pools, Stat

Purpose = Literal["task", "attack", "defense", "move", "initiative", "healing"]
Effect = Literal["minor", "major", "intrusion"]
FACES = range(1, 21)
TARGET_PER_STEP = 3
HIGHEST_PLAIN_FACE = 16
_EFFECTS: dict[int, Effect] = {19: "minor", 20: "major"}


def not_below_zero(total: Total) -> Total:
    return total.plus("never below 0", max(0, -total.value))


class Outcome(Struct, frozen=True):
    success: bool
    face: int = 0  # 0 if nothing was rolled
    effect: Effect | None = None
    extra_damage: int = 0

    @property
    def refunds(self) -> bool:
        return self.success and self.face == FACES[-1]

    @property
    def worth(self) -> tuple[bool, bool, int]:
        """Of two outcomes, the better is worth more."""
        return self.success, self.effect != "intrusion", self.face


class Plan(Struct, frozen=True, kw_only=True, omit_defaults=True):
    purpose: Purpose
    stat: Stat
    steps: Total  # the difficulty, which may be below 0
    bonus: Total = NOTHING
    cost: Total = NOTHING
    amount: Total = NOTHING  # damage less Armor, before any for a high roll; or points healed
    other: str = ""  # the id of the foe or the patient
    pool: Stat | None = None  # that the damage or healing is aimed at
    impaired: bool = False  # as the task began
    unseen: Total = NOTHING  # the further steps that a hidden opponent adds, of which the players learn nothing

    @property
    def in_truth(self) -> "Plan":
        return structs.replace(self, steps=self.steps + self.unseen, unseen=NOTHING) if self.unseen.value else self

    @property
    def difficulty(self) -> Total:
        return not_below_zero(self.steps)

    @property
    def target(self) -> int:
        return self.difficulty.value * TARGET_PER_STEP

    @property
    def certain(self) -> bool:
        return self.target == 0

    @property
    def hopeless(self) -> bool:
        return not self.certain and FACES[-1] + self.bonus.value < self.target

    def outcome(self, face: int) -> Outcome:
        if self.certain or self.hopeless:
            return Outcome(self.certain)
        success = face + self.bonus.value >= self.target
        if face == 1:
            return Outcome(success, face, "intrusion")
        if not success or face <= HIGHEST_PLAIN_FACE:
            return Outcome(success, face)
        if self.purpose == "attack":
            return Outcome(success, face, extra_damage=1 if self.impaired else face - HIGHEST_PLAIN_FACE)
        return Outcome(success, face, None if self.impaired else _EFFECTS.get(face))

    def damage(self, outcome: Outcome) -> Total:
        """Dealt by an attack that hits, or taken after a defense that fails."""
        if self.purpose != ("attack" if outcome.success else "defense"):
            return NOTHING
        return not_below_zero(self.amount.plus(f"natural {outcome.face}", outcome.extra_damage))


class TaskRoll(Struct, frozen=True, tag="task", omit_defaults=True):
    """What a reroll needs to know of the task before it."""

    plan: Plan
    outcome: Outcome
    lost: Pools = Pools()  # to a failed defense
    rerolled: bool = False


class RestRoll(Struct, frozen=True, tag="rest"):
    rests: int
    points: int
    stats: tuple[Stat, ...]
