"""What befalls those who are merely near: frightful presence, stench, fear, other auras, and gazes."""

import re

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.model.abilities import USUAL_FEET
from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.model.steps import Power, Step
from roundkeeper.systems.pathfinder.stats.printed_powers.brackets import read_brackets
from roundkeeper.systems.pathfinder.stats.printed_powers.effects import (
    implied_descriptors,
    mentions_effect,
)
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import (
    DC,
    FEET,
    Limits,
    action_in,
    dc_in,
    limits_in,
    only_one,
    save_in,
)
from roundkeeper.systems.pathfinder.stats.printed_powers.prose import read_prose, with_sequel
from roundkeeper.systems.pathfinder.stats.printed_powers.victims import restricted

_FEAR = ("fear", "mind-affecting")


def frightful_presence(entry: Entry) -> Power | None:
    brackets = read_brackets(entry.detail, entry)
    if brackets.unread or brackets.choices or mentions_effect(entry.text) or not (dc := entry.dc("cha")):
        return None
    span = brackets.span or "5d6 rounds"
    does = (
        Step(only=("hd<=4",), conditions=("panicked",), lasts=span),
        Step(only=("!hd<=4",), conditions=("shaken",), lasts=span),
        *entry.reminder_if(entry.sentences),
    )
    feet = _feet(entry.detail) or USUAL_FEET
    return Power(
        name=entry.name, use="presence", feet=feet, save="will", dc=dc, against=_FEAR, does=does, once_saved=True
    )


def stench(entry: Entry) -> Power | None:
    brackets = read_brackets(entry.detail, entry)
    if brackets.unread or brackets.choices or not brackets.span or mentions_effect(entry.text):
        return aura(entry)
    does = (Step(only=("living",), conditions=("sickened",), lasts=brackets.span), *entry.reminder_if(entry.sentences))
    feet = _feet(entry.detail) or USUAL_FEET
    power = Power(name=entry.name, use="aura", feet=feet, save="fort", against=("poison",), does=does, once_saved=True)
    return replace(power, dc=dc) if (dc := entry.dc("con")) else None


def fear(entry: Entry) -> Power | None:
    """An aura or a cone. Where no effect is printed, it works as the fear spell does."""
    brackets = read_brackets(entry.detail, entry)
    is_cone = "cone" in f"{entry.name} {entry.detail}"
    if entry.text or brackets.choices or brackets.unread:
        return None if is_cone else aura(entry)
    if not (feet := _feet(entry.detail)) or not (dc := entry.dc("cha")):
        return None
    if not is_cone and (entry.profile.type == "undead" or any("augmented" in each for each in entry.profile.subtypes)):
        return _fear_of_a_template(entry, feet, dc, brackets.span)
    does = (
        Step(conditions=("panicked",), lasts=brackets.span or f"{max(entry.profile.level, 1)} rounds"),
        Step(on="saved", conditions=("shaken",), lasts="1 round"),
        Step(remind="No effect is printed, so this works as the fear spell. Its book may say otherwise."),
    )
    power = Power(
        name=entry.name, save="will", dc=dc, on_save="partial", against=_FEAR, does=restricted(does, ("living",))
    )
    if not is_cone:
        return replace(power, use="aura", feet=feet)
    return replace(power, area=Area(shape="cone", feet=str(feet)), **limits_in(entry.detail)._asdict())


def _fear_of_a_template(entry: Entry, feet: int, dc: int, span: str) -> Power:
    """A template's rule is not printed in the block. The one that comes with a paralyzing touch is known."""
    power = Power(name=entry.name, use="aura", feet=feet, save="will", dc=dc, against=_FEAR)
    if entry.profile.type != "undead" or all(each.name != "paralyzing touch" for each in entry.profile.traits):
        unknown = Step(remind="No effect is printed, and none has been applied. Look under its kind in its book.")
        return replace(power, does=(unknown,))
    span = span or f"{max(entry.profile.level, 1)} rounds"
    does = (
        Step(only=("hd<=4",), conditions=("frightened",), lasts=span),
        Step(only=("!hd<=4",), conditions=("shaken",), lasts=span),
    )
    return replace(power, does=does, once_saved=True)


def aura(entry: Entry) -> Power | None:
    if not _is_constant(entry):
        return None
    if prose := read_prose(entry):
        feet = _feet(entry.detail) or _feet(prose.setting)
        is_retaliation = re.search(r"\b(?:strik\w+|struck|hits?|touch\w*|attack\w*|damaged)\b", prose.setting)
        return replace(prose.power, use="aura", feet=feet) if feet and not is_retaliation else None
    power = _listed(entry.detail, entry, entry.sentences)
    return replace(power, use="aura") if power and power.feet else None


def gaze(entry: Entry) -> Power | None:
    if not _is_constant(entry):
        return None
    first, *sequel = entry.sentences or [""]
    power = _listed(first, entry, sequel) or _listed(entry.detail, entry, entry.sentences)
    if not power and (prose := read_prose(entry)):
        power = replace(prose.power, feet=_feet(prose.setting) or _feet(entry.detail))
    if not power or not power.save:
        return None
    return replace(power, use="gaze", feet=power.feet or USUAL_FEET, against=("gaze", *power.against))


def _is_constant(entry: Entry) -> bool:
    """It takes no real action to keep up, and has no limit on use."""
    return limits_in(f"{entry.detail} {entry.text}") == Limits() and action_in(entry.text) in (None, "free")


def _listed(figures: str, entry: Entry, sequel: list[str]) -> Power | None:
    """`30 ft., paralyzed for 1d4 rounds, Will DC 16 negates`, or damage with no save."""
    brackets = read_brackets(figures, entry)
    if len(brackets.choices) != 1:
        return None
    does, save, dc = restricted(brackets.choices[0], brackets.spares), save_in(figures), dc_in(figures)
    allows_save = re.search(rf"{DC}|\bsave", f"{figures} {entry.text}")
    if (allows_save and not (save and dc)) or (save and does[0].damage and not re.search("hal[fv]|negates", figures)):
        return None
    power = Power(name=entry.name, feet=_feet(figures), save=save, dc=dc, against=implied_descriptors(does), does=does)
    if re.search("hal[fv]", figures):
        power = replace(power, on_save="half")
    return with_sequel(power, sequel, entry, has_more=brackets.has_more)


def _feet(text: str) -> int:
    return int(only_one(FEET, text) or 0)
