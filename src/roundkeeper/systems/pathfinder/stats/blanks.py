"""The figures that nobody has given yet. A profile holds a stand-in for each, which is never shown as its own."""

from typing import Any, NamedTuple

from msgspec import structs

from roundkeeper.engine.totals import Part, Total
from roundkeeper.systems.pathfinder.model.profile import Profile, Skill
from roundkeeper.systems.pathfinder.model.steps import ABILITIES

SKILLS = "skills"  # among a profile's blanks: every skill that it does not list
SHOWN = "?"
LEAST_LIKELY_SCORE = 3  # a loss of fewer points cannot empty a score, so the score is not asked for
_BLANK = "blank"


class Figure(NamedTuple):
    label: str
    usual: range  # offered as buttons
    allowed: tuple[int, int] = (-99, 999)


_BONUSES, _SCORES = range(-2, 18), range(5, 25)
_SCORE_NAMES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
FIGURES: dict[str, Figure] = {
    "touch": Figure("touch AC", range(6, 26)),
    "flat_footed": Figure("flat-footed AC", range(8, 28)),
    "init": Figure("initiative modifier", _BONUSES),
    "fort": Figure("Fortitude bonus", _BONUSES),
    "ref": Figure("Reflex bonus", _BONUSES),
    "will": Figure("Will bonus", _BONUSES),
    "bab": Figure("base attack bonus", range(20), (0, 99)),
    "cmb": Figure("CMB", _BONUSES),
    "cmd": Figure("CMD", range(10, 30)),
    "level": Figure("level", range(1, 21), (1, 100)),
    "speed": Figure("speed in feet", range(15, 65, 5), (0, 999)),
    "casting_score": Figure("casting ability score", range(10, 30), (1, 99)),
    **{key: Figure(f"{name} score", _SCORES, (1, 99)) for key, name in zip(ABILITIES, _SCORE_NAMES, strict=True)},
}


def figure_named(name: str) -> Figure:
    """Any name that is not one of `FIGURES` is a skill's."""
    return FIGURES.get(name) or Figure(f"{_title(name)} bonus", _BONUSES)


def is_blank(profile: Profile, name: str) -> bool:
    if name in FIGURES:
        return name in profile.blanks
    return SKILLS in profile.blanks and all(skill.name.lower() != name for skill in profile.skills)


def value_of(profile: Profile, name: str) -> int:
    if name in ABILITIES:
        return profile.scores[ABILITIES.index(name)] or 0
    if name in FIGURES:
        return getattr(profile, name) or 0
    return next((skill.total for skill in profile.skills if skill.name.lower() == name), 0)


def with_figure(profile: Profile, name: str, value: int, untrained: bool = False) -> Profile:
    changes: dict[str, Any] = {name: value}
    if name in ABILITIES:
        scores = zip(ABILITIES, profile.scores, strict=True)
        changes = {"scores": tuple(value if ability == name else score for ability, score in scores)}
    elif name not in FIGURES:
        others = (skill for skill in profile.skills if skill.name.lower() != name)
        changes = {"skills": (*others, Skill(name=_title(name), total=value, untrained=untrained))}
    return structs.replace(profile, blanks=tuple(each for each in profile.blanks if each != name), **changes)


def is_said_untrained(profile: Profile, skill: str) -> bool:
    return any(each.untrained and each.name.lower() == skill for each in profile.skills)


def mark(profile: Profile, name: str, stand_in: int | None = None) -> list[Part]:
    """For a total that rests on this figure: if it is blank, a part that adds nothing and remembers the stand-in."""
    if not (profile.blanks and is_blank(profile, name)):
        return []
    return [Part(name, value_of(profile, name) if stand_in is None else stand_in, _BLANK, "not given")]


def marks_in(total: Total) -> list[Part]:
    return [part for part in total.parts if part.type == _BLANK]


def known_ac(profile: Profile, total: Total) -> Total:
    """For people to read. Until its flat-footed AC is given, one who is caught so shows the AC that it did give."""
    if not (marks := marks_in(total)):
        return total
    given = Total.of(part for part in total.parts if part not in marks).plus("as given", profile.ac - marks[0].value)
    return given + Total.of([Part("flat-footed AC", 0, ignored="not given yet")])


def shown(total: Total, form: str = "d") -> str:
    return SHOWN if marks_in(total) else format(total.value, form)


def _title(skill: str) -> str:
    name, bracket, subject = skill.partition(" (")
    return name.title().replace(" Of ", " of ") + bracket + subject
