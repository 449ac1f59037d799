"""What a skill is: its tags and its outcome. One shape serves the `skill` command, TOML files and the journal."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct, field, structs

from roundkeeper import dice
from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.slots import Dice, Name, Slot, Word, number_from, one_of, plain
from roundkeeper.systems.roll_under.conditions import CONDITIONS

ClassName = Literal["fighter", "mage", "cleric"]
Cost = Literal["action", "bonus", "reaction"]
Target = Literal["self", "ally", "enemy", "area", "formation"]
Duration = Literal["instant", "round", "sustain", "encounter", "lasting"]
Trigger = Literal["hit", "miss", "spell", "fall"]
HIGHEST_LEVEL = 99
Level = Annotated[int, number_from(1, HIGHEST_LEVEL), Meta(ge=1, le=HIGHEST_LEVEL)]
Count = Annotated[int, number_from(0, 99), Meta(ge=0, le=99)]
Modifier = Annotated[int, number_from(-99, 99), Meta(ge=-99, le=99)]
ConditionName = Annotated[str, one_of(CONDITIONS)]
Text = Annotated[str, Slot("some text", lambda text, context: text.strip() or None)]

COSTS: tuple[Cost, ...] = ("action", "bonus", "reaction")
LONGEST_NAME = 60


class Stored(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, rename="kebab"):
    """Campaigns and users' files hold these, so a field is never renamed and a new one has a default."""


class Outcome(Stored, frozen=True, kw_only=True):
    """What a success does to each target."""

    strike: bool = False  # the user's weapon hits, and `damage` adds to it
    damage: Dice = ""
    heal: Dice = ""
    shove: bool = False
    cleanse: bool = False

    condition: ConditionName = ""
    roll: Modifier = 0
    armor: Modifier = 0
    damage_bonus: Modifier = 0

    # Each of these waits for its moment, and is then used up.
    blunt: Dice = ""
    next_hit: Dice = ""
    next_spell: Dice = ""
    next_spell_roll: Modifier = 0
    spares_allies: bool = False
    counter: bool = False

    @property
    def lasting(self) -> "Outcome":
        return structs.replace(self, strike=False, damage="", heal="", shove=False, cleanse=False)


NO_OUTCOME = Outcome()


class Skill(Stored, frozen=True, kw_only=True):
    name: Name
    class_: ClassName = field(name="class")
    cost: Cost
    level: Level = 1
    target: Target | None = None  # without one, whoever is named
    duration: Duration = "instant"
    cooldown: Count = 0
    once: bool = False
    kept_on_failure: bool = False
    no_refresh: bool = False  # its cooldown and its once-only limit outlast the encounter
    opposed: bool = False
    spell: bool = False
    trigger: Trigger | None = None
    needs: Literal["engaged", "apart"] | None = None
    no_stack: tuple[Word, ...] = ()
    notes: Text = ""
    setback: Text = ""
    does: Outcome = NO_OUTCOME
    rider: Outcome = NO_OUTCOME  # besides, on a 1

    @property
    def key(self) -> str:
        return plain(self.name)

    def clashes_with(self, other: "Skill") -> bool:
        return other.key in map(plain, self.no_stack) or self.key in map(plain, other.no_stack)


def check_name(name: str) -> None:
    shown = re.sub("[\u200c\u200d]", "", name)  # emoji and Persian spelling need these joiners
    if not shown.strip() or len(name.strip()) > LONGEST_NAME or not shown.isprintable() or set(name) & set('"“”'):
        raise Refused(f"A name is 1 to {LONGEST_NAME} characters on one line, without quotation marks.")


def check_dice(expression: str, place: str) -> None:
    try:
        dice.parse(expression)
    except dice.DiceError as error:
        raise Refused(f"{place}: {error}") from None


def check_skill(skill: Skill) -> None:
    """Refuse tags that contradict each other."""
    check_name(skill.name)
    if skill.trigger and skill.cost != "reaction":
        raise Refused(f"{skill.name} has a trigger, so its cost must be reaction.")
    if (skill.opposed or skill.needs) and skill.target in ("self", "formation"):
        raise Refused(f"{skill.name} is opposed, or needs a distance, so its target cannot be {skill.target}.")
    for outcome in (skill.does, skill.rider):
        _check_outcome(skill, outcome)


def _check_outcome(skill: Skill, outcome: Outcome) -> None:
    for expression in (outcome.damage, outcome.heal, outcome.blunt, outcome.next_hit, outcome.next_spell):
        if expression:
            check_dice(expression, skill.name)
    if outcome.condition and outcome.condition not in CONDITIONS:
        near = did_you_mean(outcome.condition, CONDITIONS) or f" There are: {', '.join(CONDITIONS)}."
        raise Refused(f'{skill.name}: no condition is called "{outcome.condition}".{near}')
    if skill.duration == "instant" and outcome.lasting != NO_OUTCOME:
        raise Refused(f"{skill.name} leaves an effect, so it needs a duration: round, sustain, encounter or lasting.")
