"""Saved encounters as their dialog lists them."""

from collections.abc import Sequence
from typing import cast

from msgspec import Struct

from roundkeeper.games.campaign import Campaign
from roundkeeper.games.cards import figures_of
from roundkeeper.systems.pathfinder.play.encounters import challenge_for, dangers_in, label_of, rated
from roundkeeper.systems.pathfinder.state.fight import Fight, Member


class Alike(Struct):
    label: str
    count: int
    number: int  # by which `encounter remove` takes the last of them
    hidden: bool


class SavedEncounter(Struct, kw_only=True, rename="camel"):
    name: str
    members: list[Alike]
    hidden: int
    rating: str
    has_map: bool
    objects: int
    traps: list[str]
    notes: Sequence[str]
    treasure: Sequence[str]


def _chips(members: tuple[Member, ...]) -> list[Alike]:
    chips: dict[tuple[str, int, bool], Alike] = {}
    profiles = [member.profile for member in members]
    for number, member in enumerate(members, 1):
        label, profile = label_of(member), member.profile
        if any(each.name == profile.name and each != profile for each in profiles):
            label += f" ({figures_of(profile)})"
        key = (label, profiles.index(profile), member.hidden)
        chips[key] = Alike(label, chips[key].count + 1 if key in chips else 1, number, member.hidden)
    return list(chips.values())


def encounters(campaign: Campaign) -> list[SavedEncounter]:
    fight = cast(Fight, campaign.state)
    return [
        SavedEncounter(
            name=name,
            members=_chips(each.members),
            hidden=sum(member.hidden for member in each.members),
            rating=rated(challenge_for(fight, dangers_in(each))),
            has_map=bool(each.terrain or each.backdrop or each.starts or any(member.at for member in each.members)),
            objects=len(each.things),
            traps=[trap.name for trap in each.traps.values()],
            notes=each.notes,
            treasure=each.treasure,
        )
        for name, each in fight.encounters.items()
    ]
