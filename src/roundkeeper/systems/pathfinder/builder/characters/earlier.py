"""A character at a level below its file's, as a campaign that has not given the rest yet plays it."""

from copy import copy

from msgspec import structs

from roundkeeper.systems.pathfinder.builder.characters.build import Build, Spells
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.faults import Fault
from roundkeeper.systems.pathfinder.builder.characters.spellbook import Book


def build_at(character: Character, level: int) -> Build:
    """Spells and languages belong to no level in the file, so the first of each list that fit are kept."""
    build = character.build
    if level >= len(build.levels):
        return build
    bare = Character(structs.replace(build, levels=build.levels[:level], spells={}, xp=None), character.catalog)
    chosen = {name.lower(): spells for name, spells in build.spells.items()}
    standing = set(character.all_faults)
    spells = {
        book.caster.name: _fitted(book, chosen[book.caster.name], standing)
        for book in bare.books
        if book.caster.name in chosen
    }
    lost_languages = max(0, character.languages_allowed - bare.languages_allowed)
    languages = build.languages[: max(bare.languages_allowed, len(build.languages) - lost_languages)]
    return structs.replace(bare.build, spells=spells, languages=languages)


def _fitted(empty: Book, chosen: Spells, standing: set[Fault]) -> Spells:
    """`standing` are the faults that it has at its full level too."""

    def fits(spells: Spells) -> bool:
        caster = copy(empty.caster)
        caster.most_known = dict(caster.most_known)  # a book adds to it
        faults = Book(caster, spells, empty.metamagic, empty.focus).faults
        return all(fault.kind != "illegal" or fault in standing for fault in faults)

    kept = Spells()
    for part in Spells.__struct_fields__:
        for entry in getattr(chosen, part):
            if fits(more := structs.replace(kept, **{part: [*getattr(kept, part), entry]})):
                kept = more
    return kept
