"""Saved encounters as their dialog lists them."""

from collections import Counter
from typing import Any, cast

from roundkeeper.campaign.campaign import Campaign
from roundkeeper.systems.pathfinder.encounters import challenge_for, rated
from roundkeeper.systems.pathfinder.fight import Fight


def encounters(campaign: Campaign) -> list[dict[str, Any]]:
    fight = cast(Fight, campaign.state)
    return [
        {
            "name": name,
            "members": list(Counter(member.profile.name for member in each.members).items()),
            "hidden": sum(member.hidden for member in each.members),
            "rating": rated(challenge_for(fight, (member.profile for member in each.members))),
            "hasMap": bool(each.terrain or each.backdrop or any(member.at for member in each.members)),
            "notes": each.notes,
            "treasure": each.treasure,
        }
        for name, each in fight.encounters.items()
    ]
