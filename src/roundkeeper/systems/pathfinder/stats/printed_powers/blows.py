"""Damage that comes of how a creature fights: rend, powerful charge and trample."""

import re

from roundkeeper.systems.pathfinder.content.equipment import identify, naturals
from roundkeeper.systems.pathfinder.model.profile import Attack, Profile
from roundkeeper.systems.pathfinder.model.steps import Power
from roundkeeper.systems.pathfinder.stats.printed_figures import printed_modifier
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry, size_beside
from roundkeeper.systems.pathfinder.stats.printed_powers.holds import blow
from roundkeeper.systems.pathfinder.stats.printed_powers.victims import restricted

_ATTACK_AND_DAMAGE = re.compile(r"(?:([2-9]) (?=[a-z]))?(?:([a-z][a-z ]*?)(?: \+\d+)?[,;]? )?(\d.*)")


def rend(entry: Entry) -> Power | None:
    if not entry.detail and not entry.text and (claw := _attack_named("claw", entry.profile)):
        hits, attack, damage = 2, claw, _with_strength(claw, entry.profile)
    elif (found := _ATTACK_AND_DAMAGE.fullmatch(entry.detail)) and (
        named := _attack_named(found[2] or "claw", entry.profile)
    ):
        hits, attack, damage = int(found[1] or 2), named, found[3]
    else:
        return None
    does = blow(damage, entry, _kind(attack))
    return Power(name=entry.name, use="rend", attack=attack.name, hits=hits, does=does) if does else None


def powerful_charge(entry: Entry) -> Power | None:
    found = _ATTACK_AND_DAMAGE.fullmatch(re.sub(r"(?:/(?:1\d-20|x? ?\d))+", "", entry.detail))
    attack = found and _attack_named(found[2] or "gore", entry.profile)
    if not found or not attack:
        return None
    does = blow(found[3], entry, _kind(attack))
    return Power(name=entry.name, use="charge", attack=attack.name, does=does) if does else None


def trample(entry: Entry) -> Power | None:
    damage = re.sub(r"[,;]? ?(?:ref )?dc \d+(?: half)?[,;]?", "", entry.detail).strip()
    if not damage and not entry.text and (slam := _attack_named("slam", entry.profile)):
        damage = _with_strength(slam, entry.profile)
    does = restricted(blow(damage, entry), (f"size<={size_beside(entry.profile, -1)}",))
    if not does or not (dc := entry.dc("str")):
        return None
    return Power(name=entry.name, use="trample", action="full-round", save="ref", dc=dc, on_save="half", does=does)


def _attack_named(words: str, profile: Profile) -> Attack | None:
    names = (words, words.removesuffix("s"), words.removesuffix("es"), re.sub("ves$", "f", words))
    attacks = [attack for together in profile.melee for attack in together]
    exact = (attack for attack in attacks if attack.name in names)
    return next(exact, None) or next((attack for attack in attacks if attack.name.endswith(names)), None)


def _kind(attack: Attack) -> tuple[str, ...]:
    natural = naturals().get(identify("natural", attack.name))
    return tuple(natural.types) if natural else ("bludgeoning",)


def _with_strength(attack: Attack, profile: Profile) -> str:
    """The attack's dice, and one and a half times the Strength bonus."""
    dice = re.match(r"\d+d\d+", attack.damage or "")
    strength = printed_modifier(profile, "str")
    bonus = strength * 3 // 2 if strength > 0 else strength
    return f"{dice[0]}{bonus:+d}".removesuffix("+0") if dice else ""
