"""What the open campaign knows of a character in the builder."""

from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import structs

from roundkeeper.engine.errors import Refused
from roundkeeper.games.character_files import CharacterFiles
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.content.equipment import COPPER_IN
from roundkeeper.systems.pathfinder.model.identity import is_same_character, may_be_same_character
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.play.filed import in_play, keys_of, level_to_take, sheet_for
from roundkeeper.systems.pathfinder.play.restocking import restocked
from roundkeeper.systems.pathfinder.play.rewards.accounts import find_row
from roundkeeper.systems.pathfinder.play.rewards.experience import experience_of, level_earned, track_of
from roundkeeper.systems.pathfinder.play.rewards.spending import unspent_after, with_its_starting_gold
from roundkeeper.systems.pathfinder.rules.arrival.absence import awaited, gear_on_return
from roundkeeper.systems.pathfinder.rules.arrival.bringing_in import id_from
from roundkeeper.systems.pathfinder.rules.magic.items import charges_left, is_charged
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.state.ledger import money
from roundkeeper.systems.pathfinder.stats.gear import Item
from roundkeeper.web.desk import Desk


class Known(NamedTuple):
    character: Character  # with the campaign's XP and money in place of the file's
    table: dict[str, Any] | None = None
    doubt: dict[str, Any] | None = None  # the namesakes that it may be


def as_known(desk: Desk, name: str, character: Character, looked_at: int | None = None) -> Known:
    """`name` is its file's."""
    desk.catch_up()
    fight = desk.campaign.state
    if not isinstance(fight, Fight) or not character.progress.level:
        return Known(character)
    if not (key := _key_of(fight, name, character.profile)):
        return Known(character, doubt=_doubt(fight, character.profile))
    creature = fight.creatures.get(key) or structs.replace(fight.away[key], id=key, gear=gear_on_return(fight, key))
    known = in_campaign(fight, creature, character, looked_at, level_to_take(fight, creature, character))
    return known._replace(table={**(known.table or {}), "campaign": desk.title})


def in_campaign(fight: Fight, creature: Creature, character: Character, looked_at: int | None, level: int) -> Known:
    """`level` is the one at which it would be played. A player may read all of this."""
    key = creature.id
    profile = with_its_starting_gold(creature, sheet_for(creature, character, in_play(character, level)))
    gear, used_up = restocked(creature, profile)
    xp, purse = experience_of(fight, creature), fight.ledger.purses.get(key, 0)
    left = (unspent_after(fight, creature, profile, used_up) + purse) / COPPER_IN["gp"]
    is_a_plan = character.progress.level > max(level, level_earned(fight, creature))
    build = structs.replace(character.build, xp=None if is_a_plan else xp, track=track_of(fight))
    funds = round(character.outfit.spent + left, 2)
    return Known(
        Character(build, character.catalog, looked_at, place=character.place, funds=funds),
        {
            "who": key,
            "away": key not in fight.creatures,
            "level": creature.profile.level,
            "takes_level": level,
            "xp": xp,
            "purse": money(purse),
            "starting_gold": (profile.origin.gold if profile.origin else 0) // COPPER_IN["gp"],
            "finds": [_seen(find_row(fight, each)) for each in fight.ledger.finds.values() if each.holder == key],
            "left": [_left_of(each.name, profile, gear) for each in profile.gear],
        },
    )


def _key_of(fight: Fight, name: str, profile: Profile) -> str:
    """Most characters are like nobody here, and then no other file is read."""
    files = CharacterFiles(None)
    with suppress(Refused):  # it is in doubt
        for creatures in (fight.creatures, fight.absent):
            alike = {
                key: each
                for key, each in creatures.items()
                if is_same_character(each.profile, profile) or may_be_same_character(each.profile, profile)
            }
            if alike and (keys := keys_of(alike, files, files.find(name))):
                return keys[-1]
    return ""


def _doubt(fight: Fight, profile: Profile) -> dict[str, Any] | None:
    """A namesake that belongs to no known file is for the GM to claim."""

    def may_be(creature: Creature) -> bool:
        own = creature.profile
        names = (profile.name, profile.origin and profile.origin.formerly)
        if own.name not in names or not (own.classes or own.on_paper):
            return False
        return not (own.origin and own.origin.id) or len(files.candidates(own)) != 1

    files = CharacterFiles(None)
    known = fight.creatures | awaited(fight)
    if not (namesakes := [{"id": key, "name": each.name} for key, each in known.items() if may_be(each)]):
        return None
    ids = (f"{id_from(profile.name)[:30]}-{number}" for number in range(2, len(known) + 3))
    return {"namesakes": namesakes, "free_id": next(each for each in ids if each not in known)}


def _seen(row: dict[str, Any]) -> dict[str, Any]:
    """A player may be looking at the builder, so a find keeps its guise."""
    known = {"name": row["looks"] or row["name"], "detail": "" if row["looks"] else row["detail"]}
    return known | {key: row[key] for key in ("count", "worn")}


def _left_of(name: str, profile: Profile, gear: tuple[Item, ...]) -> str:
    """In words, where play has changed it."""
    own = [item for item in gear if item.name == name and not item.find and item.count is not None]
    if any(is_charged(item) and item.spent for item in own):
        return f"{' and '.join(str(max(0, charges_left(item))) for item in own if item.count)} charges left"
    count = sum(item.count or 0 for item in own if item.place != "destroyed")
    return "" if not own or count == sum(each.count for each in profile.gear if each.name == name) else f"{count} left"
