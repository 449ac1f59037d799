"""Where a block says that a spell is cast before the fight, and how firmly it says so."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from roundkeeper.systems.pathfinder.content.spells import automations, spell_named, spells
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.stats.gear import item_of
from roundkeeper.systems.pathfinder.stats.printed_abilities import bundled_records
from roundkeeper.systems.pathfinder.stats.printed_spells import copies_marked_cast

POINTS = re.compile(r"\b(\d{1,3}) (?:points|pts|hp)\b")
_BOTTLED = re.compile(r"(?:potion|oil|scroll|wand|elixir|extract)s? of (.+?)(?: \+\d)?$")
_WORD = re.compile(r"\([^()]*\)|[a-z0-9'/-]+|,")
_LONGEST_NAME, _LONGEST_LINE = 6, 3000  # in words, and in letters
_CASTS = (
    "cast",
    "casts",
    "casting",
    "wards",
    "protects",
    "keeps",
    "maintains",
    "has",
    "activates",
    "protected",
    "warded",
)
_USES_AN_ITEM = re.compile(r"drinks?|drunk|quaffs|imbibes|reads|applies|(?:potion|oil|scroll|wand)s?")
_LEADS_TO_A_NAME = (*_CASTS, "drinks", "uses", "of", ",", "and", "with", "then", "both", "extended", "by", "plus")
_IS_CAST = re.compile(r"\b(?:is|are) (?:already |always )?(?:cast|active|in effect|under the effects? of)\b")
_ALL_OF_THEM = re.compile(r"without (?:\w+ ){1,2}?(?:spells|potions|preparations|buffs)\b")
_ONLY_MAYBE = re.compile(
    r"\b(?:if|unless|when(?:ever)?|otherwise|instead|either|or|should|might|may|would|can|not|never|attempts?|tries"
    r"|prefers?|given|expects?|expecting)\b"
)
_ON_ANOTHER = re.compile(
    r"\bon (?:[\w']+ ){0,3}?(?:all(?:y|ies)|companions?|mounts?|familiars?|minions?|eidolon|steed|horse|guards?"
    r"|bodyguards?|followers?|pets?|others|foes?|enem(?:y|ies)|oak|tree)\b"
)
_ENDS_A_CLAUSE = re.compile(r"[.;!] |,? but ")
_TEMPORARY = re.compile(r"(\d{1,3}) (?:from )?([a-z' ]+)")


class Firmness(IntEnum):
    MAYBE = 1  # the tactics set a condition
    STATED = 2  # they set none, but the totals may not hold it
    SHOWN = 3  # Base Statistics takes it away, or a line of the block gives it away


class Mention(NamedTuple):
    spell: str
    firmness: Firmness
    words: str = ""  # what follows it: "(cold, fire)", "on her sword"
    from_item: bool = False
    extended: bool = False
    points: int = 0  # of a ward, or temporary hit points


def note_of(profile: Profile, label: str) -> str:
    text = " ".join(text for each, text in profile.notes if each == label)[:_LONGEST_LINE]
    return " ".join(text.lower().replace("’", "'").replace("–", "-").split())


def split_base_statistics(profile: Profile) -> tuple[str, str]:
    """The words that say what is taken away, and the figures without it."""
    line = note_of(profile, "Base Statistics")
    figures = re.search(r"\b(?:statistics|stats|ac \d|hp \d)|[:;]|$", line)
    at = figures.start() if figures else 0
    return line[:at], line[at:]


def may_have_precast(profile: Profile) -> bool:
    """Most blocks have no sign of one, and need no spell looked up."""
    labels = {label for label, _ in profile.notes}
    return bool(
        profile.casting
        or not labels.isdisjoint(("Before Combat", "Base Statistics", "DR", "Hit Points"))
        or any(map(POINTS.search, profile.immune))
        or any(" " in label for label, _ in profile.ac_parts)
    )


def spell_in_gear(name: str) -> str:
    return spell_named(found[1]) if (found := _BOTTLED.match(name)) else ""


def mentions_in(profile: Profile) -> list[Mention]:
    lines = [(casting, line) for casting in profile.casting for line in casting.lines]
    constant = {spell_named(each.name) for _, line in lines if line.period == "constant" for each in line.spells}
    own = {spell_named(each.name) for _, line in lines for each in line.spells}
    own |= {spell_in_gear(each.name) for each in profile.gear} - {""}
    learned = {spell_named(each.name) for of, line in lines if of.kind != "spell-like" for each in line.spells}
    said = [*_in_tactics(profile, own), *_in_base_statistics(profile, own)]
    if _ALL_OF_THEM.match(split_base_statistics(profile)[0]):
        said += [each._replace(firmness=Firmness.SHOWN) for each in said if each.firmness is Firmness.STATED]
    own |= {each.spell for each in said}
    shown = [*_marked(profile), *_wards(profile), *_on_the_ac_line(profile, own), *_among_hit_points(profile)]
    shown += _behind_lost_resistances(profile)
    shown += _among_traits(profile, learned | {each.spell for each in said})
    return [each for each in (*said, *shown) if each.spell not in constant]


def _names_in(words: list[str], own: set[str]) -> Iterator[tuple[int, int, str]]:
    """Each spell with where it starts and ends. The longest name wins, so that shield of faith is no shield."""
    start = 0
    while start < len(words):
        for end in range(min(len(words), start + _LONGEST_NAME), start, -1):
            phrase = words[start:end]
            is_plain = all(word[0] not in ",(" for word in phrase)
            if is_plain and ((name := spell_named(" ".join(phrase))) in own or name in spells()):
                yield start, end, name
                start = end - 1
                break
        start += 1


def _with_what_follows(words: list[str], own: set[str]) -> Iterator[tuple[list[str], str, str]]:
    names = list(_names_in(words, own))
    for (start, end, name), following in zip(names, [*names[1:], None], strict=False):
        yield words[:start], name, " ".join(words[end : following[0] if following else None])


def _in_tactics(profile: Profile, own: set[str]) -> Iterator[Mention]:
    for clause in _ENDS_A_CLAUSE.split(note_of(profile, "Before Combat")):
        firmness = Firmness.MAYBE if _ONLY_MAYBE.search(re.sub(r"\([^()]*\)", "", clause)) else Firmness.STATED
        waiting: list[Mention] = []  # "bless and aid on her allies" says whom only after the last
        for before, name, after in _with_what_follows(_WORD.findall(clause), own):
            verb = next((word for word in reversed(before) if word in _CASTS or _USES_AN_ITEM.fullmatch(word)), "")
            lead = before[-1] if before else ","
            is_meant = (verb or "uses" in before or _IS_CAST.search(clause)) and lead in _LEADS_TO_A_NAME
            if not is_meant or not (name in own or " " in name or verb not in ("", "has", "keeps")):
                continue
            if lead not in (",", "and"):
                yield from waiting
                waiting = []
            from_item = bool(_USES_AN_ITEM.fullmatch(verb) or re.match(r"from \w+ (?:wand|scroll)", after))
            waiting.append(Mention(name, firmness, after, from_item, lead == "extended"))
            if re.search(r"\bon ", after):
                yield from waiting if "self" in after or not _ON_ANOTHER.search(after) else ()
                waiting = []
        yield from waiting


def _in_base_statistics(profile: Profile, own: set[str]) -> Iterator[Mention]:
    opening = split_base_statistics(profile)[0]
    for before, name, after in _with_what_follows(_WORD.findall(opening.partition("without ")[2]), own):
        if not before or before[-1] in (*_LEADS_TO_A_NAME, "or", "his", "her", "its"):
            yield Mention(name, Firmness.SHOWN, after, extended=before[-1:] == ["extended"])


def _marked(profile: Profile) -> Iterator[Mention]:
    listed = (each for casting in profile.casting for line in casting.lines for each in line.spells)
    for each in listed:
        if copies_marked_cast(each.note):
            yield Mention(spell_named(each.name), Firmness.STATED, each.note, extended="extended" in each.metamagic)


def _wards(profile: Profile) -> Iterator[Mention]:
    """An immunity or a damage reduction that stops only so many points is a spell's."""
    limited = [(f"absorbs:{each.split()[0]}", each) for each in profile.immune if POINTS.search(each)]
    limited += [
        (f"dr:{bypass[1].strip()}", text)
        for label, text in profile.notes
        if label == "DR" and POINTS.search(text) and (bypass := re.search(r"/([^(]*)", text.lower()))
    ]
    for gift, text in limited:
        givers = (
            Mention(name, Firmness.SHOWN, step.choice, points=int(POINTS.findall(text)[0]))
            for name, automation in automations().items()
            for step in automation.does
            if step.amount and gift in (*step.grants, *(each.to for each in step.modifiers))
        )
        if giver := next(givers, None):
            yield giver


def _on_the_ac_line(profile: Profile, own: set[str]) -> Iterator[Mention]:
    """A part that bears a spell's name, or an armor or shield bonus that only one of its own spells explains."""
    for label, value in profile.ac_parts:
        if label not in ("armor", "shield"):
            if label in automations() and not bundled_records().named(("class",), label):
                yield Mention(label, Firmness.SHOWN)
        elif not any(item_of(profile, each).kind == label or f"of {label} +" in each.name for each in profile.gear):
            yield from [
                Mention(name, Firmness.STATED)
                for name in sorted(own & automations().keys())
                for step in automations()[name].does
                if any((each.to, each.type, each.value) == ("ac", label, value) for each in step.modifiers)
            ][:1]


def _behind_lost_resistances(profile: Profile) -> Iterator[Mention]:
    """Base Statistics may take a resistance away, and name no spell for it or the wrong one."""
    opening, figures = split_base_statistics(profile)
    left = re.search(r"\bresist ([^;]*)", figures) if opening.startswith("without") else None
    for energy in (energy for energy, _ in profile.resist if left and energy not in left[1]):
        givers = (
            name
            for name, automation in automations().items()
            for step in automation.does
            if step.choice == energy and [each.to for each in step.modifiers] == [f"resist:{energy}"]
        )
        yield from (Mention(name, Firmness.SHOWN, energy) for name in islice(givers, 1))


def _among_hit_points(profile: Profile) -> Iterator[Mention]:
    """`11d6+55 plus 15 false life`."""
    for points, words in _TEMPORARY.findall(note_of(profile, "Hit Points")):
        if (name := spell_named(words.strip())) in automations():
            yield Mention(name, Firmness.SHOWN, points=int(points))


def _among_traits(profile: Profile, castable: set[str]) -> Iterator[Mention]:
    """A spell of its own among its senses or defenses. One that a race or a class also gives says nothing."""
    for trait in profile.traits:
        is_spell = trait.section in ("sense", "defense") and (name := spell_named(trait.name)) in castable
        if is_spell and not trait.detail and not bundled_records().named(("class", "school", "domain"), name):
            yield Mention(name, Firmness.SHOWN)
