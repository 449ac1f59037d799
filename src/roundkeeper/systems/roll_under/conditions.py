"""The conditions of the base game, which is this project's own."""

from msgspec import Struct


class Condition(Struct, frozen=True):
    summary: str
    roll: int = 0
    armor: int = 0
    damage: int = 0
    bars: str = ""  # "acting", "closing" or "spells"


CONDITIONS = {
    "dazed": Condition("Takes no Action, Bonus or Reaction. It still resists.", bars="acting"),
    "exposed": Condition("2 less armor, to no less than 0.", armor=-2),
    "rooted": Condition("Cannot close in on a creature that it is apart from.", bars="closing"),
    "shaken": Condition("-2 to the stat for every roll.", roll=-2),
    "silenced": Condition("Casts no spells.", bars="spells"),
    "weakened": Condition("Deals 2 less damage.", damage=-2),
}
