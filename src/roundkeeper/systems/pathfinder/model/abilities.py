"""One record for a feat, a class feature, a trait, a quality or an item. docs/abilities.md describes each key."""

import re
from typing import Literal

from msgspec import Struct

from roundkeeper.systems.pathfinder.model.spell_facts import Area, Facts
from roundkeeper.systems.pathfinder.model.steps import Action, Formula, Modifier, Save, Score, Step

# The kinds of a caster's powers, which the builder's options hand out, each with the score on which it rests.
SPECIALTIES: dict[str, Score] = {"domain": "wis", "school": "int", "bloodline": "cha"}
# A key is one of these, a colon, and a name: "feat:lunge" is not "monster:lunge".
KINDS = ("feat", "class", "race", "monster", "type", "quality", "armor", "item", "effect", "homebrew", *SPECIALTIES)
# Spent "charges" destroy their item with the last; uses for "ever" leave it whole.
PERIODS = ("day", "week", "charges", "ever")
DEFINED = "defined"  # the kind of the GM's own effects, which anybody can use
CHOICE = "(choice)"  # stands for what its holder chose, or for what a use is `choosing`
_STARTS_A_WORD = re.compile(r"^\w|(?<=[ -])(?!(?:on|the|and|of)\b)\w")

Occasion = Literal[
    "hit",  # its attack has hit and dealt its damage
    "miss",
    "threat",  # its attack threatens a critical hit; deciding confirms it
    "kill",  # its attack has dropped the other
    "hit-rolled",  # an attack roll has hit it; deciding has that rolled again
    "about-to-be-hit",  # deciding turns the blow aside
    "vitals-struck",  # by a critical hit or precision damage; deciding makes it a plain hit
    "about-to-be-damaged",  # by a blow; deciding halves it
    "targeted",  # a spell or a power is aimed at it, whether or not it is immune
    "about-to-be-affected",  # by a spell or a power; deciding stops it
    "was-hit",
    "was-missed",
    "ally-hit",  # an ally's attack has hit the other
    "heals",  # its healing touch has reached the other
    "about-to-be-maneuvered",  # the other's check comes next
    "maneuvered",  # its check for a maneuver, or for a pull, has beaten the other
    "struggle",  # it is about to check to keep a hold on the other, or to break the other's
    "saving-together",  # allies within `feet` face the same save; deciding lets them use its roll
    "save-failed",  # deciding rolls it again
    "succumbed",  # it has failed a save of the figure `dc` against a spell or a power, and has taken what that does
    "check-failed",  # a skill or ability check against a DC; deciding rolls it again
    "attack-failed",  # an attack roll or a confirmation; deciding rolls it again
    "resisted",  # its check against the other's spell resistance has failed; deciding rolls it again
    "cast",  # it has cast a spell, whose level is `n`
    "about-to-die",  # damage has taken it far enough
    "wounded",
    "below-zero",  # damage has just taken it there, and it has not yet fallen
    "downed",
    "died",  # the other is the foe whose turn it is, if it is a foe's
    "encounter-start",
    "turn-start",
    "turn-end",
    "foe-arrives",  # the other has moved into a square
    "foe-withdraws",  # from beside it; deciding follows the other
    "foe-near",  # the other starts its turn within `feet`
    "gaze",  # likewise, and meets its eyes
    "foe-lingers",  # the other ends its turn within `feet`
    "grappling",  # it has won a grapple check against the other
    "holding",  # its turn ends with the other in its grip
    "rend",  # `hits` blows of its `attack` have hit the other
    "engulf",  # it has engulfed the other
    "presence",  # it attacks; for foes within `feet` who have fewer Hit Dice, once each
    "charge",  # the damage takes the place of that of its `attack`
    "swallow",  # it can swallow whole, and this befalls whoever is inside
    "trample",  # it can trample, and this befalls whoever is underfoot
]
OF_ITS_BLOWS = ("hit", "miss", "threat", "kill")
OF_PROCEDURES = ("presence", "charge", "swallow", "trample")  # these take only a save and steps
FreeManeuver = Literal["grab", "trip", "attach", "pull", "push"]
ANY_NUMBER = 999  # of targets
USUAL_FEET = 30  # of an aura or a gaze


class ExtraDice(Facts, frozen=True, kw_only=True):
    """They join a weapon's hit, so that damage reduction and each resistance meet them once. Never multiplied."""

    dice: Formula
    kind: tuple[str, ...] = ()  # nothing for the weapon's own; "precision"; or an energy
    when: tuple[str, ...] = ()


class Cost(Facts, frozen=True, kw_only=True):
    action: Action | None = None  # a use takes a standard action if this is left out, and anything else none
    points: Formula = 1  # from the pool, if there is one
    pool: str = ""  # the key of another ability, whose pool pays
    once_per: Literal["", "round", "target-day", "target-saved"] = ""  # the last spares only one who saves
    quicker: dict[Action, int] = {}  # the level from which it takes each of these instead
    recharge: str = ""  # a span
    provokes: bool = False


class SaveAllowed(Facts, frozen=True, kw_only=True):
    of: Save
    dc: Formula
    on_save: Literal["negates", "half", "partial"] = "negates"


class Deed(Facts, frozen=True, kw_only=True):
    """What a use and a trigger share."""

    when: tuple[str, ...] = ()
    cost: Cost = Cost()
    save: SaveAllowed | None = None
    against: tuple[str, ...] = ()  # what it counts as, for immunities, saves and, with "spell", spell resistance
    does: tuple[Step, ...] = ()  # to the target, or to the other creature
    to_self: tuple[Step, ...] = ()
    cued: bool = False  # the GM is shown a card, and says whether its save and steps are played
    choices: tuple[str, ...] = ()  # without one the first is taken; "any" lets a named function judge the words


class Trigger(Deed, frozen=True, kw_only=True):
    on: Occasion
    optional: bool = False
    chance: Formula = 0  # it happens on a d100 at or under this; 0 for always
    decides: bool = False  # the occasion goes its holder's way
    one_of: str = ""  # of the triggers that share this word, one is chosen
    opportunity: bool = False  # it is an attack of opportunity on the other, and due only if one can be made
    feet: Formula = 0  # of "foe-near", "gaze" and "presence"; 0 for 30
    around: Formula = 0  # it befalls everybody within so many feet of its holder, in place of the other
    attack: str = ""  # of "hit", "rend" and "charge"
    hits: int = 2
    is_standing: bool = False  # its card only says that a standing ability now counts, once an encounter
    ends_mark: bool = False  # the marks that its `when` names are used up


class Summons(Facts, frozen=True, kw_only=True):
    creatures: tuple[str, ...]
    odds: tuple[int, ...] = ()  # of several, the highest d100 that brings each
    count: str | int = 1  # a number or dice
    lasts: str  # a span; or "permanent", and they are no summoned creatures
    side: Literal["own", "against", "nobody's"] = "own"
    serves: tuple[str, ...] = ()  # what its holder must be, or they turn on it


class Cloud(Facts, frozen=True, kw_only=True):
    """What a use leaves in its area."""

    terrain: tuple[str, ...]
    lasts: str = ""  # a span; or nothing, until `stop`
    grows_to: int = 0  # feet, by 10 a round


class Outcome(Facts, frozen=True, kw_only=True):
    """One row of a table that is rolled on d100."""

    up_to: int
    says: str
    use: "Use | None" = None  # without one it is the GM's to play; beyond its `feet` it fails, or its area falls short


class Metamagic(Facts, frozen=True, kw_only=True):
    """What `cast .. using` adds to a spell, in the spell's own slot."""

    word: str  # "empowered"
    up_to: int = 9  # the spell's level


class Touch(Facts, frozen=True, kw_only=True):
    """The attack roll that a use takes."""

    kind: Literal["melee", "ranged"]
    increment: int = 0  # of range, for one that is thrown
    armor_counts: bool = False  # it is against normal AC


class OwnCheck(Facts, frozen=True, kw_only=True):
    """The check that a use takes of its holder."""

    of: tuple[str, ...]  # a score, or skills, of which the best is rolled
    dc: Formula
    or_else: tuple[Step, ...] = ()  # what a failure does to its holder; without any, a failure wastes the use


class Use(Deed, frozen=True, kw_only=True):
    targets: Formula = 0  # the most creatures that it is aimed at; 0 for its holder, or for an area
    feet: Formula = 0  # 0 for any
    touch: Literal["melee", "ranged"] | Touch | None = None  # the word alone is a plain one of that kind
    stores: Formula = 0  # its choice is a spell of up to this level, and each of its holder's own gets a button
    engulfs: bool = False  # whoever fails is pinned inside its holder, and takes the damage each turn
    area: Area | None = None
    from_level: dict[str, int] = {}  # the class level that a choice takes
    only_for: dict[str, str] = {}  # a tag that its holder must meet, for a choice
    check: OwnCheck | None = None
    safe_within: int = 0  # feet from its holder, where its area spares all
    spell_like: Score | None = None  # it provokes and takes concentration, by this score, and counts as a spell
    spell: str = ""  # it casts this at `cl`; or, with CHOICE, the one chosen
    refusal: str = ""  # follows its holder's name where `when` does not hold
    perceived: tuple[Literal["heard", "seen"], ...] = ()  # by those whom it affects
    # It lasts until it is stopped, and each round takes its points again. "actively": only while its holder can act.
    kept_up: bool | Literal["actively"] = False
    takes_rounds: int = 0  # its steps come once it has been kept up so long, and then it stops
    afterwards: tuple[Step, ...] = ()  # for its holder as it stops, with the figure `rounds`
    marks: tuple[Step, ...] = ()  # what its holder has against each target alone, until that one is dead
    stop: Action | None = None  # for this action, `stop` ends what it has left on its holder
    procedure: str = ""  # a named function that carries out the whole use
    weapon: str = ""  # a tag that the weapon of its attack must have
    each_once: bool = False  # each entry of its choices is a part of its item, and is then gone
    summons: Summons | None = None  # for the procedure "call creatures"
    fills: Cloud | None = None  # for the procedure "fill an area"
    outcomes: tuple[Outcome, ...] = ()  # for the procedure "roll on its table"
    hint: str = ""  # on its button, with formulas in braces worked out

    @property
    def attack_roll(self) -> Touch | None:
        return Touch(kind=self.touch) if isinstance(self.touch, str) else self.touch


class Toggle(Facts, frozen=True, kw_only=True):
    """A word on an attack. Dice and triggers with the tag "toggled" count only on such an attack."""

    cost: Cost = Cost()
    lasts: Literal["blow", "action", "round"] = "round"  # a round is until its holder's next turn
    goes_with: Literal["", "attack", "full-attack"] = ""  # the one command that takes it, and reads its numbers
    modifiers: tuple[Modifier, ...] = ()
    on_own_turn: tuple[Modifier, ...] = ()  # these end with the turn
    grants: tuple[str, ...] = ()
    needs: Literal["", "melee", "ranged", "unarmed"] = ""


class Aura(Facts, frozen=True, kw_only=True):
    """It rests on whoever is near its conscious holder. With a use that is kept up, only while that lasts."""

    feet: Formula = 0  # 0 for any distance
    only: tuple[str, ...] = ()
    perceived: tuple[Literal["heard", "seen"], ...] = ()
    or_seen: bool = False  # its holder may choose, as it starts, to have it seen instead
    modifiers: tuple[Modifier, ...] = ()
    conditions: tuple[str, ...] = ()
    grants: tuple[str, ...] = ()


class OwnAttack(Facts, frozen=True, kw_only=True):
    """One that an item brings. With a use it is made by that, and otherwise like any other."""

    name: str
    damage: str
    kind: tuple[str, ...]
    enhancement: int = 0
    count: int = 1
    threat: int = 20
    increment: int = 0  # it is ranged, if it has one
    thrown: bool = False  # so Strength adds to its damage
    bab: int = 0  # its own, in place of its owner's
    unaided: bool = False  # it strikes by itself, as often as its owner's base attack bonus allows


class Ability(Facts, frozen=True, kw_only=True):
    summary: str = ""

    # How a stat block names it.
    also: tuple[str, ...] = ()
    lists: bool = False  # its brackets name other abilities, as those of rage powers do
    only_listed: bool = False  # elsewhere than in such brackets, its name means something else
    chooses: Literal["", "foe", "energy", "weapon", "group", "text"] = ""  # what CHOICE is read as
    printed: dict[str, str] = {}  # by figure: a pattern with # for the number, which stays as an offset
    of: tuple[str, ...] = ()  # the classes whose levels are its `cl`
    behind: dict[str, int] = {}  # other classes whose levels count, less so many
    level: int = 0  # at which they give it to a block that prints none of their features
    unprinted: bool = False  # books never print it, so that level always gives it
    any_creature: bool = False  # a monster's paragraph of this name is this feature too
    paragraph: str = ""  # a pattern that a monster's paragraph of its name must hold; its groups list the choices
    family: tuple[str, ...] = ()  # the types and subtypes whose blocks name it with no paragraph
    each: bool = False  # its brackets list several choices, each with its own `n`
    variants: dict[str, str] = {}  # by a pattern for its brackets: the key of the record that it then is

    slot: str = ""  # of an item: where it must be worn
    takes: Literal["", "quality", "armor"] = ""  # the kind of qualities that an item's name may add

    figures: dict[str, Formula] = {}
    pool: Formula = ""
    per: str = "day"  # one of PERIODS, or the key of an ability that refills it as it begins
    borrows: Cost | None = None  # whose pool pays for it, unless its block prints uses of its own
    counted_as: str = ""  # the name under which campaigns count its uses, if that is not its own
    when: tuple[str, ...] = ()  # what its holder must be, for any of it to count
    includes: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()

    modifiers: tuple[Modifier, ...] = ()
    dice: tuple[ExtraDice, ...] = ()
    grants: tuple[str, ...] = ()
    negative_levels: dict[str, int] = {}  # by a tag: on such a creature, while it holds or wears the item
    metamagic: Metamagic | None = None
    attack: OwnAttack | None = None
    maneuver: FreeManeuver | None = None  # made for free on a hit, with the attacks that name it after "plus"
    toggle: Toggle | None = None
    triggers: tuple[Trigger, ...] = ()
    use: Use | None = None
    aura: Aura | None = None
    in_totals: bool = False  # a block's totals hold all that it does
    left_to_gm: str = ""  # shown when it is used or set off, with formulas in braces worked out


class Held(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An ability on a profile or an effect. Campaigns store these."""

    key: str
    choice: str = ""
    figures: dict[str, int] = {}  # fixed, in place of their formulas
    weapon: str = ""  # a quality that is lent to this kind of weapon alone
    own: Ability | None = None  # its record, unless that comes with Roundkeeper

    def __hash__(self) -> int:
        return hash((self.key, self.choice))


def name_in(key: str) -> str:
    return key.partition(":")[2]


def title_of(key: str) -> str:
    """As the books write it.

    >>> title_of("feat:ride-by attack"), title_of("feat:shot on the run"), title_of("class:rage")
    ('Ride-By Attack', 'Shot on the Run', 'rage')
    """
    name = name_in(key)
    return _STARTS_A_WORD.sub(lambda found: found[0].upper(), name) if kind_in(key) == "feat" else name


def kind_in(key: str) -> str:
    return key.partition(":")[0]


def has_secret_name(key: str) -> bool:
    """Players are not told what the GM's own effects are called, even when they use one."""
    return kind_in(key) == DEFINED
