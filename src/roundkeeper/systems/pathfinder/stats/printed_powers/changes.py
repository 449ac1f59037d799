"""Reads what a paragraph does besides harm: bonuses, penalties, healing and temporary hit points."""

import re

from roundkeeper.systems.pathfinder.model.steps import ABILITIES, BONUS_TYPES, SAVES, Modifier, Step
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import AMOUNT, ENERGY, SPAN

_STATS = {
    r"(?:ac|armor class)": ("ac",),
    r"(?:attack and (?:weapon )?damage)(?: rolls)?": ("attack", "damage"),
    r"(?:attack rolls|attacks)": ("attack",),
    r"(?:weapon )?damage(?: rolls)?": ("damage",),
    r"saves": ("saves",),
    r"skill checks": ("skills",),
    r"ability checks": ("ability-checks",),
    r"initiative(?: checks)?": ("init",),
    r"cmd": ("cmd",),
    r"(?:cmb|combat maneuver checks)": ("cmb",),
    **{rf"{save} saves": (save,) for save in SAVES},
    **{rf"{score}(?: score)?": (score,) for score in ABILITIES},
}
_STAT = rf"(?:(?:its|his|her|their|all) )*(?:{'|'.join(_STATS)})\b(?! checks|-)"
_TYPE = "|".join(("natural armor", *BONUS_TYPES))
_MODIFIER = re.compile(
    rf"(?:an? )?(?P<value>[+-]\d\d?) (?:(?:(?P<type>{_TYPE}) )?(?:bonus|penalty) )?(?:(?:to|on) )?"
    rf"(?P<stats>{_STAT}(?:(?:,? and |, )(?:on |to )?{_STAT})*)"
)
_JOINT = re.compile(r"(?:,? (?:and|but) |, )(?:(?:takes?|taking|gains?|gaining) )?")
_LASTS = re.compile(rf",? for (?P<span>{SPAN})| until the (?:start|beginning) of (?:its|his|her|SELF's) next turn")
_VERB = re.compile(r"(?:(?:gains?|gaining|takes?|taking|suffers?|suffering|receives?|grant(?:s|ing)? (?:it|itself)) )?")
_HEALING = re.compile(
    rf"(?:heals?|healing|regains?|regaining|recovers?|is healed)(?: itself)?(?: of| for)? ({AMOUNT}) "
    r"(?:hit points?|hp|damage)\b"
)
_FASTER = re.compile(r"increas(?:es?|ing) (?:its|his|her) (?:base |land )?speed by ([1-9]\d?) ft")
_DEFENSE = re.compile(
    r"(?:dr|damage reduction) (?P<dr>[1-9]\d?)/"
    r"(?P<bypass>[—-]|magic|adamantine|silver|cold iron|bludgeoning|slashing|piercing)"
    rf"|(?:resist(?:ance to)? (?P<energy>{ENERGY})|(?P<of>{ENERGY}) resistance) (?P<points>[1-9]\d?)"
)
_TEMPORARY = re.compile(rf"({AMOUNT}) temporary hit points?")
_TEMPORARY_SPAN = "1 hour"  # as the universal rules have it, where a paragraph does not say


def read_change(text: str, start: int, lasts: str) -> tuple[Step, int] | None:
    """With where it ends. `lasts` serves a bonus or a penalty that prints no span.

    >>> read_change("gaining a +4 shield bonus to ac for 1 round", 0, "")[0].modifiers[0].type
    'shield'
    """
    if found := _HEALING.match(text, start):
        return Step(heal=found[1]), found.end()
    if found := _FASTER.match(text, start):
        return _lasting([Modifier(to="speed", value=int(found[1]))], text, found.end(), lasts)
    start = verb.end() if (verb := _VERB.match(text, start)) else start
    if found := _TEMPORARY.match(text, start):
        span, end = _span_at(text, found.end())
        return Step(temp_hp=found[1], lasts=span or lasts or _TEMPORARY_SPAN), end
    if found := _DEFENSE.match(text, start):
        to = (
            f"resist:{found['energy'] or found['of']}"
            if not found["bypass"]
            else f"dr:{found['bypass'].replace('—', '-')}"
        )
        return _lasting([Modifier(to=to, value=int(found["dr"] or found["points"]))], text, found.end(), lasts)
    modifiers: list[Modifier] = []
    end = start
    while found := _MODIFIER.match(text, start):
        modifiers += _modifiers(found)
        end = found.end()
        if not (joint := _JOINT.match(text, end)):
            break
        start = joint.end()
    return _lasting(modifiers, text, end, lasts)


def _lasting(modifiers: list[Modifier], text: str, start: int, lasts: str) -> tuple[Step, int] | None:
    span, end = _span_at(text, start)
    is_qualified = not span and re.match(r" (?:against|made|with|when|while|to|for|vs|versus|if|or|and)\b", text[end:])
    if not modifiers or is_qualified or not (span or lasts):
        return None
    return Step(modifiers=tuple(modifiers), lasts=span or lasts), end


def _span_at(text: str, start: int) -> tuple[str, int]:
    found = _LASTS.match(text, start)
    return (found["span"] or "1 round", found.end()) if found else ("", start)


def _modifiers(found: re.Match[str]) -> list[Modifier]:
    kind = (found["type"] or "untyped").removesuffix(" armor")
    named = re.finditer("|".join(rf"\b({pattern})\b" for pattern in _STATS), found["stats"])
    stats = (stat for each in named for stat in list(_STATS.values())[(each.lastindex or 1) - 1])
    return [Modifier(to=stat, value=int(found["value"]), type=kind) for stat in stats]
