"""Why a seat's command was refused, as far as the players could know."""

from collections.abc import Iterable
from contextlib import suppress

from roundkeeper.dice import DiceError
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import Language, split
from roundkeeper.engine.questions import Waiting
from roundkeeper.engine.table import Homebrew, Table
from roundkeeper.games.starter import starter_creatures
from roundkeeper.web.seats.sight import Sight

UNTOLD = "That cannot be done just now."
GM_ASKED = "The GM has been asked."


class PublicLibrary:
    """Only what comes with Roundkeeper: the names of the GM's own creatures and files are secrets."""

    def creature(self, reference: str) -> object:
        return starter_creatures()[reference.casefold()]

    def names(self) -> Iterable[str]:
        return ()

    def text(self, path: str) -> str:
        raise LookupError(path)

    def homebrew(self) -> Homebrew:
        return Homebrew()

    def characters(self) -> object:
        raise LookupError("characters")


def refusal_for(language: Language, sight: Sight, said: str) -> str:
    """The rules are asked again on the table as the players know it, so their answer can hold no secret."""
    table = Table(sight.known.fork(), PublicLibrary(), seed="", attended=True)
    with suppress(Waiting, DiceError, LookupError):  # a key may be of somebody who is not seen
        try:
            usage, given = language.parse(split(said), table.state, table.library)
            usage.run(table, given)
        except Refused as refusal:
            return str(refusal).partition(" Usage: ")[0]
    return UNTOLD
