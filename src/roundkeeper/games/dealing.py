"""Dealing a seat, to a player who may have no character yet."""

from collections.abc import Sequence

from roundkeeper.campaign.seats import Seat
from roundkeeper.engine.errors import Refused
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.pathfinder.system import PATHFINDER


def has_builder(campaign: Campaign) -> bool:
    return campaign.system is PATHFINDER


def deal_seat(campaign: Campaign, creatures: Sequence[str], name: str, is_new_player: bool) -> Seat:
    if not is_new_player:
        return campaign.seating.deal(campaign.state, creatures, name, campaign.system.name)
    if creatures:
        raise Refused("A new player's seat starts with no creatures. It holds the one that they build.")
    if not has_builder(campaign):
        raise Refused("Only Pathfinder's characters are built from a seat. Add the character, then deal its seat.")
    return campaign.seating.deal_to_newcomer(name, campaign.system.name)
