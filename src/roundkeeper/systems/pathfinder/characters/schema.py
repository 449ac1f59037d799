"""Races, classes, feats and items as data. docs/homebrew.md describes each key."""

from typing import Literal

from roundkeeper.systems.pathfinder.content.spell_facts import Facts
from roundkeeper.systems.pathfinder.content.steps import Ability, Formula, Modifier, Power, Save
from roundkeeper.systems.pathfinder.creatures.profile import Section, Size

Tradition = Literal["arcane", "divine"]
Rate = Literal["full", "three-quarters", "half"]


class Needs(Facts, frozen=True, kw_only=True):
    """Prerequisites. In a list, `a|b` is either, and `(same)` stands for the feat's own choice."""

    scores: dict[Ability, int] = {}
    bab: int = 0
    level: int = 0
    caster_level: int = 0
    classes: dict[str, int] = {}
    ranks: dict[str, int] = {}
    feats: tuple[str, ...] = ()
    features: tuple[str, ...] = ()  # the names of boons or of options
    proficient: tuple[str, ...] = ()
    races: tuple[str, ...] = ()  # any one of these
    alignments: tuple[str, ...] = ()  # any one of these
    languages: tuple[str, ...] = ()
    spells: dict[Literal["arcane", "divine", "any"], int] = {}  # the level that it must be able to cast
    other: str = ""  # what only the GM can judge


class Boon(Facts, frozen=True, kw_only=True):
    """One thing that a race, a class, an option, a feat or an item gives. A later one of the same name replaces it."""

    name: str
    level: int = 1  # of the class that gives it; of the character, for the rest
    section: Section | Literal["unlisted"] = "quality"  # where a stat block prints it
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
    power: Power | None = None
    uses: Formula = 0  # a day, of its power or of each spell-like ability; 0 for no limit
    dc: Formula = 0


class Pick(Facts, frozen=True, kw_only=True):
    """A choice to be made: from a list of options, or of feats."""

    name: str  # its key in a character's file
    at: tuple[int, ...] = ()  # class levels, one given twice for two choices; nothing for at once
    options: str = ""
    feats: tuple[str, ...] = ()  # names, "type:combat", or "any"
    free: bool = False  # the feat's prerequisites do not apply


class Giver(Facts, frozen=True, kw_only=True):
    summary: str = ""
    needs: Needs = Needs()
    boons: tuple[Boon, ...] = ()
    picks: tuple[Pick, ...] = ()


class Option(Giver, frozen=True, kw_only=True):
    """A domain, a bloodline, a rage power, a favored enemy."""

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
    scores: dict[Ability, int] = {}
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
    ability: Ability
    spell_list: str = ""  # another class's, for homebrew
    book: bool = False  # it prepares only what its book holds
    levels_behind: int = 0  # its caster level
    # One row a class level and one figure a spell level, from 0. -1 is none; 0 is bonus spells only.
    per_day: tuple[tuple[int, ...], ...]
    known: tuple[tuple[int, ...], ...] = ()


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
    key_scores: tuple[Ability, ...] = ()  # the most important first
    casting: Spellcasting | None = None
    advances: tuple[Tradition | Literal["any"], ...] = ()  # an earlier class's spellcasting, one for each entry
    advances_at: tuple[int, ...] = ()

    @property
    def most_levels(self) -> int:
        return 10 if self.kind == "prestige" else 20


class ItemFacts(Giver, frozen=True, kw_only=True):
    cost: float = 0
    weight: float = 0
    category: str = "gear"
    slot: str = ""
    magic: bool = False


class Quality(Facts, frozen=True, kw_only=True):
    """A magic weapon's or armor's special ability."""

    of: Literal["weapon", "melee", "ranged", "armor", "shield", "armor or shield"]
    bonus: int = 0  # what it counts as, for the price
    cost: float = 0
    summary: str = ""
    riders: tuple[str, ...] = ()
    boons: tuple[Boon, ...] = ()
