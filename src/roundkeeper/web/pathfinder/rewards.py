"""The ledger for the rewards dialog, with how each character takes its next level."""

from contextlib import suppress
from typing import Any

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


def _origin(profile: Profile, files: CharacterFiles) -> dict[str, Any]:
    if profile.on_paper:
        bonuses = profile.melee[0][0].bonuses if profile.melee else ()
        attack = {"attack": bonuses[0]} if bonuses else {}
        return {
            "kind": "paper",
            "level": SHOWN if is_blank(profile, "level") else profile.level,
            "totals": {name: getattr(profile, name) for name in _TOTALS if name not in profile.blanks} | attack,
        }
    with suppress(Refused):  # `level-up` says what is wrong with its file
        if (file := files.file_of(profile)) is None:
            return {"kind": "imported", "imported_as": profile.name}
        played = in_play(workable(files.read(file)), profile.level)
        return {"kind": "built", "file": file.stem, "open": open_choices(played)}
    return {"kind": "built"}


def ledger(campaign: Campaign) -> dict[str, Any]:
    fight, files = campaign.state, CharacterFiles(None)
    if not isinstance(fight, Fight):
        raise Refused("The table is playing another game.")
    shown = accounts(fight)
    for row in shown["characters"]:
        row |= _origin(fight.creatures[row["id"]].profile, files)
    return shown
