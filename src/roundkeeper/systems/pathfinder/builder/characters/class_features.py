"""Working a creature's boons out into figures: modifiers, traits and abilities."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec import structs

from roundkeeper.systems.pathfinder.builder.characters.boon_records import record_of
from roundkeeper.systems.pathfinder.builder.characters.progress import Gift, Progress
from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.content.build_options import Boon
from roundkeeper.systems.pathfinder.content.catalog import IN_BRACES
from roundkeeper.systems.pathfinder.model.abilities import CHOICE, SPECIALTIES, Held, kind_in
from roundkeeper.systems.pathfinder.model.formulas import SAMPLE_FIGURES, number_of
from roundkeeper.systems.pathfinder.model.profile import Casting, ListedSpell, SpecialAbility, SpellLine, Trait
from roundkeeper.systems.pathfinder.model.steps import Modifier, Score

_PICKED = re.compile(r"<([^<>]+)>")


class Worked(NamedTuple):
    modifiers: list[tuple[str, Modifier]]  # each with its label
    traits: list[Trait]
    specials: list[SpecialAbility]
    grants: list[str]
    spell_like: list[Casting]
    notes: list[tuple[str, str]]
    held: list[Held]


def _casting_score(progress: Progress, gift: Gift) -> Score:
    casting = progress.classes[gift.source.owner].casting if gift.source.owner else None
    return casting.ability if casting else "cha"


def figures_for(progress: Progress, gift: Gift, scores: dict[Score, int | None]) -> dict[str, int]:
    source = gift.source
    figures: dict[str, int] = {ability: 0 if score is None else (score - 10) // 2 for ability, score in scores.items()}
    figures |= {
        "cl": progress.level_of(source),
        "hd": progress.level,
        "bab": progress.bab,
        "speed": progress.race.speed,
    }
    figures["ability"] = figures.get(_casting_score(progress, gift), 0)
    for name, feat in gift.boon.counts.items():
        figures[name] = sum(each.name == feat for each in progress.feats())
    unknown = dict.fromkeys(("ranks", "n", "uses", "dc"), 0)
    return {**SAMPLE_FIGURES, **figures, **unknown, "times": source.times, "since": source.since}


def _modifiers(progress: Progress, gift: Gift, figures: dict[str, int]) -> list[Modifier]:
    worked = [Modifier(to=f"spell-dc:{word}", value=value) for word, value in gift.boon.spell_dc.items()]
    for modifier in gift.boon.modifiers:
        stat = modifier.to.replace("(same)", gift.source.choice)
        value = number_of(modifier.value, figures | {"ranks": progress.ranks[stat.removeprefix("skill:")]})
        if value and not stat.endswith(":"):
            with suppress(ValueError):  # a feat's choice that names no skill gives nothing
                worked.append(structs.replace(modifier, to=stat, value=value))
    return worked


def spell_dcs_of(boon: Boon) -> dict[str, int]:
    """By school or subschool: its own, and those of its record."""
    recorded = abilities()[boon.ability].modifiers if boon.ability else ()
    raised = (each for each in recorded if each.to.startswith("spell-dc:"))
    return boon.spell_dc | {each.to.partition(":")[2].replace(CHOICE, boon.choice): int(each.value) for each in raised}


def _detail(progress: Progress, gift: Gift, figures: dict[str, int]) -> str:
    def picked(found: re.Match[str]) -> str:
        wanted = (gift.source.owner, found[1])
        return ", ".join(each.name for each in progress.sources if (each.owner, each.choice) == wanted)

    detail = IN_BRACES.sub(lambda found: str(number_of(found[1], figures)), gift.boon.detail)
    return _PICKED.sub(picked, detail).replace("(same)", gift.source.choice).replace("+-", "-").strip()


def _list_spell_like(worked: Worked, boon: Boon, figures: dict[str, int]) -> None:
    uses, dc = figures["uses"], figures["dc"]
    if boon.spell_like:
        listed = tuple(ListedSpell(name=name, dc=dc or None) for name in boon.spell_like)
        line = SpellLine(uses=uses or None, period="day" if uses else "at will", spells=listed)
        worked.spell_like.append(Casting(kind="spell-like", caster_level=figures["cl"], lines=(line,)))


def _hold(worked: Worked, boon: Boon, figures: dict[str, int]) -> None:
    """Its record gives the figures that are printed. A class that casts by an unusual score uses that one."""
    record = abilities()[boon.ability]
    fixed = {} if kind_in(boon.ability) == "monster" else {"cl": figures["cl"]}  # a monster's is its Hit Dice
    usual = SPECIALTIES.get(kind_in(boon.ability))
    if usual and record.pool and figures[usual] != figures["ability"]:
        fixed[usual] = figures["ability"]
    figures["uses"] = max(0, number_of(record.pool or 0, figures | fixed))
    figures["dc"] = number_of(record.figures.get("dc", 0), figures | fixed)
    worked.held.append(Held(key=boon.ability, choice=boon.choice, figures=fixed))


def _print(worked: Worked, boons: list[Boon], details: list[str]) -> None:
    """One entry for all the boons of one name. A detail that another only lengthens is left out."""
    boon = boons[-1]
    name = _title(boons)
    distinct = [each for each in dict.fromkeys(details) if each]
    detail = ", ".join(each for each in distinct if not any(other.startswith(f"{each} (") for other in distinct))
    if boon.section == "note":
        worked.notes.append((name, detail))
    elif boon.section != "unlisted":
        worked.traits.append(Trait(name=name, detail=detail, section=boon.section))
        if boon.summary:
            worked.specials.append(SpecialAbility(name=name, text=boon.summary))


def work_out(progress: Progress, scores: dict[Score, int | None], hampered: set[str]) -> Worked:
    """`hampered` holds what a boon's `unless` may name."""
    worked = Worked([], [], [], [], [], [], [])
    gifts = [(gift, figures_for(progress, gift, scores)) for gift in progress.gifts()]
    amounts: Counter[str] = Counter()
    for gift, figures in gifts:
        for name in gift.boon.adds_to or (gift.boon.name,):
            amounts[name] += number_of(gift.boon.amount, figures)
    details: dict[str, list[str]] = {}
    listed: dict[str, list[Boon]] = {}
    for gift, figures in gifts:
        boon = gift.boon
        figures["n"] = amounts[boon.name]
        figures["uses"] = max(1, number_of(boon.uses, figures)) if boon.uses else 0
        figures["dc"] = number_of(boon.dc, figures)
        if boon.ability:
            _hold(worked, boon, figures)
            figures["uses"] += boon.level <= figures["cl"] and progress.has_from_another_class(boon)
        is_repeat = bool(boon.amount) and boon.name in details
        details.setdefault(boon.name, []).append(_detail(progress, gift, figures))
        if boon.section != "unlisted":
            listed.setdefault(boon.name, []).append(boon)
        if hampered.isdisjoint(boon.unless) and not is_repeat:
            worked.modifiers.extend((boon.name, each) for each in _modifiers(progress, gift, figures))
            worked.grants.extend(boon.grants)
        if boon.power:
            worked.held.append(record_of(boon, boon.power, figures, _casting_score(progress, gift)))
        _list_spell_like(worked, boon, figures)
    for name, boons in listed.items():
        _print(worked, boons, details[name])
    worked.specials.extend(_option_reminders(progress))
    return worked


def _title(namesakes: list[Boon]) -> str:
    doubled = [boon.doubled for boon in namesakes] if len(namesakes) > 1 else []
    return next(filter(None, [*(boon.called for boon in namesakes), *doubled]), namesakes[0].name)


def _option_reminders(progress: Progress) -> Iterator[SpecialAbility]:
    """An option that is only a word in a list, as a rage power is, is explained by its own summary."""
    for source in progress.sources:
        option = progress.catalog.options.get(source.choice, {}).get(source.name)
        first = option.boons[0] if option and option.summary and option.boons else None
        if option and first and first.section != "note" and first.detail.startswith(source.name) and not first.summary:
            yield SpecialAbility(name=source.name, text=option.summary)
