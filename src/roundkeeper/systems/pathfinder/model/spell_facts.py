"""The header of a spell: what holds whether or not its effect is automated."""

from typing import Literal

from msgspec import Struct


class Facts(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Content refuses a key that it does not know, so that a typo fails at load."""


class Area(Facts, frozen=True, kw_only=True):
    shape: Literal["burst", "spread", "emanation", "cone", "line", "cube", "wall"]
    feet: str  # a formula: the radius, a cone's, line's or wall's length, or a cube's side
    on_caster: bool = False  # a radius centered on the caster or the creature touched
    high: int = 0  # feet, of a cylinder
    half_circle: bool = False  # of a cone that is twice as wide


class SpellFacts(Facts, frozen=True, kw_only=True):
    school: str
    subschool: str = ""
    descriptors: tuple[str, ...] = ()
    levels: dict[str, int]  # by class; a spell found only in domains has "domain"
    time: str = "standard"  # "standard", "swift", "immediate", "full-round", or a span: "1 round", "10 minutes"
    components: tuple[Literal["V", "S", "M", "F", "DF"], ...] = ("V", "S")
    material_cost: int = 0  # in gold pieces, where it is fixed
    range: str  # "personal", "touch", "close", "medium", "long", "unlimited", "special", or a formula in feet
    area: Area | None = None
    targets: str = ""  # a formula: the most creatures that it can be aimed at
    spread: int = 0  # feet that may lie between any two targets; 0 for no limit
    lasts: str = "instant"  # "instant", "permanent", "concentration", "special", or a span: "10*cl minutes"
    concentration: bool = False  # it runs while the caster concentrates, then for `lasts` if that is a span
    dismissible: bool = False
    save: Literal["fort", "ref", "will"] | None = None
    on_save: Literal["negates", "half", "partial", "disbelief", "special"] | None = None
    harmless: bool = False
    objects: bool = False  # the save is marked (object), so undead and constructs are not immune
    resistance: bool = False  # spell resistance applies
    summary: str
