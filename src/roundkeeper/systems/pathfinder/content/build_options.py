"""Races, classes, feats and items as data. docs/homebrew.md describes each key."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from roundkeeper.systems.pathfinder.model.profile import Section, Size
from roundkeeper.systems.pathfinder.model.spell_facts import Facts
from roundkeeper.systems.pathfinder.model.steps import Formula, Modifier, Power, Save, Score

Tradition = Literal["arcane", "divine"]
Rate = Literal["full", "three-quarters", "half"]


class Needs(Facts, frozen=True, kw_only=True):
    """Prerequisites. In a list, `a|b` is either, and `(same)` stands for the feat's own choice."""

    scores: dict[Score, int] = {}
    bab: int = 0
    level: int = 0
    caster_level: int = 0
    classes: dict[str, int] = {}
    ranks: dict[str, int] = {}
    fields: dict[str, int] = {}  # how many fields of a skill must have those ranks
    amounts: dict[str, int] = {}  # of boons: the dice of a sneak attack
    feats: tuple[str, ...] = ()
    features: tuple[str, ...] = ()  # the names of boons or of options
    proficient: tuple[str, ...] = ()
    races: tuple[str, ...] = ()  # any one of these
    alignments: tuple[str, ...] = ()  # any one of these
    languages: tuple[str, ...] = ()
    spells: dict[Literal["arcane", "divine", "any"], int] = {}  # the level that it must be able to cast
    choice: tuple[str, ...] = ()  # the feat's own must be one of these kinds: "martial", "crossbow", "craft"
    other: str = ""  # what only the GM can judge


class NaturalAttack(Facts, frozen=True, kw_only=True):
    name: str
    count: int = 1
    dice: str  # for the size of an animal's form; for a Medium creature otherwise
    riders: tuple[str, ...] = ()
    mighty: bool = False  # it adds half its Strength again, even among others
    alone: bool = False  # it is made in place of the others

    def __post_init__(self) -> None:
        if self.count < 1 or not re.fullmatch(r"[1-9]\d?d[1-9]\d?", self.dice):
            raise ValueError('a natural attack needs a count of 1 or more, and dice such as "1d6"')


class Boon(Facts, frozen=True, kw_only=True):
    """One thing that a race, a class, an option, a feat or an item gives. A later one of the same name replaces it."""

    name: str
    level: int = 1  # of the class that gives it; of the character, for the rest
    also_from: dict[str, int] = {}  # other classes that give it, each at a level. Given twice, it has one more use
    section: Section | Literal["unlisted", "note"] = "quality"  # where a stat block prints it
    called: str = ""  # what a stat block prints in place of its name: "greater rage"
    doubled: str = ""  # and what it prints if two classes give it
    scores: dict[Score, int] = {}  # the least that it takes
    ranks: int = 0  # more skill ranks to spend
    slots: tuple[int, ...] = ()  # one more spell a day of each of these levels, in its best casting class
    amount: Formula = 0  # `n` in its formulas; two classes' amounts for one name add up
    adds_to: tuple[str, ...] = ()  # other boons, which get its amount in its stead
    detail: str = ""  # with formulas in braces: "+{n}d6"
    summary: str = ""
    unless: tuple[Literal["armor", "medium", "heavy", "shield", "load"], ...] = ()  # what takes its modifiers away
    modifiers: tuple[Modifier, ...] = ()
    grants: tuple[str, ...] = ()
    feats: tuple[str, ...] = ()
    class_skills: tuple[str, ...] = ()
    proficiencies: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()  # known for free
    domain_spells: tuple[str, ...] = ()  # from level 1 up, for the extra slot of each level
    school: str = ""  # whose spells may fill the extra slot of each level
    opposed: str = ""  # a school whose spells take two slots
    spell_like: tuple[str, ...] = ()
    ability: str = ""  # the key of the record that plays it, whose pool is its `uses` and whose `dc` is its own
    choice: str = ""  # for that record
    power: Power | None = None
    uses: Formula = 0  # a day, of its power or of each spell-like ability; 0 for no limit
    dc: Formula = 0
    counts: dict[str, str] = {}  # more figures for its formulas: how often each of these feats was taken
    attacks: tuple[NaturalAttack, ...] = ()
    passes_on: "tuple[Boon, ...]" = ()  # of an "animal companion" or "familiar": the animal's, by its effective level
    bonus_languages: tuple[str, ...] = ()  # more to choose from
    bloodline_spells: tuple[str, ...] = ()  # from level 1 up, known from class levels 3, 5, 7 and so on
    more_known: Formula = 0  # spells known, of any level
    spell_dc: dict[str, int] = {}  # by school or subschool
    stands_in: dict[str, tuple[str, ...]] = {}  # a skill whose total may replace those of others


class Pick(Facts, frozen=True, kw_only=True):
    """A choice to be made: from a list of options, or of feats."""

    name: str  # its key in a character's file
    at: tuple[int, ...] = ()  # class levels, one given twice for two choices; nothing for at once
    options: str = ""
    among: tuple[str, ...] = ()  # only these of its options
    feats: tuple[str, ...] = ()  # names, "type:combat", or "any"
    again: bool = False  # it must be an option that is taken already, and counts once more
    up_to: Formula = 0  # the highest `rank` of option that it allows
    free: bool = False  # the feat's prerequisites do not apply


class Giver(Facts, frozen=True, kw_only=True):
    summary: str = ""
    needs: Needs = Needs()
    boons: tuple[Boon, ...] = ()
    picks: tuple[Pick, ...] = ()


class Form(Facts, frozen=True, kw_only=True):
    """A companion or a familiar as it starts, or how it grows. Figures add up; size and attacks replace."""

    level: int = 1  # its master's effective level
    size: Size | None = None
    speeds: dict[str, int] = {}  # "land", "fly"..
    maneuverability: str = ""
    natural_armor: int = 0
    scores: dict[Score, int] = {}
    attacks: tuple[NaturalAttack, ...] = ()
    skills: tuple[str, ...] = ()  # where its ranks go
    boons: tuple[Boon, ...] = ()


class Option(Giver, frozen=True, kw_only=True):
    """A domain, a bloodline, a rage power, a favored enemy."""

    forms: tuple[Form, ...] = ()  # of a companion or a familiar
    most: int = 0  # how often, if there is a limit to that
    also: tuple[str, ...] = ()  # what a stat block calls the class of one who took it: "evoker"
    rank: int = 0
    repeatable: bool = False


class FeatFacts(Giver, frozen=True, kw_only=True):
    types: tuple[str, ...] = ()  # "combat", "metamagic", "item creation", "critical"
    choice: Literal["", "weapon", "skill", "school", "text"] = ""
    repeatable: bool = False  # even with the same choice


class Stature(Facts, frozen=True, kw_only=True):
    inches: int
    pounds: int
    dice: str  # added to the inches, and times `pounds_each` to the pounds
    pounds_each: int


class Race(Giver, frozen=True, kw_only=True):
    size: Size = "medium"
    type: str = "humanoid"
    subtypes: tuple[str, ...] = ()
    speed: int = 30
    scores: dict[Score, int] = {}
    languages: tuple[str, ...] = ("Common",)
    bonus_languages: tuple[str, ...] = ()  # nothing for any
    extra_ranks: int = 0  # a level
    favored_classes: int = 1
    adult: int = 0
    starting_age: dict[Literal["intuitive", "self-taught", "trained"], str] = {}
    aging: tuple[int, ...] = ()  # middle age, old and venerable
    stature: dict[Literal["female", "male"], Stature] = {}


class Spellcasting(Facts, frozen=True, kw_only=True):
    kind: Literal["prepared", "known"]
    tradition: Tradition
    ability: Score
    spell_list: str = ""  # another class's, for homebrew
    book: bool = False  # it prepares only what its book holds
    aligned: bool = False  # it casts no spell of an alignment opposed to its own
    shuns_metal: bool = False  # metal armor or a metal shield stops its spells
    trades_for: tuple[str, ...] = ()  # words of the spells that a prepared one may become; the second if it is evil
    levels_behind: int = 0  # its caster level
    # One row a class level and one figure a spell level, from 0. -1 is none; 0 is bonus spells only.
    per_day: tuple[tuple[int, ...], ...]
    known: tuple[tuple[int, ...], ...] = ()


class Continuation(Facts, frozen=True, kw_only=True):
    """The part of another class to which a prestige class adds its levels."""

    of: str
    boons: tuple[str, ...] = ()
    option: str = ""  # its list and its name: "bloodline:draconic"
    behind: int = 0  # so many of its levels do not count


class ClassFacts(Giver, frozen=True, kw_only=True):
    kind: Literal["core", "npc", "prestige"] = "core"
    die: int
    bab: Rate
    good_saves: tuple[Save, ...] = ()
    ranks: int
    class_skills: tuple[str, ...] = ()
    proficiencies: tuple[str, ...] = ()  # "simple", "martial", "light", "medium", "heavy", "shields", or an item
    gold: str = ""  # dice
    training: Literal["intuitive", "self-taught", "trained"] = "intuitive"
    key_scores: tuple[Score, ...] = ()  # the most important first
    casting: Spellcasting | None = None
    advances: tuple[Tradition | Literal["any"], ...] = ()  # an earlier class's spellcasting, one for each entry
    advances_at: tuple[int, ...] = ()
    continues: Continuation | None = None
    counts_as: tuple[str, ...] = ()  # classes to whose levels it adds its own, for prerequisites

    @property
    def most_levels(self) -> int:
        return 10 if self.kind == "prestige" else 20


class ItemFacts(Giver, frozen=True, kw_only=True):
    cost: float = 0
    weight: float = 0
    category: str = "gear"
    slot: str = ""
    magic: bool = False
    also: tuple[str, ...] = ()  # other names
    costs: dict[Annotated[str, Meta(pattern=r"^\+[1-9]$")], float] = {}  # by its bonus, which is `n` in its modifiers
    fitted: bool = False  # a quarter of the weight, for a Small owner
    wears_as: dict[str, int | str] = {}  # where it departs from the armor table, before masterwork eases it
    made_for: str = ""  # the one size that it comes in
    made_as: str = ""  # the weapon or armor that it is in a fight: "+2 longsword"


class Quality(Facts, frozen=True, kw_only=True):
    """A magic weapon's or armor's special ability."""

    of: Literal["weapon", "melee", "ranged", "armor", "shield", "armor or shield"]
    bonus: int = 0  # what it counts as, for the price
    cost: float = 0
    summary: str = ""
    types: tuple[str, ...] = ()  # of damage; the weapon must deal one of them
    riders: tuple[str, ...] = ()
    boons: tuple[Boon, ...] = ()
