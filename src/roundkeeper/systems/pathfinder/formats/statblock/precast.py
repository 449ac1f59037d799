"""The spells that a block is printed under, each with its share of the printed totals."""

import re
from collections.abc import Iterator

from msgspec import structs

from roundkeeper.systems.pathfinder.content.spells import automations, cheapest_making, spell_named, spells
from roundkeeper.systems.pathfinder.formats.statblock.precast_mentions import (
    POINTS,
    Firmness,
    Mention,
    may_have_precast,
    mentions_in,
    spell_in_gear,
)
from roundkeeper.systems.pathfinder.formats.statblock.precast_shares import Lines, for_one_weapon
from roundkeeper.systems.pathfinder.model.formulas import number_of
from roundkeeper.systems.pathfinder.model.profile import Precast, Profile
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.stats.innate import first_number, keyword
from roundkeeper.systems.pathfinder.stats.printed_spells import average_of, figures_for, steps_of
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet

_HIGHEST_LEVEL = 20


def with_precast(profile: Profile) -> Profile:
    by_spell: dict[str, list[Mention]] = {}
    for each in mentions_in(profile) if may_have_precast(profile) else ():
        by_spell.setdefault(each.spell, []).append(each)
    lasting = [mentions for spell, mentions in by_spell.items() if _can_rest_on_its_caster(spell)]
    if not lasting:
        return profile
    lines = Lines(profile)
    found = [each for mentions in lasting for each in _castings(lines, mentions)]
    return structs.replace(profile, precast=tuple(_with_hit_points(lines, found)))


def _can_rest_on_its_caster(spell: str) -> bool:
    facts, automation = spells().get(spell), automations().get(spell)
    if facts is None:
        return True
    if facts.lasts in ("instant", "concentration") or facts.subschool in ("summoning", "calling"):
        return False
    if facts.harmless or facts.range == "personal":
        return True
    return automation.willing if automation else facts.objects or not facts.save or facts.subschool == "glamer"


def _castings(lines: Lines, mentions: list[Mention]) -> Iterator[Precast]:
    spell, profile = mentions[0].spell, lines.profile
    for choice in _choices(lines, mentions):
        is_for_it = [each for each in mentions if not (each.points and each.words) or each.words == choice]
        points = max((each.points for each in is_for_it), default=0)
        cast = Precast(spell=spell, choice=choice, points=points, extended=any(each.extended for each in mentions))
        cast = structs.replace(cast, caster_level=_caster_level(profile, cast, any(e.from_item for e in mentions)))
        yield _fitted(lines, cast, max((each.firmness for each in is_for_it), default=Firmness.MAYBE))


def _modifiers(profile: Profile, cast: Precast) -> list[Modifier]:
    figures = figures_for(profile, cast)
    steps = steps_of(profile, cast)
    return [structs.replace(each, value=number_of(each.value, figures)) for step in steps for each in step.modifiers]


def _choices(lines: Lines, mentions: list[Mention]) -> list[str]:
    """The energies, the weapons or the like that it was cast for; each is a casting of its own."""
    spell, profile = mentions[0].spell, lines.profile
    words = " ".join(each.words for each in mentions)
    offered = automations()[spell].choices if spell in automations() else ()
    if not offered:
        is_for_a_weapon = any("manufactured" in each.when for each in _modifiers(profile, Precast(spell=spell)))
        return (is_for_a_weapon and lines.enchanted(spell, words)) or [""]
    words += " ".join(each.detail.lower() for each in profile.gear if spell_in_gear(each.name) == spell) * (not words)

    def is_shown(choice: str) -> bool:
        modifiers = _modifiers(profile, Precast(spell=spell, choice=choice, caster_level=_HIGHEST_LEVEL))
        return any(_goes_beyond_its_own(lines, each) for each in modifiers)

    named = [each for each in offered if re.search(rf"\b{each}\b", words)]
    is_certain = any(each.firmness is Firmness.SHOWN for each in mentions)
    return named or list(filter(is_shown, offered if is_certain else ())) or [offered[0] if len(offered) < 3 else ""]


def _goes_beyond_its_own(lines: Lines, modifier: Modifier) -> bool:
    if (rating := lines.rating(modifier.to)) is not None:
        return rating > lines.beneath(modifier.to)
    label = modifier.type.removesuffix("-enhancement")
    suit = lines.worn(label)
    return suit is not None and dict(lines.profile.ac_parts).get(label, 0) > suit.ac


def _caster_level(profile: Profile, cast: Precast, from_item: bool) -> int:
    """Its own, unless the spell came from an item. That has its printed level, or else the least that would do."""
    own = [
        casting.caster_level or profile.level
        for casting in profile.casting
        if any(spell_named(each.name) == cast.spell for line in casting.lines for each in line.spells)
    ]
    items = [f"{each.name} {each.detail}".lower() for each in profile.gear if spell_in_gear(each.name) == cast.spell]
    if not (from_item or own or items):
        own = [each.caster_level or profile.level for each in profile.casting if each.kind != "spell-like"]
    if own and not from_item:
        return max(1, *own)
    if printed := re.search(r"(?:cl|caster level) ([1-9]\d?)", " ".join(items)):
        return int(printed[1])
    plus, least = re.search(r"\+(\d)", " ".join(items)), cheapest_making(cast.spell)[2]

    def is_enough(level: int) -> bool:
        trial = structs.replace(cast, caster_level=level)
        amounts = [average_of(step.amount, figures_for(profile, trial)) for step in steps_of(profile, trial)]
        values = [int(each.value) for each in _modifiers(profile, trial)]
        return max(amounts, default=0) >= cast.points and (not plus or max(values, default=0) >= int(plus[1]))

    return next(filter(is_enough, range(least, _HIGHEST_LEVEL + 1)), least)


def _fitted(lines: Lines, cast: Precast, firmness: Firmness) -> Precast:
    profile, is_certain = lines.profile, firmness is Firmness.SHOWN
    automation = automations().get(cast.spell)
    shares = [(each, lines.share(cast.spell, each, is_certain)) for each in _modifiers(profile, cast)]
    lacks_a_choice = bool(automation and automation.choices and not cast.choice)
    if not is_certain and (firmness is Firmness.MAYBE or lacks_a_choice or any(share is None for _, share in shares)):
        return structs.replace(cast, running=False)
    held = [structs.replace(each, value=share) for each, share in shares if share]
    if cast.choice and automation and not automation.choices:
        held = [for_one_weapon(each, cast.choice) for each in held]
    beneath = tuple(Modifier(to=each.to, value=own) for each in held if (own := lines.beneath(each.to)))
    return structs.replace(cast, modifiers=tuple(held), beneath=beneath, entries=tuple(_entries(lines, cast)))


def _entries(lines: Lines, cast: Precast) -> Iterator[str]:
    """The traits and immunities that the block prints only because of the spell."""
    profile = lines.profile
    senses, immunities = lines.in_base("senses"), lines.in_base("immune")
    for trait in profile.traits:
        is_lost = not trait.detail or (senses is not None and trait.name not in senses)
        if trait.section in ("sense", "defense") and spell_named(trait.name) == cast.spell and is_lost:
            yield trait.name
    granted = {word for step in steps_of(profile, cast) for word in step.grants}
    for entry in profile.immune:
        if POINTS.search(entry):
            yield from [entry] if f"absorbs:{entry.split()[0]}" in granted else []
        elif f"immune:{keyword(entry)}" in granted and immunities is not None and entry not in immunities:
            yield entry


def _with_hit_points(lines: Lines, found: list[Precast]) -> list[Precast]:
    """What Base Statistics takes off beyond Constitution's share is temporary hit points, which the total then counts.

    Where it takes off less than that share, it holds all the same, as printed totals do.
    """
    profile = lines.profile
    raised = [max((int(each.value) for each in cast.modifiers if each.to == "con"), default=0) for cast in found]
    in_base = (lines.in_base("hp") or "") if "raging" not in lines.base else ""
    base = first_number(in_base)
    spare = profile.hp - base - _for_constitution(profile, found) if base else 0
    for index, cast in enumerate(found):
        if cast.running and (rolled := [step.temp_hp for step in steps_of(profile, cast) if step.temp_hp]):
            usual = average_of(rolled[0], figures_for(profile, cast))
            is_unsettled = "temporary" in in_base or spare < 0 < profile.hp - base
            counted = min(cast.points or (usual if is_unsettled and spare <= 0 else max(0, spare)), profile.hp - 1)
            found[index], spare = _holding_hit_points(structs.replace(cast, points=0), counted), spare - counted
    if base and spare < 0 and any(raised):
        index = raised.index(max(raised))
        found[index] = _holding_hit_points(found[index], spare)
    return found


def _for_constitution(profile: Profile, found: list[Precast]) -> int:
    printed = printed_sheet(structs.replace(profile, precast=tuple(found)))
    return (printed.modifier("con") - printed.at_rest.modifier("con")) * profile.level


def _holding_hit_points(cast: Precast, points: int) -> Precast:
    return structs.replace(cast, modifiers=(*cast.modifiers, Modifier(to="hp", value=points))) if points else cast
