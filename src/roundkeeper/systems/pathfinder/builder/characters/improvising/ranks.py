"""Skill ranks."""

from collections import Counter

from roundkeeper.systems.pathfinder.builder.characters.career import Career
from roundkeeper.systems.pathfinder.builder.characters.improvising.plan import Plan
from roundkeeper.systems.pathfinder.content.skills import family_of, skills

_TRADES = ("craft", "profession")


def _fields_of(plan: Plan, skill: str) -> list[str]:
    fields = skills()[skill].fields if skill in skills() else ()
    return [f"{skill} ({field})" for field in plan.random.sample(fields, len(fields))] or [skill]


def _liked(plan: Plan, career: Career) -> list[str]:
    """Every skill: those begun, then its class's in its style's order, then the rest."""
    progress = career.progress
    others = plan.random.sample(list(skills()), len(skills()))
    others.sort(key=lambda skill: skill in _TRADES)
    named = [*plan.style.skills[:2], "perception", *plan.style.skills[2:], *others]
    listed = [each for skill in named for each in _fields_of(plan, skill)[: None if skill == "knowledge" else 1]]
    useful = sorted(
        listed,
        key=lambda skill: (skill == "linguistics", not (skill == "perception" or progress.is_class_skill(skill))),
    )
    return list(dict.fromkeys((*+progress.ranks, *useful)))


def _needed(plan: Plan, liked: list[str]) -> dict[str, int]:
    needed: dict[str, int] = {}
    for needs in (facts.needs for facts in plan.classes):
        for either, ranks in needs.ranks.items():
            wanted = either.split("|")
            fitting = [skill for skill in liked if skill in wanted or family_of(skill) in wanted] or wanted
            needed |= dict.fromkeys(fitting[: needs.fields.get(either, 1)], ranks)
        if needs.languages:
            needed.setdefault("linguistics", len(needs.languages))
    return needed


def fill_ranks(plan: Plan) -> None:
    """A rank is spent only where it breaks no later level's count or cap."""
    levels, career = plan.build.levels, Career(plan.build, plan.catalog)
    if len(career.stages) != len(levels):
        return
    liked = _liked(plan, career)
    needed = _needed(plan, liked)
    left = [stage.ranks_left for stage in career.stages]
    held: list[Counter[str]] = []  # by level, with those of earlier levels
    for level in levels:
        held.append(Counter(held[-1] if held else ()))
        for name, ranks in level.ranks.items():
            held[-1][name.lower()] += ranks

    for index, level in enumerate(levels):
        later = range(index, len(levels))
        for skill, most in (*needed.items(), *((skill, len(levels)) for skill in liked)):
            room = min(min(left[at], at + 1 - held[at][skill]) for at in later)
            if (ranks := min(room, most - held[index][skill])) > 0:
                level.ranks[skill] = level.ranks.get(skill, 0) + ranks
                for at in later:
                    left[at] -= ranks
                    held[at][skill] += ranks
