"""Spells: those that the rules carry out come first, with attacks and other magic taking turns."""

from collections.abc import Iterable
from itertools import chain, cycle, islice, zip_longest

from roundkeeper.systems.pathfinder.builder.characters.build import Spells
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.improvising.plan import Plan
from roundkeeper.systems.pathfinder.builder.characters.spellbook import Book
from roundkeeper.systems.pathfinder.content.spells import automation_with, spells_with
from roundkeeper.systems.pathfinder.model.spell_effects import OwnMagic

_QUICK = ("standard", "swift", "immediate", "full-round", "1 round")
_FIRST_BOOK = 3  # spells of level 1, beside one for each point of the modifier


def _is_attack(name: str, magic: OwnMagic) -> bool:
    facts, automation = spells_with(magic)[name], automation_with(magic, name)
    if automation is None or facts.harmless or automation.willing or facts.range == "personal":
        return False
    return any(step.damage or step.conditions or step.kill or step.negative_levels for step in automation.does)


def _ranked(plan: Plan, book: Book, names: Iterable[str]) -> list[str]:
    magic = plan.catalog.brew.magic

    def drawback(name: str) -> tuple[bool, bool, float]:
        facts = book.caster.spells[name]
        is_ready = automation_with(magic, name) is not None and facts.time in _QUICK
        liking = 0.3 * (facts.school == plan.school) - 0.4 * (facts.range == "touch" and _is_attack(name, magic))
        return facts.school in book.caster.opposed, not is_ready, plan.random.random() - liking

    drawbacks = {
        name: drawback(name) for name in names if book.caster.barred.isdisjoint(book.caster.spells[name].descriptors)
    }
    ordered = sorted(drawbacks, key=drawbacks.__getitem__)
    attacks, others = ([name for name in ordered if _is_attack(name, magic) == wanted] for wanted in (True, False))
    mixed = filter(None, chain.from_iterable(zip_longest(attacks, others)))
    return sorted(mixed, key=lambda name: drawbacks[name][:2])


def _on_list(plan: Plan, book: Book, level: int) -> list[str]:
    return _ranked(plan, book, (name for name, listed in book.caster.spell_list.items() if listed == level))


def _learn(plan: Plan, book: Book, chosen: Spells) -> None:
    for level, most in book.caster.most_known.items():
        unknown = [name for name in _on_list(plan, book, level) if name not in (*book.known, *book.caster.free)]
        spare = book.spare_known if level == max(book.caster.most_known) else 0
        chosen.known += unknown[: max(0, most - book.used[level]) + spare]


def _write_book(plan: Plan, book: Book, chosen: Spells) -> None:
    """What a wizard gets for nothing: its first spells, and two of the highest level that it casts at each level."""
    caster = book.caster
    gained = [
        max(level for level, count in enumerate(row) if count >= 0)
        for row in caster.casting.per_day[1 : caster.caster_level]
    ]
    for level in filter(None, caster.slots):
        due = 2 * gained.count(level) + (_FIRST_BOOK + caster.modifier if level == 1 else 0)
        written = [name for name in book.known if caster.spell_list.get(name) == level]
        special = (
            [] if set(written) & set(caster.extra.get(level, ())) else _ranked(plan, book, caster.extra.get(level, ()))
        )
        unwritten = [
            name for name in dict.fromkeys((*special[:1], *_on_list(plan, book, level))) if name not in written
        ]
        chosen.known += unwritten[: max(0, due - len(written))]


def _prepare(plan: Plan, book: Book, chosen: Spells) -> None:
    caster = book.caster
    at_hand = {*book.known, *chosen.known} if caster.casting.book else book.caster.spells
    unfilled = sorted(caster.extra)
    for name in chosen.extra:
        filled = next((level for level in unfilled if name.lower() in caster.extra[level]), None)
        unfilled = [level for level in unfilled if level != filled]
    for level, slots in caster.slots.items():
        usable = [
            name
            for name in _on_list(plan, book, level)
            if (name in at_hand or not level) and book.caster.spells[name].school not in caster.opposed
        ]
        fresh = sorted(usable, key=lambda name: name in chosen.prepared)
        chosen.prepared += islice(cycle(fresh), max(0, slots - book.used[level]))
        if level in unfilled:
            chosen.extra += [name for name in _ranked(plan, book, caster.extra[level]) if name in at_hand][:1]


def fill_spells(plan: Plan, character: Character) -> None:
    for book in character.books:
        key = next((name for name in plan.build.spells if name.lower() == book.caster.name), book.caster.name)
        chosen = plan.build.spells.get(key, Spells())
        if book.caster.casting.book:
            _write_book(plan, book, chosen)
        (_learn if book.caster.casting.kind == "known" else _prepare)(plan, book, chosen)
        if chosen != Spells():
            plan.build.spells[key] = chosen
