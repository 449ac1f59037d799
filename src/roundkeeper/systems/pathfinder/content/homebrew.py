"""A table's own abilities, spells, spell lists and traps. docs/homebrew.md describes them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

from roundkeeper.engine.table import Homebrew
from roundkeeper.engine.toml_files import BadToml, converted, read_toml
from roundkeeper.systems.pathfinder.content.abilities import abilities, check_ability
from roundkeeper.systems.pathfinder.content.spells import check_automation, spell_named, spells_with
from roundkeeper.systems.pathfinder.content.traps import completed
from roundkeeper.systems.pathfinder.content.trials import steps_of, try_ability, try_spell
from roundkeeper.systems.pathfinder.content.vocabulary import check_known
from roundkeeper.systems.pathfinder.model.abilities import CHOICE, KINDS, Ability, name_in
from roundkeeper.systems.pathfinder.model.spell_effects import OwnMagic, OwnSpell
from roundkeeper.systems.pathfinder.model.spell_facts import Facts
from roundkeeper.systems.pathfinder.model.traps import TrapFacts

T = TypeVar("T")
HOMEBREW_VERSION = 1
TABLES = ("ability", "spell", "spell_list")
TRAPS = "trap"  # no creature carries these, so only a homebrew file has them
OFFERED = "offered"  # true at the top of a file that players may build with
Document = tuple[str, Mapping[str, Any]]  # a file's name, and what it holds


class SpellList(Facts, frozen=True, kw_only=True):
    like: str = ""  # the class whose list it starts from
    without: tuple[str, ...] = ()
    levels: dict[Annotated[str, Meta(pattern="^[0-9]$")], tuple[str, ...]] = {}


class Brew(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Only what is the table's own."""

    abilities: dict[str, Ability] = {}
    magic: OwnMagic = OwnMagic()

    def __bool__(self) -> bool:
        return bool(self.abilities or self.magic)

    def joined(self, newer: "Brew") -> "Brew":
        return Brew(abilities=self.abilities | newer.abilities, magic=self.magic.joined(newer.magic))


def documents_in(files: Iterable[tuple[str, str]], faults: list[str]) -> Iterable[Document]:
    for place, text in files:
        try:
            yield place, read_toml(text, place, HOMEBREW_VERSION)
        except BadToml as error:
            faults.append(str(error))


def _entries(
    documents: Iterable[Document], table: str, kind: type[T], faults: list[str]
) -> Iterator[tuple[str, str, T]]:
    """Each with its name, and its place for a message."""
    for place, document in documents:
        entries, lead = document.get(table, {}), f"{place}, " if place else ""
        if not isinstance(entries, dict):
            faults.append(f'{lead}[{table}] must hold named entries, such as [{table}."NAME"].')
            continue
        for name, entry in entries.items():
            where = f'{lead}{table} "{name}"'
            try:
                tidy = ":".join(" ".join(part.split()) for part in name.lower().replace("’", "'").split(":"))
                yield tidy, where, converted(entry, kind, where)
            except BadToml as error:
                faults.append(str(error))


def _check_own_ability(key: str, ability: Ability, keys: set[str], magic: OwnMagic) -> None:
    if not name_in(key):
        raise ValueError(f'its key must be a kind and a name, such as "feat:{key}". The kinds are {", ".join(KINDS)}.')
    if any(name != name.lower() for name in ability.also):
        raise ValueError("the names under `also` must be in lower case")
    try_ability(ability)
    check_ability(key, ability, keys, magic)


def _check_own_spell(spell: OwnSpell, keys: set[str]) -> None:
    try_spell(spell)
    check_known("ability", (key for step in steps_of(spell) for key in step.gives if CHOICE not in key), keys)
    if spell.effect:
        check_automation(spell.effect)


def _levels_of(name: str, listed: SpellList, magic: OwnMagic) -> dict[str, int]:
    known = spells_with(magic)
    check_known("class with a spell list", filter(None, [listed.like]), {of for s in known.values() for of in s.levels})
    added = {spell_named(spell.lower()): int(level) for level, names in listed.levels.items() for spell in names}
    without = [spell_named(spell.lower()) for spell in listed.without]
    check_known("spell", (*added, *without), known)
    levels = {
        spell: facts.levels[of] for of in (listed.like, name) for spell, facts in known.items() if of in facts.levels
    }
    return {spell: level for spell, level in (levels | added).items() if spell not in without}


def brew_from(documents: Iterable[Document], faults: list[str]) -> Brew:
    """A bad entry is left out, and then so is whatever names it. Each adds a line to `faults`."""
    documents = list(documents)
    records = {name: (where, entry) for name, where, entry in _entries(documents, "ability", Ability, faults)}
    spells = {name: (where, entry) for name, where, entry in _entries(documents, "spell", OwnSpell, faults)}

    def passes(where: str, check: Callable[[], object]) -> bool:
        try:
            check()
        except ValueError as error:
            faults.append(f"{where}: {error}")
            return False
        return True

    magic, count = OwnMagic(), 0
    while count != len(records) + len(spells):
        count, keys = len(records) + len(spells), {*abilities(), *records}
        spells = {
            name: each for name, each in spells.items() if passes(each[0], partial(_check_own_spell, each[1], keys))
        }
        magic = OwnMagic(spells={name: spell for name, (_, spell) in spells.items()})
        records = {
            key: each
            for key, each in records.items()
            if passes(each[0], partial(_check_own_ability, key, each[1], keys, magic))
        }
    for name, where, listed in _entries(documents, "spell_list", SpellList, faults):
        if passes(where, partial(_levels_of, name, listed, magic)):
            magic = magic.joined(OwnMagic(lists={name: _levels_of(name, listed, magic)}))
    return Brew(abilities={key: ability for key, (_, ability) in records.items()}, magic=magic)


def traps_from(documents: Iterable[Document], magic: OwnMagic, faults: list[str]) -> dict[str, TrapFacts]:
    traps = {}
    for name, where, entry in _entries(documents, TRAPS, TrapFacts, faults):
        try:
            completed(entry, magic)
        except ValueError as error:
            faults.append(f"{where}: {error}")
        else:
            traps[name] = entry
    return traps


@lru_cache(maxsize=2)
def traps_in(homebrew: Homebrew) -> tuple[dict[str, TrapFacts], tuple[str, ...]]:
    """With their faults."""
    faults = list(homebrew.unreadable)
    return traps_from(documents_in(homebrew.texts, faults), brew_in(homebrew)[0].magic, faults), tuple(faults)


@lru_cache(maxsize=2)
def brew_in(homebrew: Homebrew) -> tuple[Brew, tuple[str, ...]]:
    """With its faults. It needs none of the builder's catalog, which takes time to load."""
    faults = list(homebrew.unreadable)
    return brew_from(documents_in(homebrew.texts, faults), faults), tuple(faults)
