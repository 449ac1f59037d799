"""What a creature does to a foe that it has caught: constrict, swallow whole, engulf, blood drain and web."""

import re
from collections.abc import Iterable

from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import Power, Step
from roundkeeper.systems.pathfinder.stats.printed_powers.effects import ABILITY, physical, read_effects
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry, attacks_of, entries_of, size_beside
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import AMOUNT, DC, DICE, only_one
from roundkeeper.systems.pathfinder.stats.printed_powers.timing import STARTS_IN_ITS_SPACE
from roundkeeper.systems.pathfinder.stats.printed_powers.victims import restricted

_WEB_RANGE, _WEB_INCREMENT = 50, 10
_WEBS_A_DAY = 8
_STOMACH = r"[,;] ?(?:ac \d+|hp \d+|\d+ hp)"


def blow(words: str, entry: Entry, kind: tuple[str, ...] = ("bludgeoning",)) -> tuple[Step, ...]:
    """`2d6+4 plus 1d6 fire`, with a reminder of anything more. Nothing if the damage itself is in doubt."""
    steps, rest = read_effects(words)
    if not steps or (rest and not re.match("(?:plus|and) ", rest)):
        return ()
    extra = (Step(remind=f"It also brings {re.sub('^(?:plus|and) ', '', rest)}."),) if rest else ()
    return physical(steps, kind) + extra + entry.reminder_if(entry.sentences)


def constrict(entry: Entry) -> Power | None:
    words = re.sub(r"^[a-z ]+,? (?=\d)", "", entry.detail)
    if not entry.detail and not entry.text:
        grabs = " ".join(attack.damage or "" for attack in attacks_of(entry.profile) if "grab" in attack.riders)
        words = only_one(DICE, grabs)
    does = blow(words, entry)
    return Power(name=entry.name, use="constrict", does=does) if does else None


def swallow_whole(entry: Entry) -> Power | None:
    does = blow(re.sub(_STOMACH, "", entry.detail), entry)
    if re.search(r"\bof (?:up to )?its (?:own )?size or smaller|\bup to its (?:own )?size\b", entry.text):
        does = restricted(does, (f"size<={entry.profile.size}",))
    return Power(name=entry.name, use="swallow", does=does) if does else None


def engulf(entry: Entry) -> Power | None:
    """One sort works as swallowing does, and prints an AC and hit points. The universal sort allows a Reflex save."""
    if re.search(_STOMACH, entry.detail):
        return swallow_whole(entry)
    if not (re.search(DC, entry.detail) or "move over" in entry.text) or not (dc := entry.dc("str")):
        return None
    riders = [rider for attack in attacks_of(entry.profile) for rider in attack.riders]
    energies = [rider for rider in riders if re.fullmatch(rf"{DICE} \w+", rider) and rider.split()[1] in entry.text]
    printed = re.sub(rf"{DC},? ?", "", entry.detail) or " plus ".join(energies)
    steps, rest = read_effects(printed)
    does = physical(steps, ("bludgeoning",)) + entry.reminder_if(rest or entry.text)
    return Power(name=entry.name, use="engulf", save="ref", dc=dc, does=does)


def engulfing_riders(profile: Profile, powers: Iterable[Power]) -> list[Power]:
    """The riders with a save of their own, such as paralysis, that its Engulf entry names."""
    said = " ".join(f"{entry.detail} {entry.text}" for entry in entries_of(profile) if entry.name == "engulf")
    return [power for power in powers if power.use == "rider" and power.save and power.name in said]


def blood_drain(entry: Entry) -> Power | None:
    if re.search(rf"\bsave|{STARTS_IN_ITS_SPACE}", entry.text):
        return None
    stated = re.search(rf"\b{AMOUNT} {ABILITY}[^.]*", entry.detail or entry.text)
    steps, rest = read_effects(stated[0] if stated else "")
    does = steps + entry.reminder_if(rest or entry.text)
    return Power(name=entry.name, use="drain", does=does) if steps else None


def web(entry: Entry) -> Power | None:
    if not (dc := entry.dc("con")) or (entry.text and not entry.detail):
        return None
    caught = Step(only=(f"size<={size_beside(entry.profile, 1)}",), conditions=("entangled",), lasts="permanent")
    does = (caught, *entry.reminder_if(entry.sentences))
    return Power(
        name=entry.name, touch="ranged", feet=_WEB_RANGE, increment=_WEB_INCREMENT, dc=dc, uses=_WEBS_A_DAY, does=does
    )
