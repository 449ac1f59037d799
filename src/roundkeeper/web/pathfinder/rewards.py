"""The ledger for the rewards dialog, with how each character takes its next level."""

from contextlib import suppress
from typing import Literal

from msgspec import Struct, convert, structs

from roundkeeper.engine.errors import Refused
from roundkeeper.games.campaign import Campaign
from roundkeeper.games.character_files import CharacterFiles
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.play.filed import in_play, workable
from roundkeeper.systems.pathfinder.play.rewards.accounts import accounts
from roundkeeper.systems.pathfinder.play.rewards.levelling import open_choices
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.blanks import SHOWN, is_blank

_TOTALS = ("hp", "ac", "fort", "ref", "will", "init", "cmb", "cmd")


class Account(Struct, kw_only=True):
    id: str
    name: str
    xp: int
    level: int | str  # "?" if nobody has given it
    purse: str


class Present(Account, kw_only=True):
    earned: int  # the level that its XP are worth
    kind: Literal["built", "imported", "paper"] = "built"
    file: str = ""
    open: list[str] = []  # the choices that its file has not made
    imported_as: str = ""
    totals: dict[str, int] = {}  # of one on paper


class SetAside(Struct):
    xp: int
    foes: str
    earners: str


class Find(Struct, kw_only=True):
    number: int
    name: str
    detail: str
    looks: str
    count: int
    place: str
    holder: str
    holder_name: str
    worn: bool
    wearable: bool
    worth: str
    price: str


class Payment(Struct):
    purse: str
    amount: str
    reason: str


class Ledger(Struct, kw_only=True):
    due: int
    due_for: str
    set_aside: list[SetAside]
    purse: str
    characters: list[Present]
    away: list[Account]
    finds: list[Find]
    payments: list[Payment]


def _with_origin(row: Present, profile: Profile, files: CharacterFiles) -> Present:
    if profile.on_paper:
        bonuses = profile.melee[0][0].bonuses if profile.melee else ()
        attack = {"attack": bonuses[0]} if bonuses else {}
        totals = {name: getattr(profile, name) for name in _TOTALS if name not in profile.blanks} | attack
        level = SHOWN if is_blank(profile, "level") else profile.level
        return structs.replace(row, kind="paper", level=level, totals=totals)
    with suppress(Refused):  # `level-up` says what is wrong with its file
        if (file := files.file_of(profile)) is None:
            return structs.replace(row, kind="imported", imported_as=profile.name)
        played = in_play(workable(files.read(file)), profile.level)
        return structs.replace(row, file=file.stem, open=open_choices(played))
    return row


def ledger(campaign: Campaign) -> Ledger:
    """From the result of the command `ledger`."""
    fight, files = campaign.state, CharacterFiles(None)
    if not isinstance(fight, Fight):
        raise Refused("The table is playing another game.")
    shown = convert(accounts(fight), Ledger)
    shown.characters = [_with_origin(row, fight.creatures[row.id].profile, files) for row in shown.characters]
    return shown
