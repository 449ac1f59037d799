"""A creature as its stat block prints it. Readers fill this in; the rules never change it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from roundkeeper.systems.pathfinder.model.abilities import Held
from roundkeeper.systems.pathfinder.model.cues import Cue
from roundkeeper.systems.pathfinder.model.spell_effects import OwnMagic
from roundkeeper.systems.pathfinder.model.steps import Modifier, Power, Score

Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
Section = Literal["sense", "aura", "hp", "defense", "weakness", "movement", "attack", "quality"]


class Printed(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Campaigns store these, so a field is never renamed and a new one has a default."""


class Attack(Printed, frozen=True, kw_only=True):
    """One entry of a Melee or Ranged line: `2 claws +7 (1d4+3 plus grab)`."""

    name: str  # singular and lower case, with its qualities: "+1 cold iron greataxe", "mwk rapier", "claw"
    count: int = 1
    bonuses: tuple[int, ...] = ()  # empty where no roll is printed, as for a swarm
    damage: str | None = None  # the first damage expression, without spaces: "1d4+3"
    damage_kind: str = ""  # words on that expression, in lower case: "fire", "nonlethal", "str", "con drain"
    threat: int = 20
    multiplier: int = 2
    touch: bool = False
    riders: tuple[str, ...] = ()  # each on its own: "grab", "1d6 fire", "poison"


class Trait(Printed, frozen=True, kw_only=True):
    """A named entry of a list: `constrict (2d6+4)`, `sneak attack +2d6`, `darkvision 60 ft.`."""

    name: str  # lower case, without figures: "constrict", "sneak attack", "darkvision"
    detail: str = ""  # all the rest, without the outer brackets: "2d6+4", "+2d6", "60 ft."
    section: Section = "quality"


class SpecialAbility(Printed, frozen=True, kw_only=True):
    """A paragraph under SPECIAL ABILITIES."""

    name: str
    kind: str = ""  # "Ex", "Su", "Sp" or nothing
    text: str = ""


class Situational(Printed, frozen=True, kw_only=True):
    """A figure that counts only sometimes: `+2 vs. fear`, `(+11 grapple)`, `(+27 jump)`."""

    value: int | None  # None where only words are printed: "can't be tripped"
    when: str  # lower case, without "vs.": "fear", "grapple", "jump"
    only: str = ""  # the one save or AC that it is printed beside: "will", "touch"; nothing for all of them


class Reduction(Printed, frozen=True, kw_only=True):
    amount: int
    bypass: str  # as printed: "cold iron or good", "—"


class Skill(Printed, frozen=True, kw_only=True):
    name: str  # "Perception", "Knowledge (planes)"
    total: int
    situational: tuple[Situational, ...] = ()  # totals, not bonuses
    untrained: bool = False  # said so of a character on paper


class Feat(Printed, frozen=True, kw_only=True):
    name: str  # lower case, without the bonus-feat mark: "weapon focus"
    choice: str = ""  # "longsword"; a feat printed with several choices appears once for each


class Belonging(Printed, frozen=True, kw_only=True):
    """One piece of gear. `shortbow with 20 arrows` is two: a shortbow, and 20 of "arrow"."""

    name: str  # singular and lower case: "+1 full plate", "potion of haste", "cloak of resistance +1"
    count: int = 1
    detail: str = ""  # what its brackets said, other than a count: "CL 1st, 20 charges", "+4 Str"


class ListedSpell(Printed, frozen=True, kw_only=True):
    name: str  # lower case and spoken order, without marks or metamagic: "greater dispel magic"
    count: int = 1  # prepared copies
    dc: int | None = None
    domain: bool = False
    metamagic: tuple[str, ...] = ()  # as printed: "quickened", "empowered"
    note: str = ""  # the rest of its brackets: "self only"


class SpellLine(Printed, frozen=True, kw_only=True):
    """One line of a spell list: `2nd (4/day)—..`, `At will—..`, `3/day—..`."""

    level: int | None = None  # None for spell-like abilities
    uses: int | None = None  # the printed number for each period; None if there is none
    period: str = ""  # "day", "week", "at will", "constant"; nothing for prepared spells
    spells: tuple[ListedSpell, ...] = ()


class Casting(Printed, frozen=True, kw_only=True):
    kind: Literal["prepared", "known", "spell-like"]
    source: str = ""  # the heading's first words, in lower case: "wizard", "domain", "bloodline"
    caster_level: int | None = None
    concentration: int | None = None
    lines: tuple[SpellLine, ...] = ()


class Precast(Printed, frozen=True, kw_only=True):
    """A spell that is cast before the fight. Its share is kept here, so that a corrected spell moves no total."""

    spell: str
    caster_level: Annotated[int, Meta(ge=1)] = 1
    choice: str = ""  # "fire"; or the kind of weapon that it is on
    extended: bool = False
    points: Annotated[int, Meta(ge=0)] = 0  # that it can still stop, where the block says
    modifiers: tuple[Modifier, ...] = ()  # what the printed totals hold of it; their values are numbers
    beneath: tuple[Modifier, ...] = ()  # the lower resistance or the like that is left when it ends
    entries: tuple[str, ...] = ()  # the printed senses, defenses and immunities that end with it
    running: bool = True  # otherwise the tactics only say that it would be cast

    def __post_init__(self) -> None:
        if not all(isinstance(each.value, int) for each in self.modifiers + self.beneath):
            raise ValueError("the share of a spell in the totals is a number, not a formula")


class SpellSlots(Printed, frozen=True, kw_only=True):
    """What one class may prepare each day."""

    source: str  # the class
    ability: Score = "cha"
    slots: tuple[int, ...]  # by spell level, from 0
    spell_list: str = ""  # another class's
    added: tuple[tuple[str, int], ...] = ()  # spells from beyond that list, with their levels
    book: tuple[str, ...] | None = None  # None if it needs none, or nobody knows what is in it
    domain_spells: tuple[tuple[str, int], ...] = ()  # for the extra slot of each level
    school: str = ""  # whose spells fill that slot instead
    opposed: tuple[str, ...] = ()  # schools whose spells take two slots
    barred: tuple[str, ...] = ()  # the descriptors that its alignment forbids
    own_magic: OwnMagic | None = None  # its caster's; this is never stored


class PreparedSpell(Printed, frozen=True, kw_only=True):
    name: str
    level: int  # its own, or that to which it is heightened
    metamagic: tuple[str, ...] = ()
    domain: bool = False


class PreparedLevel(Printed, frozen=True, kw_only=True):
    """It takes the place of one line of a spell list."""

    source: str
    slot: int
    spells: tuple[PreparedSpell, ...] = ()  # one for each copy


class Origin(Printed, frozen=True, kw_only=True):
    """Which character a sheet was derived from, and what the next update must know of this reading of its file."""

    id: str = ""  # its file's; a file that Roundkeeper never wrote has none
    place: str = ""  # stands for the file's path
    formerly: str = ""  # its name while its file had no id
    companion: str = ""  # which of that character's animals it is: "familiar: owl"
    npc: bool = False
    gold: int = 0  # the copper that the file gives it to spend
    states_gold: bool = False  # otherwise that is the usual for its level
    costs: tuple[int, ...] = ()  # the copper paid for one of each of its belongings
    given: int = 0  # levels that its file had from `level-up` before files were marked, and that wait here
    unknown: tuple[str, ...] = ()  # the belongings that the shop did not know


class Profile(Printed, frozen=True, kw_only=True, dict=True):
    name: str
    cr: str | None = None
    xp: int | None = None
    race: str = ""  # "human", from "Human warrior 3"
    classes: tuple[tuple[str, int], ...] = ()  # (("warrior", 3),)
    alignment: str = ""  # "LE"
    size: Size = "medium"
    type: str = "humanoid"
    subtypes: tuple[str, ...] = ()
    init: int = 0

    ac: int = 10
    touch: int = 10
    flat_footed: int = 10
    ac_parts: tuple[tuple[str, int], ...] = ()  # lower case: (("armor", 4), ("dex", 1), ("natural", 2))
    ac_situational: tuple[Situational, ...] = ()  # bonuses: "+2 deflection vs. evil" is 2, "deflection vs. evil"
    hp: int = 1
    hit_dice: str = ""  # "3d10+6"
    level: int = 1  # how many Hit Dice that is
    fort: int = 0
    ref: int = 0
    will: int = 0
    save_situational: tuple[Situational, ...] = ()  # bonuses, not totals
    dr: tuple[Reduction, ...] = ()
    immune: tuple[str, ...] = ()
    resist: tuple[tuple[str, int], ...] = ()
    vulnerable: tuple[str, ...] = ()  # "fire", from "vulnerability to fire"
    sr: int | None = None

    speed: int | None = 30  # on land; None for a creature that has no land speed
    other_speeds: tuple[tuple[str, int], ...] = ()  # (("fly", 60), ("swim", 30))
    maneuverability: str = ""
    melee: tuple[tuple[Attack, ...], ...] = ()  # alternatives, each the attacks made together
    ranged: tuple[tuple[Attack, ...], ...] = ()
    space: float | None = None  # None where the line is left out, so that the size decides
    reach: int | None = None
    special_reach: tuple[Situational, ...] = ()  # "(10 ft. with tail)" is 10, "tail"
    casting: tuple[Casting, ...] = ()
    precast: tuple[Precast, ...] = ()

    scores: tuple[int | None, ...] = (10, 10, 10, 10, 10, 10)  # Str, Dex, Con, Int, Wis, Cha; None for a dash
    bab: int = 0
    cmb: int | None = 0
    cmb_situational: tuple[Situational, ...] = ()  # totals, one entry a maneuver
    cmd: int | None = 10
    cmd_situational: tuple[Situational, ...] = ()
    feats: tuple[Feat, ...] = ()
    skills: tuple[Skill, ...] = ()  # with Perception from the Senses line where the Skills line lacks it
    languages: tuple[str, ...] = ()
    gear: tuple[Belonging, ...] = ()  # Gear, Combat Gear, Other Gear, and the brackets of a Treasure line

    traits: tuple[Trait, ...] = ()
    specials: tuple[SpecialAbility, ...] = ()
    notes: tuple[tuple[str, str], ...] = ()  # labelled prose: Environment, During Combat, Domains..
    problems: tuple[str, ...] = ()  # each names a line and quotes the text that was not understood
    text: str = ""  # the block as it was pasted
    # What a built character knows of itself, and a printed block does not say.
    bonuses: tuple[tuple[str, Modifier], ...] = ()  # each with its label; the totals above hold them already
    grants: tuple[str, ...] = ()
    ranks: tuple[tuple[str, int], ...] = ()  # by skill
    spell_slots: tuple[SpellSlots, ...] = ()
    powers: tuple[Power, ...] = ()
    cues: tuple[Cue, ...] = ()  # the GM's corrections to how its paragraphs were read
    abilities: tuple[Held, ...] = ()  # beside those that its feats, traits and gear name
    homebrew: tuple[Held, ...] = ()  # the table's own records for such names, so that they travel with it
    own_magic: OwnMagic | None = None  # likewise its spells
    given: tuple[Held, ...] = ()  # by the GM at the table, so its totals do not hold these
    withheld: tuple[str, ...] = ()  # the keys of those that the GM has taken away
    experience: int | None = None  # the XP that it has, by its file
    origin: Origin | None = None
    on_paper: bool = False  # known by its totals alone
    casting_score: int = 10  # of one on paper, whose class is not known
    blanks: tuple[str, ...] = ()  # the figures above that only stand in, by their names in blanks.py
