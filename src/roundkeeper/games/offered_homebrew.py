"""What a player may build with: the books, the homebrew that is offered, and what the character has already."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import structs

from roundkeeper.files.text import read_texts
from roundkeeper.folders import homebrew_files
from roundkeeper.games.roster import Roster
from roundkeeper.systems.pathfinder.builder.characters.build import Build
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.content.catalog import Catalog
from roundkeeper.systems.pathfinder.content.homebrew import OFFERED, Brew, brew_from, documents_in
from roundkeeper.systems.pathfinder.model.spell_effects import OwnMagic
from roundkeeper.systems.pathfinder.stats.homebrew import brew_on


@lru_cache(64)
def _is_offered(text: str) -> bool:
    return any(document.get(OFFERED) is True for _, document in documents_in([("", text)], []))


@lru_cache(2)
def _magic_in(texts: tuple[str, ...]) -> OwnMagic:
    return brew_from(documents_in((("", text) for text in texts), []), []).magic


def offered_magic() -> OwnMagic:
    """By the files as they are now, so that offering one takes no `refresh`."""
    return _magic_in(tuple(filter(_is_offered, read_texts(homebrew_files())[0].values())))


def catalog_for_player(roster: Roster, filed: Build, is_played: bool) -> Catalog:
    """Only a played character counts for what it has: a new one's file may hold a player's guesses."""
    texts = read_texts(files := homebrew_files())[0]
    offered = [file for file, text in texts.items() if _is_offered(text)]
    catalog = roster.catalog_for(filed, offered)
    if is_played and len(offered) < len(files):
        _add_own(catalog, Character(filed, roster.catalog_for(filed)))
    return structs.replace(catalog, faults=[])  # they name files and entries


def _add_own(catalog: Catalog, character: Character) -> None:
    whole, progress = character.catalog, character.progress
    gear = " | ".join(f"{each.name.lower()} | {ware.name}" for each, ware in character.outfit.owned)
    for kind, names in {
        "race": [progress.race_name],
        "class": list(progress.classes),
        "feat": [feat.name for feat in progress.feats()],
        "item": [name for name in whole.items if name in gear],
        "quality": [name for name in whole.qualities if name in gear],
    }.items():
        shelf = whole.shelf_for(kind)
        catalog.shelf_for(kind).update({name: shelf[name] for name in names if name in shelf})
    for giver in (progress.race, *progress.classes.values()):
        for listed in {pick.options for pick in giver.picks} & whole.options.keys() - catalog.options.keys():
            catalog.options[listed] = whole.options[listed]
    for source in progress.sources:
        if option := whole.options.get(source.choice, {}).get(source.name):
            catalog.options.setdefault(source.choice, {})[source.name] = option
    carried, named = brew_on(character.profile), set(_spells_named(character, gear))
    spells = {name: spell for name, spell in whole.brew.magic.spells.items() if name in named}
    known = catalog.spells.keys() | spells.keys()
    lists = {
        owner: {name: level for name, level in levels.items() if name in known}
        for owner, levels in carried.magic.lists.items()
    }
    catalog.brew = catalog.brew.joined(Brew(abilities=carried.abilities, magic=OwnMagic(spells=spells, lists=lists)))


def _spells_named(character: Character, gear: str) -> Iterator[str]:
    catalog = character.catalog
    yield from (name for name in catalog.brew.magic.spells if f" of {name}" in gear)
    for book in character.books:
        yield from (*book.known, *(entry.name for line in book.lines.values() for entry in line))
    for source in character.progress.sources:
        for boon in source.boons:
            yield from (*boon.spells, *boon.domain_spells, *boon.bloodline_spells, *boon.spell_like)
