"""All that a character can be made of: the bundled content, and the user's own on top of it."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from roundkeeper.engine.errors import did_you_mean
from roundkeeper.systems.pathfinder.characters.families import spelled_out
from roundkeeper.systems.pathfinder.characters.schema import (
    Boon,
    ClassFacts,
    FeatFacts,
    Giver,
    ItemFacts,
    Option,
    Quality,
    Race,
)
from roundkeeper.systems.pathfinder.content.features import check_steps
from roundkeeper.systems.pathfinder.content.formulas import SAMPLE_FIGURES, number_of
from roundkeeper.systems.pathfinder.content.loading import DATA, ContentError
from roundkeeper.systems.pathfinder.content.skills import family_of, skills
from roundkeeper.systems.pathfinder.content.spells import spells
from roundkeeper.systems.pathfinder.content.steps import ABILITIES

HOMEBREW_VERSION = 1
IN_BRACES = re.compile(r"\{([^{}]*)\}")
_FIGURES = {**SAMPLE_FIGURES, **dict.fromkeys((*ABILITIES, "n", "times", "since", "ranks", "uses", "dc"), 2)}
_KINDS: dict[str, type[Any]] = {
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
    faults: list[str] = []  # in homebrew; each names its file and entry, and that entry is left out

    def shelf_for(self, kind: str) -> dict[str, Any]:
        shelves: dict[str, dict[str, Any]] = {
            "race": self.races,
            "class": self.classes,
            "feat": self.feats,
            "item": self.items,
            "quality": self.qualities,
        }
        return shelves[kind]


def _check_boon(boon: Boon) -> None:
    for formula in (
        boon.amount,
        boon.uses,
        boon.dc,
        boon.more_known,
        *IN_BRACES.findall(boon.detail),
        *(each.value for each in boon.modifiers),
    ):
        number_of(formula, _FIGURES | dict.fromkeys(boon.counts, 1))
    for passed_on in boon.passes_on:
        _check_boon(passed_on)
    check_steps(boon.power.does if boon.power else ())
    _check_names("skill", map(family_of, boon.class_skills), skills())
    if named := (*boon.spells, *boon.domain_spells, *boon.bloodline_spells, *boon.spell_like):
        _check_names("spell", named, spells())


def _check_names(kind: str, names: Iterable[str], known: Iterable[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f'"{name}" is no {kind}.{did_you_mean(name, known)}')


def _check_links(entry: Giver | Quality, catalog: Catalog) -> None:
    """What an entry names must exist, so this comes once every file is read."""
    feats = [feat for boon in entry.boons for feat in boon.feats]
    for boon in entry.boons:
        _check_boon(boon)
    for form in entry.forms if isinstance(entry, Option) else ():
        _check_names("skill", map(family_of, form.skills), skills())
        for boon in form.boons:
            _check_boon(boon)
    if isinstance(entry, ClassFacts):
        _check_names("skill", map(family_of, entry.class_skills), skills())
        rows = [len(table) for table in (entry.casting.per_day, entry.casting.known) if table] if entry.casting else []
        if entry.die < 1 or any(count != entry.most_levels for count in rows):
            raise ValueError(
                f"a class needs a die, and a row for each of its {entry.most_levels} levels in a table of spells"
            )
    if isinstance(entry, Giver):
        _check_names("list of options", (pick.options for pick in entry.picks if not pick.feats), catalog.options)
        feats += [feat for pick in entry.picks for feat in pick.feats if feat != "any" and not feat.startswith("type:")]
        feats += [feat for either in entry.needs.feats for feat in either.split("|") if not feat.startswith("type:")]
    _check_names("feat", (feat.partition(" (")[0] for feat in feats), catalog.feats)


def _tables(place: str, text: str, catalog: Catalog) -> Iterable[tuple[str, type[Any], dict[str, Any], Any]]:
    """Each table of entries in a file: its heading, its type, where they go, and what it holds."""
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        catalog.faults.append(f"{place} is not TOML: {error}")
        return
    if document.pop("version", HOMEBREW_VERSION) != HOMEBREW_VERSION:
        catalog.faults.append(f"{place}: this Roundkeeper reads homebrew of version {HOMEBREW_VERSION} only.")
        return
    for kind, entries in document.items():
        if kind == "option" and isinstance(entries, dict):
            yield from (
                (f"option.{name}", Option, catalog.options.setdefault(name, {}), spelled_out(listed))
                for name, listed in entries.items()
            )
        elif kind in _KINDS:
            yield kind, _KINDS[kind], catalog.shelf_for(kind), entries
        else:
            catalog.faults.append(f'{place}: "{kind}" is not one of {", ".join(_KINDS)} and option.')


def _read_into(catalog: Catalog, files: Iterable[tuple[str, str]]) -> Catalog:
    added: list[tuple[str, dict[str, Any], str, Any]] = []
    for place, text in files:
        for heading, kind, shelf, entries in _tables(place, text, catalog):
            if not isinstance(entries, dict):
                catalog.faults.append(f"{place}: [{heading}] must hold named entries, such as [{heading}.NAME].")
                continue
            for name, entry in entries.items():
                where = f'{place}, {heading} "{name}"'
                try:
                    converted = msgspec.convert(entry, kind)
                except msgspec.ValidationError as error:
                    catalog.faults.append(f"{where}: {error}")
                else:
                    added.append((where, shelf, name.lower(), shelf.get(name.lower())))
                    shelf[name.lower()] = converted
    for where, shelf, name, replaced in added:
        try:
            _check_links(shelf[name], catalog)
        except ValueError as error:
            catalog.faults.append(f"{where}: {error}")
            if replaced:
                shelf[name] = replaced
            else:
                shelf.pop(name)
    return catalog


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
    return _read_into(copied, files)
