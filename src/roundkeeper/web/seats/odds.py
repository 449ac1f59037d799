"""A seat's odds, where the GM allows them: the chance alone, as if nobody were there whom the players do not see."""

from roundkeeper.dice import DiceError
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.gathering import Left
from roundkeeper.engine.house import SHOWN_ODDS
from roundkeeper.engine.language import split
from roundkeeper.engine.table import Table
from roundkeeper.games.campaign import Campaign
from roundkeeper.web.seats.commands import ForTheGM, deed_for
from roundkeeper.web.seats.sight import Sight

_NONE = "There are no odds for that."


def odds_for(campaign: Campaign, sight: Sight, words: list[str]) -> str:
    if not SHOWN_ODDS.on(campaign.state):
        raise Refused("The GM does not show odds to the players.")
    try:
        asked = sight.rules.asking_odds(split(deed_for(campaign, sight, words)))
    except ForTheGM:  # only the odds were asked for, so there is nothing for the GM to allow
        raise Refused(_NONE) from None
    state = campaign.state.fork()
    for who in sight.unseen:
        Left(who).apply(state)  # type: ignore[arg-type]
    table = Table(state, campaign.shelf, seed="")
    try:
        usage, given = campaign.language.parse(asked, state, campaign.shelf)
        usage.run(table, given)
        return sight.rules.word_odds(table.result)
    except (Refused, DiceError, KeyError):  # the rule's words may hold a secret; a key may be of one who is unseen
        raise Refused(_NONE) from None
