"""What a spell, a monster's power, a poison or a hazard does to one creature, as data."""

import re
from typing import Literal

from roundkeeper.systems.pathfinder.model.formulas import ANY_FIGURES, dice_of, split_span
from roundkeeper.systems.pathfinder.model.spell_facts import Area, Facts

Score = Literal["str", "dex", "con", "int", "wis", "cha"]
Save = Literal["fort", "ref", "will"]
Action = Literal["standard", "move", "full-round", "swift", "immediate", "free"]
Formula = str | int

ABILITIES: tuple[Score, ...] = ("str", "dex", "con", "int", "wis", "cha")
SAVES: tuple[Save, ...] = ("fort", "ref", "will")
ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")
BONUS_TYPES = (
    *("untyped", "alchemical", "armor", "circumstance", "competence", "deflection", "dodge", "enhancement"),
    *("inherent", "insight", "luck", "morale", "natural", "profane", "racial", "resistance", "sacred", "shield"),
    *("size", "trait", "natural-enhancement", "armor-enhancement", "shield-enhancement"),
)
# These add up by the stacking rules. docs/abilities.md says what each adds to.
SUMMED_STATS = (
    *ABILITIES,
    *SAVES,
    *("ac", "attack", "damage", "confirm", "saves", "cmb", "cmd", "init", "speed", "reach", "size", "hp"),
    *("skills", "ability-checks", "concentration", "caster-level", "spell-penetration"),
    *("enhancement", "multiplier", "damage-multiplier", "weapon-dice", "damage-taken", "touch-reach"),
    "attacks-on-it",
    *("attacks", "off-hand-attacks", "secondary-attacks", "blows-on-easy-prey", "first-arrows"),
    *("opportunities", "range-increments", "mounted-charge", "easy-squares", "run-times"),
    *("hinders-casting", "summoned-scores", "shield-ac", "channel-dc", "channel-damage"),
)
# Of these only the highest value counts.
RATED_STATS = (
    *("sr", "concealment", "miss-chance", "fast-healing", "light", "increment", "main-hand", "off-hand"),
    *("penetration", "penetration-of-any", "eases-spell-failure", "armor-ease", "flank-guard", "flanker-level"),
    *("unarmed-training", "unarmed-dice"),
)
_STAT_FAMILY = re.compile(
    r"(resist|soak|dr|speed|sense|strikes-as):[a-z ()-]+|arcane-slots:[1-9]|(skill|dc|pool|more):.+"
    r"|(spell-(dc|damage|dice|healing|rounds|time|linger)|summoned-dr):.*"  # by school, subschool or descriptor
)
_STEP_FORMULAS = (
    *("damage", "heal", "ability_damage", "ability_drain", "ability_penalty", "restore", "negative_levels"),
    *("temp_hp", "amount", "cmb", "pierces"),
)


class Modifier(Facts, frozen=True, kw_only=True):
    """A change to one statistic. It counts if every tag of `when` holds; `!tag` must not hold."""

    to: str
    value: Formula
    type: str = "untyped"
    when: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.to not in SUMMED_STATS + RATED_STATS and not _STAT_FAMILY.fullmatch(self.to):
            raise ValueError(f'"{self.to}" is not a statistic')
        if self.type not in BONUS_TYPES:
            raise ValueError(f'"{self.type}" is not a bonus type')


class Step(Facts, frozen=True, kw_only=True):
    """One thing that befalls a target. docs/content.md describes each key."""

    on: Literal["failed", "saved", "always"] = "failed"  # where no save is allowed, "failed" happens
    only: tuple[str, ...] = ()  # what the target must be: "undead", "!evil", "hd<=4", "foe"
    choice: str = ""  # the step belongs to this variant alone: "fire", of resist energy

    damage: Formula = ""
    kind: tuple[str, ...] = ()  # of the damage: "fire", "force", "nonlethal", "bludgeoning"
    pierces: Formula = ""  # the damage meets damage reduction and hardness, less so many points
    heal: Formula = ""
    ability: Score | None = None
    ability_damage: Formula = ""
    ability_drain: Formula = ""
    ability_penalty: Formula = ""
    restore: Formula = ""  # of damage to `ability`, or to every ability
    negative_levels: Formula = ""
    removes: tuple[str, ...] = ()  # conditions, effects by name, or kinds such as "poison"
    kill: bool = False
    affliction: "Affliction | None" = None
    special: str = ""  # the name of a Python function, for the odd effect that needs code
    remind: str = ""  # what is left to the GM
    cmb: Formula = ""  # it reaches only those whose CMD one d20 with this bonus meets
    feeds: bool | Literal["heals"] = False  # its source gains the damage as temporary hit points, or is healed by it
    to_hit: int = 0  # a bonus on the touch attack that delivers it
    save: Save | None = None  # one whom it befalls makes this save, in place of the usual one
    to_save: int = 0  # a bonus on that one's save
    suspends: tuple[str, ...] = ()  # conditions or effects that it has now, for as long as the effect left lasts

    # These leave an effect on the target.
    conditions: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    grants: tuple[str, ...] = ()  # features, or "immune:fire"
    gives: tuple[str, ...] = ()  # abilities, by key: "quality:flaming"
    temp_hp: Formula = ""
    amount: Formula = ""  # what a granted feature may use up: images, or points absorbed
    at_most: int = 0  # a cap on `amount`
    each_turn: "tuple[Step, ...]" = ()  # as the target's turn starts; "failed" and "saved" call for a new save
    afterwards: "tuple[Step, ...]" = ()  # when the effect runs out
    save_ends: bool | Literal["once"] = False  # a new save on each of the target's turns, or on its next, ends it
    ends_on: tuple[Literal["attacking", "damage", "rest", "use"], ...] = ()
    lasts: str = ""  # a span or "permanent", where the source's own duration does not apply
    through_next_turn: bool = False  # it lasts until its source's next turn ends
    adds_up: bool = False  # its time, or its bleed, adds to that of an earlier one that adds up

    def __post_init__(self) -> None:
        amounts = (self.ability_damage, self.ability_drain, self.ability_penalty)
        if any(amounts) and self.ability is None:
            raise ValueError("ability damage, drain and penalties need `ability`")
        for formula in (*self.formulas().values(), *(modifier.value for modifier in self.modifiers)):
            if formula:
                dice_of(formula, ANY_FIGURES)
        if self.lasts not in ("", "permanent"):
            dice_of(split_span(self.lasts)[0], ANY_FIGURES)

    def formulas(self) -> dict[str, Formula]:
        return {name: formula for name in _STEP_FORMULAS if (formula := getattr(self, name))}

    @property
    def leaves_effect(self) -> bool:
        lasting = (self.conditions, self.modifiers, self.grants, self.temp_hp, self.each_turn, self.ability_penalty)
        return any(lasting) or bool(self.gives)


class Affliction(Facts, frozen=True, kw_only=True):
    name: str = ""  # bundled entries take it from their key
    kind: Literal["poison", "disease", "curse"] = "poison"
    delivery: str = "injury"
    save: Save = "fort"
    dc: int = 0  # 0: that of the spell or power that brings it
    onset: str = ""  # a span
    every: str = ""  # a span; without it the effect comes once
    times: int = 0  # 0: until cured
    does: tuple[Step, ...] = ()
    later: tuple[Step, ...] = ()  # the secondary effect, if it differs
    cure: int = 0  # consecutive saves; 0: only magic cures it


class Power(Facts, frozen=True, kw_only=True):
    """A creature's special ability, or the GM's own effect, in a form that the rules can run."""

    name: str
    use: Literal[
        "action",  # `ID use NAME`
        "rider",  # on a hit with an attack that names it
        "aura",  # on each foe within `feet`, as its turn starts
        "presence",  # on foes within `feet` with fewer Hit Dice, when the creature attacks
        "gaze",
        "constrict",  # with each successful grapple check
        "drain",  # on the foe held, as the creature's turn ends
        "rend",  # once `hits` blows of `attack` hit one foe
        "charge",  # its damage replaces that of `attack` on a charge
        "swallow",
        "engulf",  # `ID use engulf`: what it does to those pinned inside it
        "trample",
    ] = "action"
    action: Action = "standard"
    area: Area | None = None
    feet: int = 0  # its range or radius; 0 for any
    increment: int = 0  # of range, for one that is thrown
    touch: Literal["melee", "ranged"] | None = None  # it needs a touch attack
    save: Save | None = None
    dc: int = 0
    on_save: Literal["negates", "half", "partial"] = "negates"
    against: tuple[str, ...] = ()  # for immunities and bonuses on saves: "fear", "mind-affecting", "poison"
    does: tuple[Step, ...] = ()
    retaliates: bool = False  # it also strikes whoever hits the creature with a natural weapon
    once_saved: bool = False  # a creature that saves is safe from it for a day
    takes_rounds: int = 0  # its steps come so much later; a full-round action goes on meanwhile
    recharge: str = ""  # a span
    uses: int = 0  # a day; 0 for no limit
    attack: str = ""
    hits: int = 2
