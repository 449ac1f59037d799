"""Whom an ability can affect: `any living creature`, `all creatures except demons`, `elves are immune`."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES
from roundkeeper.systems.pathfinder.model.steps import Step

_ALIGNMENTS = ("good", "evil", "lawful", "chaotic")
_KINDS = (
    *("aberration", "animal", "construct", "dragon", "fey", "humanoid", "ooze", "outsider", "plant", "undead"),
    *("vermin", "elf", "dwarf", "gnome", "halfling", "orc", "giant", "goblinoid", "elemental", "demon", "devil"),
)
_BEING = r"(?:creature|opponent|foe|target|being|victim)s?"
_EXCEPTION = re.compile(
    r"\b(?:except(?: for)?|other than|aside from|save for) (?:other |another )?([a-z' -]+?)"
    r"(?= within| in | that| who| must|[,)]|$)"
    r"|\bnon-?(?!lethal|magical|reach)([a-z']+)"
)
_IMMUNE = re.compile(
    r"(?:other )?([a-z ,'-]+) (?:are|is) (?:immune|unaffected)(?: (?:to|by) (?:this|the|these) [a-z]+)?"
)

_KIN = (
    r"\b(?:except(?: for)?|other than|aside from|save for|that (?:is|are) not) "
    r"(?!the |this |its )(?:other |another |an? )?(?:\w+ )?KIN\b"
    r"(?!'| itself)|\bnon-KIN\b|\bKIN(?: and [a-z ]+)?"
    r" are (?:immune to (?:this|these|the (?:effects? of|\w+ of))|unaffected)"
)


class Victims(NamedTuple):
    tags: tuple[str, ...] = ()
    has_more: bool = False  # someone is spared who cannot be named by a tag


def victims_in(text: str, profile: Profile) -> Victims:
    tags = re.findall(rf"(?<![a-z-])(living|{'|'.join(_ALIGNMENTS)})(?:-aligned)? {_BEING}", text)
    if not set(tags).isdisjoint(_ALIGNMENTS) and re.search(rf"\bor (?:{'|'.join(_ALIGNMENTS)})", text):
        return Victims((), has_more=True)
    tags += re.findall(r"\b(?:all|any|each) (humanoid|animal|undead)s?\b", text)
    tags += ["foe"] * bool(re.search(r"\b(?:all|any|each) (?:enem(?:y|ies)|foes?|opponents?)\b", text))
    tags += [f"hd<={dice}" for dice in re.findall(r"\b(\d\d?) (?:or (?:fewer|less) hd|hd or (?:fewer|less))", text)]
    tags += [f"hd<={int(dice) - 1}" for dice in re.findall(r"(?:fewer|less) than ([1-9]\d?) hd", text)]
    tags += [f"size<={size}" for size in re.findall(rf"\b({'|'.join(SIZE_NAMES)}) or smaller", text)]
    spared = [_tag(kind or prefixed, profile) for kind, prefixed in _EXCEPTION.findall(text)]
    tags += [f"!{tag}" for tag in spared if tag]
    qualified = re.search(
        r"\b(?:intelligent|sane|hearing|mortal|breathing|corporeal|can (?:clearly )?(?:see|hear))\b", text
    )
    return Victims(tuple(dict.fromkeys(tags)), has_more=not all(spared) or bool(qualified))


def spared_by(sentence: str, profile: Profile) -> tuple[str, ...]:
    """The tags for `fey are immune to this ability`; none unless the whole sentence is understood."""
    found = _IMMUNE.fullmatch(sentence)
    tags = [_tag(kind, profile) for kind in re.split(r",? and |, ", found[1])] if found else []
    return tuple(f"!{tag}" for tag in tags) if all(tags) else ()


def kin_spared(text: str, profile: Profile) -> tuple[str, ...]:
    """The tags for `other than another hag` or `hags are immune`, said of the creature's own kind."""
    nouns = re.findall(r"([a-z]{3,})(?=,| \(|$)", profile.name.lower())
    return tuple(
        f"!named:{noun}"
        for noun in dict.fromkeys(nouns)
        if re.search(_KIN.replace("KIN", rf"(?:{noun}(?:e?s)?|{noun[:-1]}(?:ies|i|ae|ves))"), text)
    )[-1:]


def restricted(steps: tuple[Step, ...], tags: tuple[str, ...]) -> tuple[Step, ...]:
    return tuple(replace(step, only=tuple(dict.fromkeys(step.only + tags))) for step in steps)


def _tag(words: str, profile: Profile) -> str:
    word = re.sub(rf"(?:-aligned)? {_BEING}$", "", words.strip())
    known = (*_KINDS, *_ALIGNMENTS, "living", *profile.subtypes)
    return next((each for each in (word, word.removesuffix("s"), re.sub("ves$", "f", word)) if each in known), "")
