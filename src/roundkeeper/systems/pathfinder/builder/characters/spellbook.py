"""Spells a day, spells known and spells prepared. (Core, Getting Started: Abilities and Spellcasters)"""

from collections import Counter
from collections.abc import Container, Iterator
from typing import NamedTuple

from msgspec import Struct

from roundkeeper.engine.errors import did_you_mean
from roundkeeper.systems.pathfinder.builder.characters.build import Spells
from roundkeeper.systems.pathfinder.builder.characters.faults import Fault, Kind, Leftover
from roundkeeper.systems.pathfinder.builder.characters.item_boons import doubling
from roundkeeper.systems.pathfinder.builder.characters.progress import Gift, Progress
from roundkeeper.systems.pathfinder.content.build_options import Spellcasting
from roundkeeper.systems.pathfinder.content.spells import METAMAGIC, spell_named, usual_level
from roundkeeper.systems.pathfinder.model.abilities import name_in
from roundkeeper.systems.pathfinder.model.formulas import SAMPLE_FIGURES, number_of
from roundkeeper.systems.pathfinder.model.profile import Casting, ListedSpell, SpellLine, SpellSlots
from roundkeeper.systems.pathfinder.model.spell_facts import SpellFacts
from roundkeeper.systems.pathfinder.stats.training import giver_of

_OPPOSITES = {"G": "evil", "E": "good", "L": "chaotic", "C": "lawful"}
_FIRST_BOOK, _NEW_EACH_LEVEL = 3, 2


def barred_by(casting: Spellcasting, alignment: str) -> set[str]:
    return {word for letter, word in _OPPOSITES.items() if casting.aligned and letter in alignment}


def bonus_spells(modifier: int, level: int) -> int:
    return (modifier - level) // 4 + 1 if 1 <= level <= modifier else 0


class Caster(Struct):
    """One casting class of one character."""

    name: str
    casting: Spellcasting
    caster_level: int
    modifier: int
    slots: dict[int, int]  # by spell level, only for those that its score allows
    most_known: dict[int, int]
    spell_list: dict[str, int]
    free: dict[str, int]  # known through a boon
    extra: dict[int, list[str]]  # what may fill the domain or school slot of each level
    opposed: set[str]
    too_dull: list[int]  # spell levels that its class has reached and its score has not
    spells: dict[str, SpellFacts]  # all that there are
    more_known: int = 0  # of any level
    barred: set[str] = set()  # the descriptors that its alignment forbids
    school: str = ""  # of its extra slots
    book_size: int = 0  # the spells above level 0 that its book holds without any copying


def _free_spells(progress: Progress, gifts: list[Gift], listed: dict[str, int]) -> dict[str, int]:
    spells = progress.catalog.spells
    free = {spell: listed.get(spell, usual_level(spells[spell])) for boon, _ in gifts for spell in boon.spells}
    for boon, source in gifts:
        reached = boon.bloodline_spells[: (progress.level_of(source) - 1) // 2]
        free |= {spell: level for level, spell in enumerate(reached, 1)}
    return free


def _extra_slots(
    progress: Progress, gifts: list[Gift], listed: dict[str, int], slots: dict[int, int]
) -> dict[int, list[str]]:
    extra: dict[int, list[str]] = {}
    for boon, _ in gifts:
        in_school = (
            (level, spell) for spell, level in listed.items() if progress.catalog.spells[spell].school == boon.school
        )
        for level, spell in (*enumerate(boon.domain_spells, 1), *(in_school if boon.school else ())):
            if level and level in slots:
                extra.setdefault(level, []).append(spell)
    return extra


def casters(progress: Progress, scores: dict[str, int], first_scores: dict[str, int] | None = None) -> Iterator[Caster]:
    """`first_scores` are those that it had at level 1, which decide the size of a first spellbook."""
    for name, row in progress.casting_levels().items():
        casting = progress.classes[name].casting
        if casting is None or max(casting.per_day[row - 1], default=-1) < 0:
            continue
        score = scores[casting.ability]
        modifier = (score - 10) // 2
        reached = {level: count for level, count in enumerate(casting.per_day[row - 1]) if count >= 0}
        features = progress.features() if casting.tradition == "arcane" else ()
        reached = {level: count * (2 if doubling(level) in features else 1) for level, count in reached.items()}
        slots = {
            level: count + bonus_spells(modifier, level) for level, count in reached.items() if score >= 10 + level
        }
        if row == max(progress.casting_levels().values()):
            more = [level for boon, _ in progress.gifts() for level in boon.slots]
            slots = {level: count + more.count(level) for level, count in slots.items()}
        key = casting.spell_list or name
        listed = {spell: facts.levels[key] for spell, facts in progress.catalog.spells.items() if key in facts.levels}
        gifts = [gift for gift in progress.gifts() if gift.source.owner == name]
        known = enumerate(casting.known[row - 1] if casting.known else ())
        first_book = _FIRST_BOOK + max(0, ((first_scores or scores)[casting.ability] - 10) // 2)
        yield Caster(
            name=name,
            casting=casting,
            caster_level=row - casting.levels_behind,
            modifier=modifier,
            slots=slots,
            most_known={level: count for level, count in known if level in slots and count > 0},
            spell_list=listed,
            free={spell: level for spell, level in _free_spells(progress, gifts, listed).items() if level in slots},
            extra=_extra_slots(progress, gifts, listed, slots),
            opposed={boon.opposed for boon, _ in gifts if boon.opposed},
            spells=progress.catalog.spells,
            too_dull=sorted(reached.keys() - slots.keys()),
            more_known=sum(
                number_of(boon.more_known, {**SAMPLE_FIGURES, "cl": progress.level_of(source)})
                for boon, source in gifts
            ),
            barred=barred_by(casting, progress.alignment),
            school=next((boon.school for boon, _ in gifts if boon.school), ""),
            book_size=first_book + _NEW_EACH_LEVEL * (progress.levels[name] - 1) if casting.book and 1 in slots else 0,
        )


def split_entry(entry: str, spells: Container[str]) -> tuple[tuple[str, ...], str]:
    words = entry.lower().split()
    metamagic = []
    while words and words[0] in METAMAGIC and spell_named(" ".join(words)) not in spells:
        metamagic.append(words.pop(0))
    return tuple(metamagic), spell_named(" ".join(words))


class Entry(NamedTuple):
    """A spell as it is known or prepared."""

    name: str
    level: int  # the spell's own
    metamagic: tuple[str, ...] = ()
    domain: bool = False

    @property
    def least_slot(self) -> int:
        return self.level + sum(METAMAGIC[word] for word in self.metamagic)


class Book:
    """A caster's chosen spells, sorted into its levels, with what is wrong with them."""

    def __init__(self, caster: Caster, chosen: Spells, metamagic: list[str], focus: Counter[str]) -> None:
        """`focus` is what adds to the DCs of each school and subschool."""
        self.caster, self.metamagic, self.focus = caster, metamagic, focus
        self.faults: list[Fault] = []
        self.lines: dict[int, Counter[Entry]] = {level: Counter() for level in caster.slots}
        self.used: Counter[int] = Counter()
        self.spare_known = caster.more_known
        names = dict.fromkeys(split_entry(entry, caster.spells)[1] for entry in chosen.known)
        self.known = [name for name in names if self._is_spell(name)]
        if caster.casting.kind == "known":
            self._learn()
            if chosen.prepared or chosen.extra:
                message = f"A {caster.name} prepares no spells: list them as known."
                self._fault("prepared", message, leftover=Leftover("prepared spell", caster.name))
        else:
            self._check_book()
            self._prepare(chosen.prepared)
            self._fill_extra_slots(chosen.extra)
        for level in caster.too_dull[:1]:
            ability = caster.casting.ability.capitalize()
            self._fault(
                "score", f"{caster.name.capitalize()} spells of level {level} need {ability} {10 + level}.", "note"
            )

    def _fault(self, subject: str, message: str, kind: Kind = "illegal", leftover: Leftover | None = None) -> None:
        fault = Fault("spells", 0, f"{self.caster.name} {subject}", message, kind, leftover=leftover)
        if fault not in self.faults:
            self.faults.append(fault)

    def _is_spell(self, name: str) -> bool:
        """A spell of another list is a fault, but counts, so that the GM can allow it."""
        caster = self.caster
        if name not in caster.free and name not in caster.spell_list:
            near = "" if name in self.caster.spells else did_you_mean(name, caster.spell_list)
            leftover = Leftover("spell", caster.name, name, is_stranded=True)
            self._fault(name, f'"{name}" is not on the {caster.name} list.{near}', leftover=leftover)
        return name in self.caster.spells

    def _level_of(self, name: str) -> int:
        return self.caster.free.get(name, self.caster.spell_list.get(name, usual_level(self.caster.spells[name])))

    def _check_castable(self, entry: Entry) -> None:
        caster, title = self.caster, " ".join((*entry.metamagic, entry.name)).capitalize()
        spell, prepared = (
            Leftover("spell", caster.name, entry.name),
            Leftover("prepared spell", caster.name, title.lower()),
        )
        if entry.least_slot not in caster.slots:
            message = f"{title} is of level {entry.least_slot}, which this {caster.name} cannot cast."
            self._fault(entry.name, message, leftover=prepared if caster.casting.kind == "prepared" else spell)
        facts = self.caster.spells[entry.name]
        for word in sorted(caster.barred.intersection(facts.descriptors)):
            self._fault(entry.name, f"{title} is {word}, which this {caster.name}'s alignment forbids.", leftover=spell)
        is_always_in_book = entry.name == "read magic" or not (entry.level or facts.school in caster.opposed)
        if caster.casting.book and not is_always_in_book and entry.name not in self.known:
            self._fault(f"book {entry.name}", f"{entry.name.capitalize()} is not in the spellbook.", leftover=spell)
        for feat in sorted(
            {name_in(giver_of(f"metamagic:{word}")) for word in entry.metamagic if word not in self.metamagic}
        ):
            self._fault(feat, f"Preparing {title.lower()} takes {feat.title()}.", leftover=prepared)

    def _learn(self) -> None:
        caster = self.caster
        for name in dict.fromkeys((*self.known, *caster.free)):
            entry = Entry(name, self._level_of(name))
            self._check_castable(entry)
            self.lines.setdefault(entry.level, Counter())[entry] = 1
            self.used[entry.level] += name not in caster.free
        for level, most in caster.most_known.items():
            taken = min(self.spare_known, max(0, self.used[level] - most))
            caster.most_known[level] += taken
            self.spare_known -= taken
        self._count(caster.most_known, "known")
        if self.spare_known:
            self._fault("more known", f"It may know {self.spare_known} more, of any level that it casts.", "open")

    def _check_book(self) -> None:
        """A book may hold any number more, copied at a price."""
        held, size = sum(self._level_of(name) > 0 for name in self.known), self.caster.book_size
        if held < size:
            self._fault("book", f"The spellbook holds {held} of its {size} free spells above level 0.", "open")

    def _prepare(self, prepared: list[str]) -> None:
        """A spell for which its own level has no room takes a higher slot."""
        caster = self.caster
        entries = [
            Entry(name, self._level_of(name), metamagic)
            for metamagic, name in (split_entry(each, caster.spells) for each in prepared)
            if self._is_spell(name)
        ]
        for entry in sorted(entries, key=lambda each: -each.least_slot):
            self._check_castable(entry)
            cost = 2 if self.caster.spells[entry.name].school in caster.opposed else 1
            roomy = (level for level, count in caster.slots.items() if self.used[level] + cost <= count)
            slot = min((level for level in roomy if level >= entry.least_slot), default=entry.least_slot)
            self.used[slot] += cost
            self.lines.setdefault(slot, Counter())[entry] += 1
        self._count(caster.slots, "prepared")

    def _fill_extra_slots(self, extra: list[str]) -> None:
        """Two domains may offer one spell at different levels, so the least flexible are placed first."""
        caster = self.caster
        offers = []
        for metamagic, name in (split_entry(each, caster.spells) for each in extra):
            levels = sorted(level for level, names in caster.extra.items() if name in names)
            if levels:
                offers.append([Entry(name, level, metamagic, not caster.casting.book) for level in levels])
            else:
                near = did_you_mean(name, [each for names in caster.extra.values() for each in names])
                message = f'"{name}" is no domain or school spell that it can cast.{near}'
                leftover = Leftover("extra spell", caster.name, name, is_stranded=not caster.too_dull)
                self._fault(f"extra {name}", message, leftover=leftover)
        empty = set(caster.extra)
        for entries in sorted(offers, key=lambda each: (len(each), -each[0].least_slot)):
            fits = [(slot, entry) for entry in entries for slot in empty if slot >= entry.least_slot]
            if not fits:
                name = entries[0].name
                message = f"No domain or school slot is left that {name} could fill."
                self._fault(f"extra {name}", message, leftover=Leftover("extra spell", caster.name, name))
                continue
            slot, entry = min(fits, key=lambda fit: (fit[0], -fit[1].level))
            self._check_castable(entry)
            empty.remove(slot)
            self.lines[slot][entry] += 1
        if empty:
            levels_left = ", ".join(map(str, sorted(empty)))
            self._fault("extra", f"The domain or school slot is empty at level {levels_left}.", "open")

    def _count(self, allowed: dict[int, int], what: str) -> None:
        """A level that it cannot cast at all has been faulted spell by spell."""
        for level in self.caster.slots:
            used, most = self.used[level], allowed.get(level, 0)
            if used != most:
                message = f"{self.caster.name.capitalize()} spells {what} at level {level}: {used} of {most}."
                self._fault(f"{what} {level}", message, "illegal" if used > most else "open")

    def _listed(self, entry: Entry, count: int) -> ListedSpell:
        facts = self.caster.spells[entry.name]
        dc = (
            10
            + entry.level
            + self.caster.modifier
            + sum(self.focus[word] for word in (facts.school, facts.subschool) if word)
        )
        return ListedSpell(
            name=entry.name,
            count=count,
            dc=dc if facts.save and not facts.harmless else None,
            domain=entry.domain,
            metamagic=entry.metamagic,
        )

    def daily_slots(self) -> SpellSlots:
        caster = self.caster
        extra = () if caster.school else caster.extra.items()
        return SpellSlots(
            source=caster.name,
            ability=caster.casting.ability,
            slots=tuple(caster.slots.get(level, 0) for level in range(max(caster.slots, default=-1) + 1)),
            spell_list=caster.casting.spell_list,
            added=tuple(caster.free.items()),
            book=tuple(self.known) if caster.casting.book else None,
            domain_spells=tuple((name, level) for level, names in extra for name in names),
            school=caster.school,
            opposed=tuple(sorted(caster.opposed)),
            barred=tuple(sorted(caster.barred)),
        )

    def printed(self) -> Casting:
        caster, is_known = self.caster, self.caster.casting.kind == "known"
        lines = tuple(
            SpellLine(
                level=level,
                uses=caster.slots.get(level, 0) if is_known and level else None,
                period="at will" if level == 0 else "day" if is_known else "",
                spells=tuple(self._listed(entry, count) for entry, count in sorted(entries.items())),
            )
            for level, entries in sorted(self.lines.items(), reverse=True)
            if entries
        )
        return Casting(
            kind=caster.casting.kind,
            source=caster.name,
            caster_level=caster.caster_level,
            concentration=caster.caster_level + caster.modifier,
            lines=lines,
        )
