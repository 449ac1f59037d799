"""What a spell does, and a table's own spells as they travel with a creature."""

from typing import Literal

from roundkeeper.systems.pathfinder.model.abilities import Ability, Held
from roundkeeper.systems.pathfinder.model.spell_facts import Area, Facts, SpellFacts
from roundkeeper.systems.pathfinder.model.steps import Action, Formula, Modifier, Save, Score, Step
from roundkeeper.systems.pathfinder.model.walls import WallFacts


class ZoneFacts(Facts, frozen=True, kw_only=True):
    terrain: tuple[str, ...] = ()
    does: tuple[Step, ...] = ()  # to each creature that enters it or starts its turn there
    keeps_out: int = 0  # spells of up to this level
    inside: tuple[Step, ...] = ()  # their modifiers and grants rest on a creature while it is in the area
    follows: bool = False  # the creature on which it is centered
    bearer_saves: Save | None = None  # a foe on which it is centered gets this, and its spell resistance
    drifts: int = 0  # feet a round, away from where its caster stood
    cleared_by: tuple[str, ...] = ()  # an area spell with one of these words
    hedges_out: tuple[str, ...] = ()  # a creature that fits these tags cannot enter


class Again(Facts, frozen=True, kw_only=True):
    """How its caster uses a spell in later rounds."""

    action: Action = "standard"
    times: Formula = ""  # in all, with the first
    once_each: bool = False  # no creature is struck twice
    rolls: int = 0  # it lies on a square, and goes so many feet a round
    touch: bool = False  # the casting only readies it, and each use is a touch attack
    thrown: int = 0  # the feet that such a touch can be thrown
    threat: int = 20
    modifiers: tuple[Modifier, ...] = ()  # on its caster meanwhile
    shortens: int = 0  # the rounds that each attack takes from the spell


class ForceWeapon(Facts, frozen=True, kw_only=True):
    """It strikes by itself on each of its caster's turns."""

    action: Action  # that sends it at another
    to_hit: Formula
    damage: Formula
    score: Score | None = None  # its caster's modifier adds to the attack
    threat: int = 20
    iterates: bool = False  # by its caster's base attack bonus, from its second round on one target
    shapes: dict[str, str] = {}  # by its caster's alignment: the weapon whose critical hits it has


class Automation(Facts, frozen=True, kw_only=True):
    """What a spell does. docs/content.md describes each key."""

    does: tuple[Step, ...] = ()
    to_caster: tuple[Step, ...] = ()
    choices: tuple[str, ...] = ()
    rays: Formula = ""
    darts: Formula = ""
    touches: Formula = ""
    hit_dice: Formula = ""
    zone: ZoneFacts | None = None
    walls: tuple[WallFacts, ...] = ()  # one for each of its choices
    again: Again | None = None
    force_weapon: ForceWeapon | None = None
    forms: dict[str, int] = {}  # by kind of creature: the druid level whose wild shape it equals
    procedure: str = ""  # a named function that brings it to its targets
    summons: bool = False
    teleports: bool = False
    willing: bool = False
    against: tuple[str, ...] = ()
    remind: str = ""

    # These replace the header's, where it says too little for the rules.
    area: Area | None = None
    targets: Formula = ""
    save: Save | Literal["none"] | None = None
    on_save: Literal["negates", "half", "partial"] | None = None

    @property
    def on_its_subject(self) -> tuple[Step, ...]:
        """For one that a block prints as already at work. It has no form to take, and a ward covers only its bearer."""
        return () if self.forms else self.does + (self.zone.inside if self.zone and self.zone.hedges_out else ())


class OwnSpell(SpellFacts, frozen=True, kw_only=True):
    """A homebrew spell: its header, and what it does."""

    effect: Automation | None = None


class OwnMagic(Facts, frozen=True, kw_only=True):
    """The homebrew that reaches beyond its owner, so that the whole table must know it. Campaigns store these."""

    spells: dict[str, OwnSpell] = {}
    lists: dict[str, dict[str, int]] = {}  # by class: the level of each spell
    gifts: dict[str, Ability] = {}  # by key: the records that a step gives to its target

    def __hash__(self) -> int:
        return hash((*self.spells, *self.lists, *self.gifts))

    def __bool__(self) -> bool:
        return bool(self.spells or self.lists or self.gifts)

    def joined(self, newer: "OwnMagic | None") -> "OwnMagic":
        if not newer:
            return self
        return OwnMagic(
            spells=self.spells | newer.spells, lists=self.lists | newer.lists, gifts=self.gifts | newer.gifts
        )

    def given(self, keys: tuple[str, ...]) -> list[Held]:
        """Each with its record if that is homebrew, and so with the homebrew that it includes."""
        wanted = list(keys)
        for key in wanted:
            included = self.gifts[key].includes if key in self.gifts else ()
            wanted += [each for each in included if each in self.gifts and each not in wanted]
        return [Held(key=key, own=self.gifts.get(key)) for key in wanted]
