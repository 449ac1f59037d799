"""What a spell does, and a table's own spells as they travel with a creature."""

from typing import Literal

from roundkeeper.systems.pathfinder.model.abilities import Ability, Held
from roundkeeper.systems.pathfinder.model.spell_facts import Area, Facts, SpellFacts
from roundkeeper.systems.pathfinder.model.steps import Formula, Save, Step
from roundkeeper.systems.pathfinder.model.walls import WallFacts


class ZoneFacts(Facts, frozen=True, kw_only=True):
    terrain: tuple[str, ...] = ()
    does: tuple[Step, ...] = ()  # to each creature that enters it or starts its turn there
    keeps_out: int = 0  # spells of up to this level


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
