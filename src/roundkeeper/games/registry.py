"""The games that a campaign can play."""

from functools import cache
from typing import Annotated, Any

from roundkeeper.campaign.control import control, telling
from roundkeeper.campaign.game import Game, Reply
from roundkeeper.campaign.plugging import Games
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.language import Language
from roundkeeper.engine.slots import one_of
from roundkeeper.engine.system import System
from roundkeeper.games.fetching import Fetcher, Kept
from roundkeeper.games.shelf import Shelf
from roundkeeper.systems.cypher.system import CYPHER
from roundkeeper.systems.pathfinder.system import PATHFINDER
from roundkeeper.systems.roll_under.system import ROLL_UNDER

SYSTEMS: dict[str, System[Any]] = {PATHFINDER.name: PATHFINDER, CYPHER.name: CYPHER, ROLL_UNDER.name: ROLL_UNDER}
USUAL_SYSTEM = PATHFINDER

steering = Commands("Campaign")
steering.usages += control.usages


@steering("system <name>")
def choose_system(game: Game, name: Annotated[str, one_of(SYSTEMS)]) -> Reply:
    """Pick the rules. Each game keeps a table of its own, so switching loses nothing."""
    if name == game.system.name:
        return telling(game, f"The game is {name}.")
    return game.switch_to(name)


@cache
def language_of(system: System[Any]) -> Language:
    return Language([*system.usages, *steering])


GAMES = Games(SYSTEMS, USUAL_SYSTEM, steering, language_of, Shelf, Fetcher, Kept)
