"""Spells a day, spells known and spells prepared. (Core, Getting Started: Abilities and Spellcasters)"""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from roundkeeper.engine.errors import did_you_mean
from roundkeeper.systems.pathfinder.characters.build import Spells
from roundkeeper.systems.pathfinder.characters.faults import Fault, Kind
from roundkeeper.systems.pathfinder.characters.progress import Progress
from roundkeeper.systems.pathfinder.characters.schema import Spellcasting
from roundkeeper.systems.pathfinder.content.spells import spell_named, spells
from roundkeeper.systems.pathfinder.creatures.profile import Casting, ListedSpell, SpellLine
from roundkeeper.systems.pathfinder.magic.repertoire import METAMAGIC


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


def casters(progress: Progress, scores: dict[str, int]) -> Iterator[Caster]:
    for name, row in progress.casting_levels().items():
        casting = progress.classes[name].casting
        if casting is None or max(casting.per_day[row - 1], default=-1) < 0:
            continue
        score = scores[casting.ability]
        modifier = (score - 10) // 2
        reached = {level: count for level, count in enumerate(casting.per_day[row - 1]) if count >= 0}
        slots = {
            level: count + bonus_spells(modifier, level) for level, count in reached.items() if score >= 10 + level
        }
        listed = {
            spell: facts.levels[key]
            for spell, facts in spells().items()
            if (key := casting.spell_list or name) in facts.levels
        }
        boons = [boon for boon, source in progress.gifts() if source.owner == name]
        free = {spell: listed.get(spell, max(1, (boon.level - 1) // 2)) for boon in boons for spell in boon.spells}
        extra: dict[int, list[str]] = {}
        for boon in boons:
            in_school = ((level, spell) for spell, level in listed.items() if spells()[spell].school == boon.school)
            for level, spell in (*enumerate(boon.domain_spells, 1), *in_school):
                if level and level in slots:
                    extra.setdefault(level, []).append(spell)
        known = {
            level: count
            for level, count in enumerate(casting.known[row - 1] if casting.known else ())
            if level in slots and count > 0
        }
        opposed = {boon.opposed for boon in boons if boon.opposed}
        yield Caster(
            name,
            casting,
            row - casting.levels_behind,
            modifier,
            slots,
            known,
            listed,
            free,
            extra,
            opposed,
            sorted(reached.keys() - slots.keys()),
        )


def _split(entry: str) -> tuple[tuple[str, ...], str]:
    words = entry.lower().split()
    metamagic = []
    while words and words[0] in METAMAGIC and spell_named(" ".join(words)) not in spells():
        metamagic.append(words.pop(0))
    return tuple(metamagic), spell_named(" ".join(words))


class Book:
    """A caster's chosen spells, sorted into its levels, with what is wrong with them."""

    def __init__(self, caster: Caster, chosen: Spells, feats: set[str], focus: Counter[str]) -> None:
        self.caster, self.feats, self.focus = caster, feats, focus
        self.faults: list[Fault] = []
        self.lines: dict[int, Counter[tuple[tuple[str, ...], str, bool]]] = {level: Counter() for level in caster.slots}
        self.used: Counter[int] = Counter()
        self.known = [
            name
            for name in dict.fromkeys(_split(entry)[1] for entry in chosen.known)
            if self._level_of(name) is not None
        ]
        if caster.casting.kind == "known":
            self._learn()
        else:
            self._prepare(chosen)
        for level in caster.too_dull[:1]:
            ability = caster.casting.ability.capitalize()
            self._fault(
                "score", f"{caster.name.capitalize()} spells of level {level} need {ability} {10 + level}.", "note"
            )

    def _fault(self, subject: str, message: str, kind: Kind = "illegal") -> None:
        self.faults.append(Fault("spells", 0, f"{self.caster.name} {subject}", message, kind))

    def _level_of(self, name: str) -> int | None:
        caster = self.caster
        level = caster.free.get(name, caster.spell_list.get(name))
        if level is None:
            near = "" if name in spells() else did_you_mean(name, caster.spell_list)
            self._fault(name, f'"{name}" is not on the {caster.name} list.{near}')
        elif level not in caster.slots:
            self._fault(name, f"{name.capitalize()} is of level {level}, which this {caster.name} cannot cast.")
        return level

    def _learn(self) -> None:
        caster = self.caster
        for name in dict.fromkeys((*self.known, *caster.free)):
            level = caster.free.get(name, caster.spell_list.get(name, 0))
            self.lines.setdefault(level, Counter())[(), name, False] = 1
            self.used[level] += name not in caster.free
        self._count(caster.most_known, "known")

    def _prepare(self, chosen: Spells) -> None:
        caster = self.caster
        wanted = []
        for metamagic, name in map(_split, chosen.prepared):
            if (level := self._level_of(name)) is not None:
                self._check_learned(metamagic, name, level)
                wanted.append((level + sum(METAMAGIC[word][0] for word in metamagic), metamagic, name))
        for level, metamagic, name in sorted(wanted, key=lambda each: -each[0]):
            cost = 2 if spells()[name].school in caster.opposed else 1
            slot = next(
                (
                    each
                    for each in sorted(caster.slots)
                    if each >= level and self.used[each] + cost <= caster.slots[each]
                ),
                level,
            )
            self.used[slot] += cost
            self.lines.setdefault(slot, Counter())[metamagic, name, False] += 1
        self._count(caster.slots, "prepared")
        open_levels = sorted(caster.extra)
        for name in (_split(entry)[1] for entry in chosen.extra):
            if (level := next((each for each in open_levels if name in caster.extra[each]), None)) is None:
                self._fault(f"extra {name}", f"No domain or school slot is left that {name} could fill.")
            else:
                self._check_learned((), name, level)
                open_levels.remove(level)
                self.lines[level][(), name, not caster.casting.book] += 1
        if open_levels:
            self._fault(
                "extra", f"The domain or school slot is empty at level {', '.join(map(str, open_levels))}.", "open"
            )

    def _check_learned(self, metamagic: tuple[str, ...], name: str, level: int) -> None:
        if self.caster.casting.book and level and name not in self.known:
            self._fault(f"book {name}", f"{name.capitalize()} is not in the spellbook.")
        for feat in {METAMAGIC[word][1] for word in metamagic} - self.feats:
            self._fault(feat, f"Preparing {' '.join(metamagic)} {name} takes {feat.title()}.")

    def _count(self, allowed: dict[int, int], what: str) -> None:
        for level in sorted({*allowed, *self.used}):
            used, most = self.used[level], allowed.get(level, 0)
            if used != most:
                message = f"{self.caster.name.capitalize()} spells {what} at level {level}: {used} of {most}."
                self._fault(f"{what} {level}", message, "illegal" if used > most else "open")

    def printed(self) -> Casting:
        caster, is_known = self.caster, self.caster.casting.kind == "known"

        def listed(level: int, metamagic: tuple[str, ...], name: str, domain: bool, count: int) -> ListedSpell:
            facts = spells()[name]
            own_level = level if domain else caster.free.get(name, caster.spell_list.get(name, level))
            dc = (
                10 + own_level + caster.modifier + self.focus[facts.school]
                if facts.save and not facts.harmless
                else None
            )
            return ListedSpell(name=name, count=count, dc=dc, domain=domain, metamagic=metamagic)

        lines = tuple(
            SpellLine(
                level=level,
                uses=caster.slots.get(level) if is_known and level else None,
                period="at will" if level == 0 else "day" if is_known else "",
                spells=tuple(
                    listed(level, *key, count) for key, count in sorted(entries.items(), key=lambda each: each[0][1])
                ),
            )
            for level, entries in sorted(self.lines.items(), reverse=True)
            if entries
        )
        concentration = caster.caster_level + caster.modifier
        return Casting(
            kind=caster.casting.kind,
            source=caster.name,
            caster_level=caster.caster_level,
            concentration=concentration,
            lines=lines,
        )
