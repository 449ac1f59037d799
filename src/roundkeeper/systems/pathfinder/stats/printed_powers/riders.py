"""What comes with a hit: the words after "plus" on an attack line, and what a swarm does to those inside it."""

import re
from collections.abc import Callable
from dataclasses import replace as amend

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.model.profile import Attack, Profile
from roundkeeper.systems.pathfinder.model.steps import Power, Step
from roundkeeper.systems.pathfinder.stats.printed_powers.afflictions import (
    affliction_power,
    known_affliction,
    lycanthropy,
    prints_affliction,
)
from roundkeeper.systems.pathfinder.stats.printed_powers.brackets import read_brackets
from roundkeeper.systems.pathfinder.stats.printed_powers.effects import bleeding, read_effects
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry, attacks_of
from roundkeeper.systems.pathfinder.stats.printed_powers.holds import blood_drain
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import AMOUNT, SPAN, only_one, plain, save_in
from roundkeeper.systems.pathfinder.stats.printed_powers.prose import read_prose
from roundkeeper.systems.pathfinder.stats.printed_powers.victims import restricted

# A piece of an attack's brackets that puts a condition on its neighbours: "2d6, vs. humans".
_QUALIFIER = re.compile(r"(?:or|vs|against|if|on|when|only|dc|fort|ref|will)\b")
_SWARM_RIDERS = ("distraction", "poison", "disease", "bleed", "burn", "blood drain", "energy drain", "paralysis")
_ON_A_NAMED_ATTACK = ("pull", "push", "grab", "trip", "attach")  # as in `pull (tongue, 5 feet)`
_ON_A_HIT = re.compile(
    r"\b(?:target|creature|opponent|foe)s? (?:hit|struck|damaged) by (.*?) (?:must|takes?|continues)\b"
)


def unprinted_riders(profile: Profile, attack: Attack) -> tuple[str, ...]:
    """Special attacks that a line leaves out, though their brackets or paragraphs say that its hits bring them."""
    listed = {trait.name: trait.detail for trait in profile.traits if trait.section == "attack"}
    printed = " ".join(rider for each in attacks_of(profile) for rider in each.riders)
    is_melee = any(attack in line for line in profile.melee)
    named = [
        name
        for name in _ON_A_NAMED_ATTACK
        if name in listed and attack.name.removesuffix("s") in re.split(r"s?(?:,|;| or | and |$) ?", listed[name])
    ]
    named += [
        name
        for special in profile.specials
        if is_melee and (name := special.name.lower()) in listed
        if (found := _ON_A_HIT.search(special.text.lower()))
        if not {"melee", attack.name}.isdisjoint(found[1].split())
    ]
    return tuple(name for name in dict.fromkeys(named) if name not in printed)


def riders_of(profile: Profile, entries: list[Entry]) -> dict[str, Power]:
    printed: dict[str, bool] = {}
    for attack in attacks_of(profile):
        is_qualified = any(_QUALIFIER.match(rider) for rider in attack.riders)
        for rider in attack.riders:
            printed[rider] = printed.get(rider, False) or is_qualified
    names = [rider for rider, is_qualified in printed.items() if not is_qualified]
    names += [name for line in profile.melee for attack in line for name in unprinted_riders(profile, attack)]
    if "swarm" in profile.subtypes:
        described = {entry.name for entry in entries} | {"distraction"}
        names += [name for name in _SWARM_RIDERS if name in described and not any(name in each for each in printed)]
    found = {name: _rider(plain(name), profile, entries) for name in names}
    return {name: replace(power, name=name, use="rider") for name, power in found.items() if power}


def _rider(words: str, profile: Profile, entries: list[Entry]) -> Power | None:
    if words[:1].isdigit():
        return _stated(words, entries)
    name, detail = [*re.split(r" ?[(\[]| (?=\d|dc \d)", words.rstrip(")]"), maxsplit=1), ""][:2]
    entry = _entry_for(name.strip(), profile, entries)
    entry = amend(entry, detail=detail or entry.detail)
    if prints_affliction(entry):
        return affliction_power(entry)
    if not entry.text and (known := known_affliction(entry)):
        return known
    universal = _UNIVERSAL.get(entry.name)
    if universal and (entry.detail or not entry.text):
        return universal(entry)
    if power := _described(entry) or _spelt_out(words, entry) or _under_its_attack(entry, entries):
        return power
    return universal(entry) if universal and not save_in(entry.text) else None


def _entry_for(name: str, profile: Profile, entries: list[Entry]) -> Entry:
    """The entry of that name. An affliction may instead be named in, or be the only one of, its kind."""
    named = [entry for entry in entries if plain(entry.name) == name and entry.section not in ("aura", "weakness")]
    if named and (named[0].text or name in _UNIVERSAL):
        return next((entry for entry in named if entry.detail), named[0])
    afflictions = [entry for entry in entries if prints_affliction(entry)]
    if name in ("poison", "disease", "curse"):
        powers = [(entry, affliction_power(entry)) for entry in afflictions if entry.section != "defense"]
        fitting = [entry for entry, power in powers if power and name in power.against and "breath" not in entry.name]
    else:
        heading = re.compile(rf"\b{re.escape(name.removesuffix(' poison'))}(?: poison)?(?:[:—,]| ?- ?\w+; )")
        fitting = [entry for entry in afflictions if heading.search(entry.text)]
    return fitting[0] if len(fitting) == 1 else next(iter(named), Entry(profile, name))


def _stated(words: str, entries: list[Entry]) -> Power | None:
    """`1d6 fire`, `1d4 str drain`. A paragraph elsewhere may allow a save against the latter."""
    steps, rest = read_effects(words)
    if aligned := re.fullmatch(rf"({AMOUNT}) (?:vs\.?|against) (good|evil|lawful|chaotic)(?: \w+s)?", words):
        return Power(name=words, does=(Step(only=(aligned[2],), damage=aligned[1]),))
    if rest or not steps or any(step.damage and not step.kind for step in steps):
        return None
    ability = steps[0].ability
    sign = rf"(?:\d {ability}|{ability} (?:damage|drain))\b" if ability else r"negative level"
    is_loss = ability or steps[0].negative_levels
    saves = [entry for entry in entries if is_loss and re.search(sign, entry.text) and re.search(r"\bsave", entry.text)]
    described = [_described(entry) for entry in saves if not prints_affliction(entry)]
    if not described:
        return Power(name=words, does=steps)
    return next((power for power in described if power and replace(power.does[0], only=()) == steps[0]), None)


def _described(entry: Entry) -> Power | None:
    if prose := read_prose(entry):
        is_on_a_hit = not re.search(r"(?:each|every) round|\d ft\b|\baction\b", prose.setting)
        return (
            prose.power if is_on_a_hit and not re.search(r"save (?:each|every) round (?:or|to)", entry.text) else None
        )
    wound = only_one(rf"\b({AMOUNT}) bleed damage", entry.text)
    if (
        wound
        and not re.search(r"\bsave|critical|\bif\b", entry.text.partition("bleed damage")[0])
        and not save_in(entry.text)
    ):
        return Power(name=entry.name, does=(bleeding(Step(damage=wound)), entry.reminder))
    return None


def _under_its_attack(rider: Entry, entries: list[Entry]) -> Power | None:
    """The "nausea" of `hairs +9 (nausea)`, where the paragraph is titled after the attack."""
    carriers = {attack.name for attack in attacks_of(rider.profile) if rider.name in attack.riders}
    titled = [entry for entry in entries if entry.name.removesuffix("s") in carriers]
    prose = read_prose(titled[0]) if len(carriers) == len(titled) == 1 and not rider.text else None
    if not prose:
        return None
    names = (*prose.power.does[0].conditions, *prose.power.against)
    return prose.power if any(name.startswith(rider.name) for name in names) else None


def _spelt_out(words: str, entry: Entry) -> Power | None:
    """`dazed for 1 round`, where no paragraph adds to it."""
    steps, rest = read_effects(words)
    is_timed = steps and all(step.lasts != "permanent" for step in steps)
    return Power(name=words, does=steps) if is_timed and not rest and not entry.text else None


def _bleed(entry: Entry) -> Power | None:
    steps, rest = read_effects(f"{entry.detail.removesuffix(' damage')} bleed")
    return Power(name=entry.name, does=steps + entry.reminder_if(entry.text)) if steps and not rest else None


def _burn(entry: Entry) -> Power | None:
    found = re.fullmatch(rf"({AMOUNT})(?: fire)?(?: damage)?(?:[,;] (?:ref )?dc \d+)?", entry.detail)
    if not found or not (dc := entry.dc("con")):
        return None
    flames = Step(on="always", damage=found[1], kind=("fire",))
    does = (flames, Step(each_turn=(flames,), lasts="1d4 rounds"), *entry.reminder_if(entry.text))
    return Power(name=entry.name, save="ref", dc=dc, on_save="partial", does=does, retaliates=True)


def _heat(entry: Entry) -> Power | None:
    found = re.fullmatch(rf"({AMOUNT})(?: fire)?(?: damage)?", entry.detail)
    return found and Power(
        name=entry.name, does=(Step(damage=found[1], kind=("fire",)), *entry.reminder_if(entry.text))
    )


def _energy_drain(entry: Entry) -> Power | None:
    levels = only_one(rf"\b({AMOUNT}) (?:negative )?levels?\b", entry.detail or entry.text)
    if not levels or not (dc := entry.dc("cha")):
        return None
    does = (Step(only=("living",), negative_levels=levels), *entry.reminder_if(entry.text))
    return Power(name=entry.name, dc=dc, does=does)


def _paralysis(entry: Entry) -> Power | None:
    brackets = read_brackets(entry.detail, entry)
    span = "permanent" if "permanent" in entry.detail else brackets.span
    if not span or not (dc := entry.dc("con")):
        return _described(entry)
    described = _described(entry)
    if described and described.dc == dc and described.does[0].lasts == span:
        return replace(described, does=restricted(described.does, brackets.spares))
    does = (Step(conditions=("paralyzed",), lasts=span), *entry.reminder_if(entry.text or brackets.unread))
    save = save_in(entry.detail) or save_in(entry.text) or "fort"
    return Power(name=entry.name, save=save, dc=dc, against=("paralysis",), does=restricted(does, brackets.spares))


def _distraction(entry: Entry) -> Power | None:
    does = (Step(only=("living",), conditions=("nauseated",), lasts="1 round"), *entry.reminder_if(entry.text))
    return Power(name=entry.name, save="fort", dc=dc, does=does) if (dc := entry.dc("con")) else None


def _entrap(entry: Entry) -> Power | None:
    span = "permanent" if re.search("instantaneous|permanent", entry.detail) else only_one(SPAN, entry.detail)
    if not span or not (dc := entry.dc("con")):
        return None
    does = (
        Step(only=("has:encased",), conditions=("entangled", "helpless"), grants=("encased",), lasts=span),
        Step(only=("!has:encased",), conditions=("entangled",), grants=("encased",), lasts=span),
    )
    return Power(name=entry.name, save="fort", dc=dc, does=does + entry.reminder_if(entry.text))


def _swarm_blood_drain(entry: Entry) -> Power | None:
    """Other creatures drain only a foe that they hold."""
    return blood_drain(entry) if "swarm" in entry.profile.subtypes else None


_UNIVERSAL: dict[str, Callable[[Entry], Power | None]] = {
    "bleed": _bleed,
    "blood drain": _swarm_blood_drain,
    "burn": _burn,
    "curse of lycanthropy": lycanthropy,
    "distraction": _distraction,
    "energy drain": _energy_drain,
    "entrap": _entrap,
    "heat": _heat,
    "paralysis": _paralysis,
}
