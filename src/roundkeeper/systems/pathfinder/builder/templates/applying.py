"""The templates by name, and how a reference such as `advanced ogre zombie` spells them."""

from collections.abc import Callable
from functools import reduce

from msgspec.structs import replace

from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.systems.pathfinder.builder.templates import simple, undead
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.stats.challenge import XP

TEMPLATES: dict[str, Callable[[Profile], Profile]] = {
    "advanced": simple.advanced,
    "young": simple.young,
    "giant": simple.giant,
    "celestial": simple.celestial,
    "fiendish": simple.fiendish,
    "skeleton": undead.skeleton,
    "zombie": undead.zombie,
}
_NOUNS = ("skeleton", "zombie")


def with_template(profile: Profile, name: str) -> Profile:
    """With its new name, CR and XP."""
    if name not in TEMPLATES:
        raise Refused(f'There is no template called "{name}".{did_you_mean(name, TEMPLATES)}')
    if profile.on_paper:
        raise Refused(f"{profile.name} is known by its totals alone, which is too little for a template.")
    changed = TEMPLATES[name](profile)
    spoken = " ".join(reversed(profile.name.split(", ")))
    title = f"{spoken} {name.title()}" if name in _NOUNS else f"{name.title()} {spoken}"
    notes = tuple(note for note in changed.notes if note[0] != "Audit")
    return replace(changed, name=title, xp=XP.get(changed.cr or ""), notes=notes, text="", problems=())


def templated(reference: str, find: Callable[[str], Profile | None]) -> Profile | None:
    """The longest name that `find` knows, under the templates around it: those after it first, then outwards."""
    words = reference.split()
    marks = [word.lower() for word in words]
    for around in range(1, min(len(words), len(TEMPLATES) + 1)):
        for before in range(around, -1, -1):
            end = len(words) - around + before
            names = [*marks[end:], *reversed(marks[:before])]
            if len(TEMPLATES.keys() & names) == around and (base := find(" ".join(words[before:end]))):
                return reduce(with_template, names, base)
    return None
