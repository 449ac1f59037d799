"""What a monster's own summons brings: `summon (level 4, 1 glabrezu 20% or 1d2 vrocks 50%)`."""

import re

from msgspec.structs import asdict, replace

from roundkeeper.systems.pathfinder.content.spells import spells
from roundkeeper.systems.pathfinder.model.calls import Call, Calling
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import AMOUNT, plain

_LEVEL = re.compile(r"\b(?:level|lvl\.?) (\d)\b")
_OF_A_KIND = re.compile(
    rf"any (?P<count>{AMOUNT}|one) (?:(?P<first>[a-z]+) of )?cr (?P<cr>\d\d?) or lower(?: (?P<last>[a-z]+))?"
)
_NAMED = re.compile(
    rf"(?<![\w%])(?P<count>{AMOUNT}|one) (?P<name>[a-z][a-z' -]*?)(?: only)?(?=[,;(\[]| or | at \d| \d| [(\[]|$)"
)
_CHANCE = re.compile(r"(\d{1,3}) ?%")


def calls_in(note: str) -> tuple[Call, ...]:
    """A chance counts for all that were named since the last one.

    >>> [(each.count, each.creature, each.chance) for each in calls_in("1 imp or 6 lemures, 50%, 1d2 orcs at 9%")]
    [('1', 'imp', 50), ('6', 'lemures', 50), ('1d2', 'orcs', 9)]
    """

    def call(found: re.Match[str], creature: str, up_to_cr: int = 0) -> Call:
        chance = _CHANCE.search(note, found.end())
        count = found["count"].replace("one", "1")
        return Call(creature=creature, count=count, chance=int(chance[1]) if chance else 100, up_to_cr=up_to_cr)

    if (found := _OF_A_KIND.search(note)) and (kind := found["first"] or found["last"]):
        return (call(found, kind.removesuffix("s"), int(found["cr"])),)
    return tuple(call(found, "" if "same" in found["name"] else found["name"]) for found in _NAMED.finditer(note))


def summons_in(profile: Profile, record: Holding) -> Holding | None:
    listed = (
        (f"spells {number}.{row}.{column}", casting, line, plain(each.note))
        for number, casting in enumerate(profile.casting)
        if casting.kind == "spell-like"
        for row, line in enumerate(casting.lines)
        for column, each in enumerate(line.spells)
        if each.name.partition(" ")[0] == "summon" and each.name not in spells()
    )
    for counter, casting, line, note in listed:
        level, use = _LEVEL.search(note), record.ability.use
        if use and (level or _CHANCE.search(note)) and (calls := calls_in(_LEVEL.sub("", note))):
            per = "week" if line.period == "week" else "day"
            ability = replace(record.ability, use=Calling(**asdict(use), calls=calls), pool=line.uses or "", per=per)
            fixed = {"cl": casting.caster_level or profile.level, "spell_level": int(level[1]) if level else 1}
            return replace(record, ability=ability, fixed=fixed, counter=counter)
    return None
