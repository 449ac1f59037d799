"""What a monster's paragraph was read to say: when it comes into play, and its figures."""

from typing import Literal

from roundkeeper.systems.pathfinder.model.spell_facts import Area, Facts
from roundkeeper.systems.pathfinder.model.steps import Action, Save, Step

When = Literal["use", "hit", "was-hit", "targeted", "charge", "turn", "near", "downed", "always"]
# In `only_if`, these make a moment a narrower one.
DEAD = "self:has:dead"  # of "downed": it dies, and does not merely drop
FELLING = "felling"  # of "hit": the blow drops its target
WOUNDING = "wounding"  # of "was-hit", by itself: it takes damage of any sort
HOLDING = "maintaining"  # of "hit": it wins a grapple check
# Of the holder as its turn starts.
IN_A_HOLD = "holds-a-foe"
BESIDE_KIN = "beside-kin"  # another of the same stat block is next to it
# For a save whose outcome was not understood.
TAKES_EFFECT = Step(remind="the effect is the GM's to apply; nothing has been applied.")


class Cue(Facts, frozen=True, kw_only=True):
    """A figure that the text does not state is left out. The GM's corrections are stored with the creature."""

    name: str  # of the ability, in lower case
    when: tuple[When, ...] = ("always",)
    action: Action | None = None
    save: Save | None = None
    dc: int | None = None
    on_save: Literal["negates", "half", "partial"] = "negates"
    feet: int = 0  # the range of a use; otherwise how far around its holder it reaches
    area: Area | None = None  # of a use
    touch: Literal["melee", "ranged"] | None = None
    uses: int = 0  # a day
    recharge: str = ""  # a span
    attack: str = ""  # a hit counts only with an attack of this name
    hits: int = 1  # so many of them must hit one foe in a round
    counts_if: tuple[str, ...] = ()  # of "always": tags, any of which has it brought up once an encounter
    only_if: tuple[str, ...] = ()  # tags, as in a trigger's `when`: "melee", "critical", "against:fire"
    whom: Literal["others", "foes", "self"] = "others"
    against: tuple[str, ...] = ()
    once_saved: bool = False  # one who saves is safe from it for a day
    once_each: bool = False  # and so is one who fails
    spares: tuple[str, ...] = ()  # tags for those whom it never reaches: "!named:hag"
    delay: int = 0  # of a use: its effect comes as its holder's turn starts, so many rounds later
    does: tuple[Step, ...] = ()  # what was understood
    to_self: tuple[Step, ...] = ()  # what its holder gets out of it, besides
    optional: bool = False  # at its moment the creature may choose to do something
    at_end: bool = False  # of "turn" and "near": as the turn ends
    is_whole: bool = False  # the paragraph says nothing more, so it plays without asking the GM
