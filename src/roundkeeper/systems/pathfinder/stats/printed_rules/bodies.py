"""Attacks that a creature makes with its whole body: crush, tail sweep and whirlwind."""

import re

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.model.abilities import Use
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES
from roundkeeper.systems.pathfinder.model.steps import Power, Step
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry, attacks_of, entries_of, size_beside
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import DC, DICE, FEET, USES, limits_in

# Where a block prints only the name. (Bestiary: Dragon)
_CRUSH_DICE = {"huge": "2d8", "gargantuan": "4d6", "colossal": "4d8"}
_SWEEP_DICE = {"gargantuan": "2d6", "colossal": "2d8"}
_LARGEST = re.compile(rf"\b({'|'.join(SIZE_NAMES)})(?= or smaller| creatures|,)")
_SMALLER_BY = re.compile(r"\b(two|three|four) or more sizes?(?: categories)? smaller")
_MORE_THAN_DAMAGE = re.compile(r"\b(?:prone|stunned|staggered|dazed|pushed|knock\w*|bleed|poison|trip)\b")
_HEIGHT = re.compile(rf"(?:\d+-)?(\d{{2,3}}) ft (?:tall|high|deep)|up to {FEET}")


def _said(entry: Entry) -> str:
    return f"{entry.detail}. {entry.text}"


def _dealing(record: Holding, use: Use, damage: str, dc: re.Match[str] | None, only: tuple[str, ...] = ()) -> Holding:
    """A printed bonus and DC still follow the scores on which they rest."""
    dice, bonus = re.split(r"(?=[+-])", damage, maxsplit=1)[0], re.search(r"[+-]\d+", damage)
    steps = tuple(replace(step, damage=f"{dice} + bonus", only=only) if step.damage else step for step in use.does)
    printed = {"dc": int(dc[1])} if dc else {}
    if "bonus" not in damage:
        printed["bonus"] = int(bonus[0]) if bonus else 0
    return replace(record, ability=replace(record.ability, use=replace(use, does=steps)), printed=printed)


def _of_a_dragon(entry: Entry, record: Holding, use: Use, usual: dict[str, str], smaller_by: int) -> Holding | None:
    """Its DC is that of its breath, unless it prints another."""
    said, profile = _said(entry), entry.profile
    printed = re.search(DICE, said)
    if _MORE_THAN_DAMAGE.search(said) or not (printed or profile.size in usual):
        return None
    if steps := _SMALLER_BY.search(said):
        smaller_by = 2 + ("two", "three", "four").index(steps[1])
    named = _LARGEST.search(entry.detail) or (None if steps else _LARGEST.search(entry.text))
    largest = named[1] if named else size_beside(profile, -smaller_by)
    breath = " ".join(_said(each) for each in entries_of(profile) if each.name == "breath weapon")
    damage = printed[0] if printed else f"{usual[profile.size]}+bonus"
    return _dealing(record, use, damage, re.search(DC, f"{said} {breath}"), (f"size<={largest}",))


def crush(entry: Entry, record: Holding) -> Holding | None:
    use = record.ability.use
    if use is None or (entry.text and not (re.search(r"\bpin", entry.text) and re.search(r"\bref\b", entry.text))):
        return None
    return _of_a_dragon(entry, record, use, _CRUSH_DICE, 3)


def tail_sweep(entry: Entry, record: Holding) -> Holding | None:
    use = record.ability.use
    if not (use and use.area) or (entry.text and not re.search(r"half[ -]circle|semicircle", entry.text)):
        return None
    printed = re.search(FEET, _said(entry))
    feet = printed[1] if printed else "40" if entry.profile.size == "colossal" else use.area.feet
    return _of_a_dragon(entry, record, replace(use, area=replace(use.area, feet=feet)), _SWEEP_DICE, 4)


def whirlwind(entry: Entry, record: Holding) -> Holding | None:
    """Without dice of its own it deals those of its slam."""
    said, use, attacks = _said(entry), record.ability.use, attacks_of(entry.profile)
    if use is None or (entry.text and not re.search(r"(?:transform|become|turn)\w* .*?(?:whirlwind|vortex)", said)):
        return None
    slams = sorted(attacks, key=lambda each: "slam" not in each.name)
    if not (damage := re.search(DICE, " ".join((said, *(each.damage or "" for each in slams))))):
        return None
    wait = re.search(r"\b1/(\d{1,3} (?:round|minute|hour)s?)", said)
    limits = limits_in(said) if re.search(USES, said) or not wait else None
    recharge = limits.recharge if limits else wait[1] if wait else ""
    fitted = _dealing(record, replace(use, cost=replace(use.cost, recharge=recharge)), damage[0], re.search(DC, said))
    height = _HEIGHT.search(said)
    return replace(
        fitted,
        ability=replace(fitted.ability, pool=(limits and limits.uses) or ""),
        fixed={"height": int(height[1] or height[2]) if height else _usual_height(entry.profile)},
    )


def _usual_height(profile: Profile) -> int:
    """20 feet for a Small elemental, and 10 more for each size."""
    return max(10, 10 * (SIZE_NAMES.index(profile.size) - 1))


def whirl_of_form(form: Profile, power: Power) -> Holding | None:
    """Campaigns stored an elemental shape's whirlwind as a plain power, with its dice and its DC."""
    record = abilities().get(key := f"monster:{power.name}")
    if not (record and record.use and record.use.procedure == "whirl"):
        return None
    steps = tuple(Step(damage=step.damage, kind=step.kind) for step in power.does)
    ability = replace(record, use=replace(record.use, does=steps))
    return Holding(key=key, ability=ability, fixed={"dc": power.dc, "height": _usual_height(form)})
