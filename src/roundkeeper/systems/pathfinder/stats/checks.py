"""Bonuses on initiative, ability checks and skill checks."""

from roundkeeper.engine.totals import Part, Total
from roundkeeper.systems.pathfinder.content.skills import family_of, skills
from roundkeeper.systems.pathfinder.model.sizes import MEDIUM
from roundkeeper.systems.pathfinder.model.steps import Score
from roundkeeper.systems.pathfinder.stats.blanks import mark
from roundkeeper.systems.pathfinder.stats.burden import check_penalty
from roundkeeper.systems.pathfinder.stats.sheet import Sheet, as_printed
from roundkeeper.systems.pathfinder.stats.stacking import NO_TAGS, Tags

_MANEUVERABILITY = {"clumsy": -8, "poor": -4, "good": 4, "perfect": 8}
_FOR_EACH_SIZE_SMALLER = {"stealth": 4, "fly": 2}


def ability_check_bonus(sheet: Sheet, ability: Score, tags: Tags = NO_TAGS) -> Total:
    parts = sheet.parts("ability-checks", tags=tags | {ability})
    return Total.of([sheet.ability_part(ability), *parts, *mark(sheet.profile, ability)])


def initiative_bonus(sheet: Sheet) -> Total:
    """Initiative is a Dexterity check."""

    def parts(of: Sheet) -> list[Part]:
        return [of.ability_part("dex"), *of.parts("init", "ability-checks", tags=frozenset({"dex"}))]

    rest = as_printed(sheet.profile.init, parts(sheet.as_printed))
    return Total.of([*parts(sheet), *rest, *mark(sheet.profile, "init")])


def printed_skill(sheet: Sheet, skill: str) -> int | None:
    """A block lists the skills in which the creature is trained."""
    return next((each.total for each in sheet.profile.skills if each.name.lower() == skill), None)


def _skill_parts(sheet: Sheet, skill: str, tags: Tags) -> list[Part]:
    facts = skills()[family_of(skill)]
    tags |= {facts.ability, "physical"} if facts.armor_hinders else {facts.ability}
    is_hindered = facts.armor_hinders and not (skill == "swim" and sheet.has("free-to-swim"))
    parts = [sheet.ability_part(facts.ability), *(check_penalty(sheet) if is_hindered else ())]
    if size := _FOR_EACH_SIZE_SMALLER.get(skill, 0) * (MEDIUM - sheet.size):
        parts.append(Part("size", size))
    if skill == "fly" and (handling := _MANEUVERABILITY.get((sheet.form or sheet.profile).maneuverability)):
        parts.append(Part("maneuverability", handling))
    stats = dict.fromkeys(("skills", f"skill:{skill}", f"skill:{family_of(skill)}"))
    return parts + sheet.parts(*stats, tags=tags)


def training_in(sheet: Sheet, skill: str) -> int:
    """What ranks, class and race add to a printed skill."""
    printed = printed_skill(sheet, skill)
    return 0 if printed is None else printed - Total.of(_skill_parts(sheet.as_printed, skill, NO_TAGS)).value


def skill_bonus(sheet: Sheet, skill: str, tags: Tags = NO_TAGS) -> Total:
    training = Total(0).plus("training, as printed", training_in(sheet, skill))
    total = training + Total.of(_skill_parts(sheet, skill, tags))
    if not sheet.profile.blanks:
        return total
    return total + Total.of(mark(sheet.profile, skill, Total.of(_skill_parts(sheet.as_printed, skill, NO_TAGS)).value))
