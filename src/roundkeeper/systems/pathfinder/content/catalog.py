"""All that a character can be made of: the bundled content, and the user's own on top of it."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from msgspec import Struct, structs

from roundkeeper import dice
from roundkeeper.engine.errors import did_you_mean
from roundkeeper.engine.toml_files import BadToml, converted
from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.content.build_options import (
    Boon,
    ClassFacts,
    FeatFacts,
    Giver,
    ItemFacts,
    Option,
    Quality,
    Race,
)
from roundkeeper.systems.pathfinder.content.equipment import armors, weapons
from roundkeeper.systems.pathfinder.content.families import spelled_out
from roundkeeper.systems.pathfinder.content.homebrew import (
    OFFERED,
    TABLES,
    TRAPS,
    Brew,
    brew_from,
    documents_in,
    traps_from,
)
from roundkeeper.systems.pathfinder.content.item_records import records_for_finds, split_off_record
from roundkeeper.systems.pathfinder.content.loading import DATA, ContentError
from roundkeeper.systems.pathfinder.content.skills import family_of, skills
from roundkeeper.systems.pathfinder.content.spells import spells_with
from roundkeeper.systems.pathfinder.content.summaries import Summaries
from roundkeeper.systems.pathfinder.content.vocabulary import check_steps
from roundkeeper.systems.pathfinder.model.abilities import kind_in, name_in
from roundkeeper.systems.pathfinder.model.formulas import SAMPLE_FIGURES, number_of
from roundkeeper.systems.pathfinder.model.spell_facts import SpellFacts
from roundkeeper.systems.pathfinder.model.steps import ABILITIES

_SPELL_LEVELS = 10
_TRAININGS = ("simple", "martial", "exotic", "light", "medium", "heavy", "shields")
IN_BRACES = re.compile(r"\{([^{}]*)\}")
_FIGURES = {**SAMPLE_FIGURES, **dict.fromkeys((*ABILITIES, "n", "times", "since", "ranks", "uses", "dc"), 2)}
# The second is a character with nothing to its name, for whom a formula may divide by zero.
_TRIALS = (_FIGURES, _FIGURES | dict.fromkeys((*ABILITIES, "ability", "bab", "ranks"), 0) | {"cl": 1, "hd": 1})
KINDS: dict[str, type[Any]] = {
    "race": Race,
    "class": ClassFacts,
    "feat": FeatFacts,
    "item": ItemFacts,
    "quality": Quality,
}


class Catalog(Struct, kw_only=True):
    races: dict[str, Race] = {}
    classes: dict[str, ClassFacts] = {}
    feats: dict[str, FeatFacts] = {}
    items: dict[str, ItemFacts] = {}
    qualities: dict[str, Quality] = {}
    options: dict[str, dict[str, Option]] = {}  # by list
    brew: Brew = Brew()  # the table's own abilities and spells
    faults: list[str] = []  # in homebrew; each names its file and entry, and that entry is left out
    missing: list[str] = []  # the files that a character names as its own homebrew, and that are not there

    @property
    def spells(self) -> dict[str, SpellFacts]:
        return spells_with(self.brew.magic)

    def shelf_for(self, kind: str) -> dict[str, Any]:
        shelves: dict[str, dict[str, Any]] = {
            "race": self.races,
            "class": self.classes,
            "feat": self.feats,
            "item": self.items,
            "quality": self.qualities,
        }
        return shelves[kind]


def _check_boon(boon: Boon, catalog: Catalog, score_figures: tuple[str, ...] = ("cl", "hd", "times")) -> None:
    """A change to a score comes before the other figures are known, so it may name only `score_figures`."""
    for formula in (
        boon.amount,
        boon.uses,
        boon.dc,
        boon.more_known,
        *IN_BRACES.findall(boon.detail),
        *(each.value for each in boon.modifiers),
    ):
        for figures in _TRIALS if isinstance(formula, str) else ():
            number_of(formula, figures | dict.fromkeys(boon.counts, 1))
    for modifier in (each for each in boon.modifiers if each.to in ABILITIES):
        number_of(modifier.value, dict.fromkeys(score_figures, 1))
    for passed_on in boon.passes_on:
        _check_boon(passed_on, catalog)
    _check_proficiencies(boon.proficiencies)
    _check_names("ability", filter(None, [boon.ability]), abilities())
    check_steps(boon.power.does if boon.power else (), _FIGURES)
    _check_names("skill", map(family_of, boon.class_skills), skills())
    if named := (*boon.spells, *boon.domain_spells, *boon.bloodline_spells, *boon.spell_like):
        _check_names("spell", named, catalog.spells)


def _check_names(kind: str, names: Iterable[str], known: Iterable[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f'"{name}" is no {kind}.{did_you_mean(name, known)}')


def _check_proficiencies(words: tuple[str, ...]) -> None:
    if named := [word.removeprefix("martial:") for word in words if "(same)" not in word]:
        _check_names("proficiency", named, [*_TRAININGS, *weapons(), *armors()])


def _check_dice(*expressions: str) -> None:
    for expression in filter(None, expressions):
        try:
            dice.odds(expression)
        except dice.DiceError as error:
            raise ValueError(f'"{expression}" is not dice: {error}') from None


def _check_class(name: str, facts: ClassFacts, catalog: Catalog) -> None:
    _check_names("skill", map(family_of, facts.class_skills), skills())
    _check_proficiencies(facts.proficiencies)
    _check_dice(facts.gold)
    if facts.die < 1:
        raise ValueError("`die` must be 1 or more.")
    if casting := facts.casting:
        for table in (casting.per_day, *([casting.known] if casting.kind == "known" else [])):
            if len(table) != facts.most_levels or not all(0 < len(row) <= _SPELL_LEVELS for row in table):
                raise ValueError(
                    f"a table of spells needs a row for each of {facts.most_levels} levels, "
                    f"each of 1 to {_SPELL_LEVELS} figures."
                )
        lists = {caster for each in catalog.spells.values() for caster in each.levels}
        if (casting.spell_list or name) not in lists:
            raise ValueError(f"`spell_list` must be one of {', '.join(sorted(lists))}, or a [spell_list.NAME].")


def _check_links(name: str, entry: Giver | Quality, catalog: Catalog) -> None:
    """What an entry names must exist, so this comes once every file is read."""
    feats = [feat for boon in entry.boons for feat in boon.feats]
    for boon in entry.boons:
        if isinstance(entry, ItemFacts | Quality):
            _check_boon(boon, catalog, ("n",) if isinstance(entry, ItemFacts) and entry.costs else ())
        else:
            _check_boon(boon, catalog)
    for form in entry.forms if isinstance(entry, Option) else ():
        _check_names("skill", map(family_of, form.skills), skills())
        for boon in form.boons:
            _check_boon(boon, catalog)
    if isinstance(entry, ClassFacts):
        _check_class(name, entry, catalog)
    if isinstance(entry, Race):
        _check_dice(*entry.starting_age.values(), *(each.dice for each in entry.stature.values()))
    if isinstance(entry, Giver):
        _check_names("skill", (family_of(each) for either in entry.needs.ranks for each in either.split("|")), skills())
        for pick in entry.picks:
            number_of(pick.up_to, {**SAMPLE_FIGURES, **dict.fromkeys(ABILITIES, 2)})
        _check_names("list of options", (pick.options for pick in entry.picks if not pick.feats), catalog.options)
        feats += [feat for pick in entry.picks for feat in pick.feats if feat != "any" and not feat.startswith("type:")]
        feats += [feat for either in entry.needs.feats for feat in either.split("|") if not feat.startswith("type:")]
    _check_names("feat", (feat.partition(" (")[0] for feat in feats), catalog.feats)


def _tables(
    place: str, document: Mapping[str, Any], catalog: Catalog
) -> Iterable[tuple[str, type[Any], dict[str, Any], Any]]:
    """Each table of entries in a file: its heading, its type, where they go, and what it holds."""
    for kind, entries in document.items():
        if kind == "option" and isinstance(entries, dict):
            yield from (
                (f"option.{name}", Option, catalog.options.setdefault(name, {}), spelled_out(listed))
                for name, listed in entries.items()
            )
        elif kind in KINDS:
            yield kind, KINDS[kind], catalog.shelf_for(kind), entries
        elif kind not in (*TABLES, TRAPS) and not (kind == OFFERED and isinstance(entries, bool)):
            catalog.faults.append(f'{place}: "{kind}" is not one of {", ".join((*TABLES, TRAPS, *KINDS))} and option.')


def _offer_own_abilities(catalog: Catalog) -> None:
    """A record alone is enough for the builder. An entry beside it gives a price or prerequisites."""
    for key, ability in catalog.brew.abilities.items():
        name, summary = name_in(key), ability.summary
        match kind_in(key):
            case "feat" | "homebrew":
                choice = "weapon" if ability.chooses == "weapon" else "text" if ability.chooses else ""
                catalog.feats.setdefault(name, converted({"summary": summary, "choice": choice}, FeatFacts, key))
            case "item":
                catalog.items.setdefault(name, ItemFacts(summary=summary, category="wondrous item", magic=True))
            case "quality":
                catalog.qualities.setdefault(name, Quality(of="weapon", summary=summary))
            case "armor":
                catalog.qualities.setdefault(name, Quality(of="armor or shield", summary=summary))


def _read_into(catalog: Catalog, files: Iterable[tuple[str, str]]) -> Catalog:
    added: list[tuple[str, dict[str, Any], str, Any, Any]] = []
    documents = list(documents_in(files, catalog.faults))
    catalog.brew = brew_from(documents, catalog.faults)
    traps_from(documents, catalog.brew.magic, catalog.faults)
    summaries = Summaries(abilities() | catalog.brew.abilities)
    _offer_own_abilities(catalog)
    for place, document in documents:
        for heading, kind, shelf, entries in _tables(place, document, catalog):
            if not isinstance(entries, dict):
                catalog.faults.append(f"{place}: [{heading}] must hold named entries, such as [{heading}.NAME].")
                continue
            for name, entry in entries.items():
                where = f'{place}, {heading} "{name}"'
                try:
                    read = summaries.filled(heading, name, converted(entry, kind, where))
                except BadToml as error:
                    catalog.faults.append(str(error))
                else:
                    added.append((where, shelf, name.lower(), read, shelf.get(name.lower())))
                    shelf[name.lower()] = read
    # Last first, so that what a bad entry replaced is checked in its turn.
    for where, shelf, name, entry, replaced in reversed(added):
        try:
            _check_links(name, entry, catalog)
        except ValueError as error:
            catalog.faults.append(f"{where}: {error}")
            if shelf[name] is entry and replaced:
                shelf[name] = replaced
            elif shelf[name] is entry:
                shelf.pop(name)
    return catalog


def _record_own_items(catalog: Catalog, base: Catalog) -> None:
    """An entry with boons or a slot gets a record, which takes the place of a bundled namesake's."""
    records = dict(catalog.brew.abilities)
    for name, item in catalog.items.items():
        if item is not base.items.get(name) and (item.boons or item.slot) and not item.made_as:
            if record := records.get(f"item:{name}"):
                records[f"item:{name}"] = structs.replace(record, slot=record.slot or item.slot)
            else:
                catalog.items[name], record = split_off_record(item)
                parts = records_for_finds(name, item)
                records |= parts | {f"item:{name}": structs.replace(record, includes=tuple(parts))}
    catalog.brew = structs.replace(catalog.brew, abilities=records)


@cache
def bundled() -> Catalog:
    paths = sorted((DATA / "characters").glob("*.toml"))
    catalog = _read_into(Catalog(), ((path.name, path.read_text(encoding="utf-8")) for path in paths))
    if catalog.faults:
        raise ContentError("\n".join(catalog.faults))
    return catalog


def with_homebrew(files: Iterable[tuple[str, str]]) -> Catalog:
    """Each file is its name and its text. An entry replaces its bundled namesake; a bad one stops no other."""
    base = bundled()
    copied = Catalog(
        races=dict(base.races),
        classes=dict(base.classes),
        feats=dict(base.feats),
        items=dict(base.items),
        qualities=dict(base.qualities),
        options={name: dict(listed) for name, listed in base.options.items()},
    )
    _record_own_items(_read_into(copied, files), base)
    return copied
