"""Saved encounters as their dialog lists them."""

from typing import Any, cast

from roundkeeper.games.campaign import Campaign
from roundkeeper.games.cards import figures_of
from roundkeeper.systems.pathfinder.play.encounters import challenge_for, label_of, rated
from roundkeeper.systems.pathfinder.state.fight import Fight, Member


def _chips(members: tuple[Member, ...]) -> list[dict[str, Any]]:
    """Like creatures together, with the number by which `encounter remove` takes the last of them."""
    chips: dict[tuple[str, int, bool], dict[str, Any]] = {}
    profiles = [member.profile for member in members]
    for number, member in enumerate(members, 1):
        label, profile = label_of(member), member.profile
        if any(each.name == profile.name and each != profile for each in profiles):
            label += f" ({figures_of(profile)})"
        chip = chips.setdefault((label, profiles.index(profile), member.hidden), {"count": 0})
        chip.update(label=label, count=chip["count"] + 1, number=number, hidden=member.hidden)
    return list(chips.values())


def encounters(campaign: Campaign) -> list[dict[str, Any]]:
    fight = cast(Fight, campaign.state)
    return [
        {
            "name": name,
            "members": _chips(each.members),
            "hidden": sum(member.hidden for member in each.members),
            "rating": rated(challenge_for(fight, (member.profile for member in each.members))),
            "hasMap": bool(each.terrain or each.backdrop or each.starts or any(member.at for member in each.members)),
            "objects": len(each.things),
            "notes": each.notes,
            "treasure": each.treasure,
        }
        for name, each in fight.encounters.items()
    ]
