"""What a monster's own summons may bring, as its block prints it."""

from roundkeeper.systems.pathfinder.model.abilities import Use
from roundkeeper.systems.pathfinder.model.spell_facts import Facts


class Call(Facts, frozen=True, kw_only=True):
    creature: str = ""  # its name; or with `up_to_cr` a type or subtype; or nothing, for another like its holder
    count: str | int = 1  # a number or dice
    chance: int = 100  # it comes on a d100 at or under this
    up_to_cr: int = 0


class Calling(Use, frozen=True, kw_only=True):
    calls: tuple[Call, ...]


def calls_of(use: Use | None) -> tuple[Call, ...]:
    """One that was only given the ability calls another like itself."""
    return use.calls if isinstance(use, Calling) else (Call(),)
