"""A character or a foe: its sheet, and what the encounter has done to it."""

from typing import Annotated, Literal

from msgspec import Meta, field

from roundkeeper.engine.gathering import Participant
from roundkeeper.engine.slots import Dice, number_from
from roundkeeper.engine.totals import Part, Total
from roundkeeper.systems.roll_under.conditions import CONDITIONS
from roundkeeper.systems.roll_under.skills import ClassName, Cost, Count, Duration, Level, Outcome, Stored

Score = Annotated[int, number_from(1, 99), Meta(ge=1, le=99)]
MOST_HP = 9999
HitPoints = Annotated[int, number_from(1, MOST_HP), Meta(ge=1, le=MOST_HP)]

CORE_STATS = {"fighter": "strength", "mage": "intelligence", "cleric": "wisdom", "foe": "attack"}
USES_FROM_SCORE = {1: 0, 6: 1, 9: 2, 13: 3, 16: 4, 18: 5, 20: 6}


def uses_for(score: int) -> int:
    return max(uses for least, uses in USES_FROM_SCORE.items() if score >= least)


class Scores(Stored, frozen=True, kw_only=True):
    level: Level = 1
    strength: Score = field(default=10, name="str")
    intelligence: Score = field(default=10, name="int")
    wisdom: Score = field(default=10, name="wis")
    attack: Score = 10  # a foe's core stat
    hp: HitPoints = 10
    damage: Dice = "1d6"
    armor: Count = 0


class Effect(Stored, frozen=True, kw_only=True):
    name: str  # the skill's, or what the GM called it
    source: str  # whose turn or Bonus it hangs on
    duration: Duration
    gives: Outcome
    ends: int | None = None  # on the clock, if the GM gave it a span

    def has_run_out(self, clock: int) -> bool:
        return self.ends is not None and self.ends <= clock


class Sustained(Stored, frozen=True, kw_only=True):
    name: str
    targets: tuple[str, ...]
    paid: bool = True  # for this turn


class Creature(Participant, kw_only=True):
    class_: ClassName | Literal["foe"]
    scores: Scores
    side: str
    hp: int
    initiative: int | None = None
    spent: tuple[Cost, ...] = ()
    uses: int = 0  # fixed as the encounter starts
    uses_left: int = 0
    cooldowns: dict[str, int] = {}  # by skill key: the uses still to spend on other skills
    used_once: tuple[str, ...] = ()
    sustaining: tuple[Sustained, ...] = ()
    effects: tuple[Effect, ...] = ()

    @property
    def out(self) -> bool:
        return self.hp == 0

    @property
    def core(self) -> Total:
        stat = CORE_STATS[self.class_]
        return Total.flat(stat.title(), getattr(self.scores, stat))

    @property
    def allotment(self) -> int:
        return 0 if self.class_ == "foe" else uses_for(self.core.value)

    @property
    def conditions(self) -> list[str]:
        return list(dict.fromkeys(effect.gives.condition for effect in self.effects if effect.gives.condition))

    @property
    def armor(self) -> Total:
        total = Total.flat("armor", self.scores.armor) + self.modifiers("armor", "armor")
        return total.plus("never below 0", max(0, -total.value))

    @property
    def damage_bonus(self) -> Total:
        return self.modifiers("damage_bonus", "damage")

    def barred_from(self, deed: str) -> str:
        """The condition that forbids it, if one does."""
        return next((name for name in self.conditions if CONDITIONS[name].bars == deed), "")

    def modifiers(self, of_effects: str, of_conditions: str = "") -> Total:
        parts = [Part(effect.name, getattr(effect.gives, of_effects)) for effect in self.effects]
        if of_conditions:
            parts += [Part(name, getattr(CONDITIONS[name], of_conditions)) for name in self.conditions]
        return Total.of(part for part in parts if part.value)
