"""Initiative, ability scores, maneuvers, feats, skills and languages."""

import re
from functools import lru_cache

from roundkeeper.systems.pathfinder.content.printed_words import any_of
from roundkeeper.systems.pathfinder.formats.statblock.draft import Draft, Field
from roundkeeper.systems.pathfinder.formats.statblock.phrases import (
    NUMBER,
    SIGNED,
    entries,
    masked,
    number,
    without_brackets,
    without_marks,
)
from roundkeeper.systems.pathfinder.formats.statblock.sometimes import bonuses_beside
from roundkeeper.systems.pathfinder.formats.statblock.traits import add_traits, one_each, situations
from roundkeeper.systems.pathfinder.model.profile import Feat, Situational, Skill

_FIGURE = re.compile(rf"({NUMBER})|-+|n/a|none", re.I)
_SKILLS = (
    "Acrobatics", "Appraise", "Bluff", "Climb", "Craft", "Diplomacy", "Disable Device", "Disguise", "Escape Artist",
    "Fly", "Handle Animal", "Heal", "Intimidate", "Knowledge", "Linguistics", "Perception", "Perform", "Profession",
    "Ride", "Sense Motive", "Sleight of Hand", "Spellcraft", "Stealth", "Survival", "Swim", "Use Magic Device",
)  # fmt: skip
_WITH_SUBJECT = ("Craft", "Knowledge", "Perform", "Profession")
_SKILL_BY_LETTERS = {name.lower().replace(" ", ""): name for name in _SKILLS}
_SKILL = re.compile(rf"([^\d+({{]{{2,40}}?) ?(\{{_*\}})?:? ?({NUMBER})(.*)")
_LOST_COMMA = re.compile(r"(?<=[\d}])[ .]{0,2}(?=[A-Z][a-z.])")
# A PDF can lose the comma at a line's end.
_LOST_FEAT_COMMA = re.compile(
    rf"(?:{any_of('feat_endings', '(?<={})')})\n(?=[A-Z])"
    rf"|(?<=[a-z])(?<!Improved)(?<!Greater)\n(?={any_of('feat_beginnings')})"
)
_MANEUVERS = {"grappling": "grapple", "tripping": "trip", "disarming": "disarm", "sundering": "sunder",
              "bull rushing": "bull rush", "overrunning": "overrun"}  # fmt: skip


def _figure(draft: Draft, field: Field) -> tuple[int | None, str]:
    """A field's number, None for a dash, and the text after it."""
    text = field.flat
    if not (found := _FIGURE.match(text)):
        draft.not_understood(field, text)
        return None, ""
    return number(found[1]) if found[1] else None, text[found.end() :]


def read_initiative(draft: Draft, field: Field) -> None:
    value, rest = _figure(draft, field)
    draft.values["init"] = value or 0
    remark, _, senses = rest.partition(";")
    if remark.strip(" ,"):
        draft.note("Init", field.flat.partition(";")[0])
    add_traits(draft, field, senses, "sense")


def read_perception(draft: Draft, field: Field) -> None:
    value, rest = _figure(draft, field)
    bracket = re.match(r" ?\(([^()]*)\)", rest)
    sometimes = tuple(situations(bracket[1])) if bracket else ()
    draft.values["perception"] = Skill(name="Perception", total=value or 0, situational=sometimes)
    add_traits(draft, field, rest[bracket.end() if bracket else 0 :], "sense")


def read_score(draft: Draft, field: Field) -> None:
    draft.values[field.key], rest = _figure(draft, field)
    if re.fullmatch(r" ?(?:\(.*\)|/\d+)", rest):
        draft.note(field.label, field.flat)
    elif rest:
        draft.not_understood(field, rest)


def read_base_attack(draft: Draft, field: Field) -> None:
    value, rest = _figure(draft, field)
    draft.values["bab"] = value or 0
    draft.not_understood(field, re.sub(rf"^(?:/{SIGNED})+", "", rest))


def read_maneuver(draft: Draft, field: Field) -> None:
    draft.values[field.key], rest = _figure(draft, field)
    usual = draft.values[field.key] or 0
    for each in one_each(bonuses_beside(usual, rest, is_signed=field.key == "cmb")) if rest else ():
        total = None if each.value is None else usual + each.value
        draft.add(f"{field.key}_situational", Situational(value=total, when=_MANEUVERS.get(each.when, each.when)))


def read_feats(draft: Draft, field: Field) -> None:
    feats: list[Feat] = []
    for entry in entries(_LOST_FEAT_COMMA.sub(", ", field.text)):
        feats += (found := _feats(entry))
        if not found and not entry.isupper():  # capitals alone are the second of two raised marks
            draft.not_understood(field, entry)
    draft.add("feats", *feats)


@lru_cache(maxsize=2048)
def _feats(entry: str) -> tuple[Feat, ...]:
    words, brackets = without_brackets(without_marks(entry)[0])
    name = re.sub(r" [+-]?\d[\d/+-]*$", "", words.lower().strip(" ."))
    name = re.sub(r"^imp\. ?", "improved ", re.sub(r"^(?:gr|gtr)\. ?", "greater ", name))
    name = name.replace("point blank", "point-blank").replace(" & ", " and ")
    if not name[:1].isalpha() or (words.isupper() and len(words) < 4 and name != "run"):
        return ()
    choices = [choice.lower() for bracket in brackets for choice in entries(bracket.replace(" and ", ", "))]
    return tuple(Feat(name=name, choice=choice.replace("[", "(").replace("]", ")")) for choice in choices or [""])


def read_skills(draft: Draft, field: Field) -> None:
    text = field.flat.replace(", (", " (")
    for cut in reversed(list(_LOST_COMMA.finditer(masked(text)))):
        text = f"{text[: cut.start()]},{text[cut.end() :]}"
    skills: list[Skill] = []
    for entry in entries(text):
        found, rest = _skills(entry)
        skills += found
        if rest:
            draft.not_understood(field, rest)
    draft.add("skills", *skills)


@lru_cache(maxsize=4096)
def _skills(entry: str) -> tuple[tuple[Skill, ...], str]:
    """The skills of `Knowledge (local, nobility) +9`, and any text left over."""
    if not (found := _SKILL.fullmatch(masked(entry))):
        return (), entry
    printed = found[1].strip()
    name = _skill_name(printed, has_subject=bool(found[2]))
    if name.endswith("."):
        return (), entry
    rest, brackets = without_brackets(entry[found.start(4) :])
    sometimes = tuple(each for bracket in brackets for each in situations(bracket))
    subjects = entry[found.start(2) + 1 : found.end(2) - 1].lower() if found[2] else ""
    is_list = "," in subjects and not subjects.startswith("any")
    names = [f"{name} ({each})" for each in (entries(subjects) if is_list else [subjects.strip()]) if each] or [name]
    return tuple(Skill(name=each, total=number(found[3]), situational=sometimes) for each in names), rest


def _skill_name(printed: str, has_subject: bool) -> str:
    """The skill's own name, where lost spaces or an abbreviation (`Percep.`, `S. Motive`) leave no doubt."""
    letters = re.sub(r"[ -]", "", printed.lower())
    if known := _SKILL_BY_LETTERS.get(letters) or _SKILL_BY_LETTERS.get(letters.removesuffix("s")):
        return known
    short = re.compile("[a-z]* ".join(map(re.escape, printed.lower().replace(".", " ").split())))
    matches = [name for name in _SKILLS if short.match(name.lower())]
    if len(matches) > 1:  # "Per." is Perform only with a subject in brackets
        matches = [name for name in matches if (name in _WITH_SUBJECT) == has_subject]
    return matches[0] if len(matches) == 1 else printed


def read_languages(draft: Draft, field: Field) -> None:
    draft.add("languages", *entries(re.sub(r"(?<=[a-z])\n(?=[A-Z])", ", ", field.text)))
