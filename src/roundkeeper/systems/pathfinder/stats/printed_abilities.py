"""Finding the records behind the names on a sheet: its feats, traits, gear and weapons."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache

from msgspec import structs

from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.content.equipment import enhancement_of, identify, spelled_out, weapons
from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.content.spells import spells
from roundkeeper.systems.pathfinder.content.vocabulary import GRANTED_BY_NAME, capabilities
from roundkeeper.systems.pathfinder.model.abilities import CHOICE, SPECIALTIES, Ability, Held, kind_in, name_in
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import ENERGIES
from roundkeeper.systems.pathfinder.model.tags import NATURES
from roundkeeper.systems.pathfinder.stats.daily_choices import as_the_sheet_chose, is_daily
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.natures import subtypes_in
from roundkeeper.systems.pathfinder.stats.per_profile import kept_with
from roundkeeper.systems.pathfinder.stats.specialty_powers import specialty_holdings

_TRAIT_KINDS = ("class", "race", "monster", "homebrew")
_HOLDS_A_SPELL = {"potion", "oil", "scroll", "wand"}
_LIST_ENTRY = re.compile(r"(?:[^,;\[(]|\[[^\]]*\]|\([^)]*\))+")
_TIMES = re.compile(r"[×(\[](\d)[)\]]?$")
_NUMBER = re.compile(r"(?<![\dd])\d{1,3}")


def words_in(text: str) -> frozenset[str]:
    words = re.findall(r"[a-z0-9]+", re.sub(r"\+\d+|['’]", "", text.lower()))
    return frozenset(word.removesuffix("s") for word in words) - {"of", "the"}


class Records:
    """The bundled abilities, with those that a creature brings along."""

    def __init__(self, by_key: Mapping[str, Ability]) -> None:
        self.by_key = by_key
        self._names: dict[str, dict[str, str]] = {}
        for key, ability in by_key.items():
            names = self._names.setdefault(kind_in(key), {})
            names |= {name: key for name in ability.also if f"{kind_in(key)}:{name}" not in by_key}
            names[name_in(key)] = key
        self._open_names = [
            (re.compile(re.escape(name).replace(re.escape(CHOICE), "(.+)")), key)
            for kind in _TRAIT_KINDS
            for name, key in self._names.get(kind, {}).items()
            if CHOICE in name
        ]
        self.with_toggles = [key for key, ability in by_key.items() if ability.toggle]
        self.maneuvers = {  # by what an attack line prints after "plus"
            name: key
            for kind in ("monster", "homebrew")
            for name, key in self._names.get(kind, {}).items()
            if by_key[key].maneuver
        }
        powers = {each for key, ability in by_key.items() if kind_in(key) == "item" for each in ability.includes}
        self._items = [(words_in(name), key) for name, key in self._names.get("item", {}).items() if key not in powers]
        self._items.sort(key=lambda each: -len(each[0]))

    def named(self, kinds: Iterable[str], name: str) -> list[str]:
        return [key for kind in kinds if (key := self._names.get(kind, {}).get(name))]

    def chosen_in(self, name: str, detail: str) -> Iterator[Holding]:
        """One for each foe in a name that holds them, as "against goblinoid and orc humanoids" does."""
        for pattern, key in self._open_names:
            if found := pattern.fullmatch(name):
                for foe in re.split(r",? (?:and|or) |, ", re.sub(r"ven\b", "f", found[1])):
                    yield structs.replace(self.holding(key, detail), choice=_kinds_in(foe))

    def variant(self, key: str, text: str) -> str:
        return next((other for pattern, other in self.by_key[key].variants.items() if re.search(pattern, text)), key)

    def may_be_spell_like(self, key: str) -> bool:
        """The spells rage and suggestion are not the class features."""
        ability = self.by_key[key]
        return not (ability.only_listed or (ability.use and ability.use.kept_up and name_in(key) in spells()))

    def item_in(self, text: str) -> str:
        """Books and tools put an item's words in any order: "metamagic rod, lesser (empower)"."""
        return next(iter(self.items_in(text)), "")

    def items_in(self, text: str) -> list[str]:
        """One entry may name several: "lesser metamagic rods (extend, silent)"."""
        words = words_in(text)
        fitting = [(len(its), key) for its, key in self._items if its <= words and its >= words & _HOLDS_A_SPELL]
        return list(dict.fromkeys(key for count, key in fitting if count == fitting[0][0]))

    def qualities_in(self, kind: str, text: str) -> list[str]:
        found = []
        for name, key in sorted(self._names.get(kind, {}).items(), key=lambda each: -len(each[0])):
            if name in text:
                text, count = re.subn(rf"(?<![a-z]){re.escape(name)}(?![a-z])", " ", text)
                found += [key] * bool(count)
        return found

    def holding(self, key: str, detail: str = "", **fixed: int) -> Holding:
        ability = self.by_key[key]
        patterns = {name: pattern.replace("#", r"(\d{1,3})") for name, pattern in ability.printed.items()}
        printed = {name: int(found[1]) for name, pattern in patterns.items() if (found := re.search(pattern, detail))}
        if "pool" in printed:
            printed["pool"] = max(0, printed["pool"] - printed.pop("set_aside", 0))
        if ability.pool and "at will" in detail:
            fixed["at_will"] = 1
        if "n" not in ability.printed and (number := _NUMBER.search(detail)):
            fixed.setdefault("n", int(number[0]))
        return Holding(key=key, ability=ability, choice=_choice_in(ability, detail), fixed=fixed, printed=printed)

    def held(self, held: Held) -> Iterator[Holding]:
        """A record that a later release has dropped does nothing."""
        if ability := held.own or self.by_key.get(held.key):
            weapon = held.weapon if held.weapon or kind_in(held.key) == "quality" else None
            choice = _choice_in(ability, held.choice)
            yield Holding(key=held.key, ability=ability, choice=choice, fixed=held.figures, weapon=weapon)

    def granted(self, words: Iterable[str]) -> list[Holding]:
        """The abilities that stand among `grants` by their names."""
        names = (word for word in words if word not in capabilities())
        return [self.holding(key) for name in names for key in self.named(GRANTED_BY_NAME, name)[:1]]

    def _included(self, holding: Holding, key: str) -> Holding:
        """It takes those printed figures that it would read itself."""
        ability = self.by_key[key]
        printed = {name: value for name, value in holding.printed.items() if name in ability.printed}
        return structs.replace(holding, key=key, ability=ability, printed=printed)

    def completed(self, holdings: Iterable[Holding]) -> tuple[Holding, ...]:
        """With what they include and without what they replace. Of two alike, the first counts."""
        found: dict[tuple[str, str, str | None, str], Holding] = {}
        waiting = list(holdings)
        for each in waiting:
            own_uses = each.counter if each.thing else ""
            if found.setdefault((each.key, each.choice, each.weapon, own_uses), each) is each:
                included = (key for key in each.ability.includes if key in self.by_key and not each.thing)
                waiting += [_asking_as_much(each, self._included(each, key)) for key in included]
        replaced = {key for each in found.values() for key in each.ability.replaces}
        return tuple(each for each in found.values() if each.key not in replaced)


def _asking_as_much(whole: Holding, part: Holding) -> Holding:
    """What comes with an item asks as much of its owner as the item does."""
    if not (whole.item and whole.ability.when):
        return part
    return structs.replace(part, ability=structs.replace(part.ability, when=whole.ability.when + part.ability.when))


def _choice_in(ability: Ability, detail: str) -> str:
    match ability.chooses:
        case "foe":
            words = re.sub(r"ves\b", "f", detail.lower().replace("bane", " "))
            named = [nature for nature in NATURES if re.search(rf"\b{nature}s?\b", words)]
            return ", ".join(each for each in named if not any(f" {each}" in other for other in named))
        case "energy":
            return next((each for each in (*ENERGIES, "positive", "negative") if each[:5] in detail.lower()), "")
        case "weapon":
            base = identify("weapon", detail.lower()) or identify("natural", detail.lower())
            return base.removeprefix("composite ") or detail.lower().removesuffix("s")
        case "group":
            groups = sorted(
                {group for facts in weapons().values() for group in facts.groups}, key=lambda g: (-len(g), g)
            )
            return next(
                (each for each in groups if all(word.rstrip("s") in detail.lower() for word in each.split())), ""
            )
        case "text":
            return detail.lower().strip()
    return ""


@cache
def bundled_records() -> Records:
    return Records(abilities())


@lru_cache(64)
def records_with(homebrew: tuple[Held, ...]) -> Records:
    own = {each.key: each.own for each in homebrew if each.own}
    return Records(abilities() | own) if own else bundled_records()


def innate_holdings(profile: Profile) -> tuple[Holding, ...]:
    return kept_with(profile, "innate holdings", lambda: _innate_holdings(profile))


def _innate_holdings(profile: Profile) -> tuple[Holding, ...]:
    records = records_with(profile.homebrew)
    printed = [*_of_spell_lists(profile, records), *_of_traits(profile, records), *_of_paragraphs(profile, records)]
    printed += _of_its_family(profile, records)
    granted = specialty_holdings(profile, records)
    classes = dict(profile.classes).keys()  # a cleric's strength surge is not a barbarian's, unless it is both
    printed = [
        *granted.values(),
        *(e for e in printed if e.name not in granted or not classes.isdisjoint(e.ability.of)),
    ]
    stated = [_with_printed(each, printed) for held in profile.abilities for each in records.held(held)]
    printed += [each for trait in profile.traits for each in records.chosen_in(trait.name, trait.detail)]
    borrowed = (word.lower() for word in (*profile.immune, *profile.grants, *(each.name for each in profile.traits)))
    words = (profile.type, *subtypes_in(profile), *(word for word in borrowed if word.endswith(" traits")))
    kinds = (key for word in words for key in records.named(("type",), word))
    own = [as_the_sheet_chose(profile, each) if is_daily(each) else each for each in (*stated, *printed)]
    return records.completed(
        [
            *own,
            *_by_level(profile, records, own),
            *_of_its_race(profile, records),
            *_of_feats(profile, records),
            *records.granted(profile.grants),
            *map(records.holding, kinds),
        ]
    )


def _with_printed(stated: Holding, printed: list[Holding]) -> Holding:
    twin = next((each for each in printed if each.key == stated.key), None)
    return (
        structs.replace(twin, fixed=twin.fixed | stated.fixed, choice=stated.choice or twin.choice) if twin else stated
    )


@cache
def _racial_saves() -> dict[str, list[str]]:
    return load("racial_saves", list[str])


def _of_its_race(profile: Profile, records: Records) -> Iterator[Holding]:
    """A block that notes any bonus beside its saves has only those, and a built character has what its boons give."""
    if profile.type == "humanoid" and not (profile.save_situational or profile.bonuses):
        for word in profile.race.lower().split():
            yield from map(records.holding, _racial_saves().get(word, ()))


def _of_feats(profile: Profile, records: Records) -> Iterator[Holding]:
    for feat, times in Counter(profile.feats).items():
        for key in records.named(("feat", "homebrew"), feat.name)[:1]:
            yield records.holding(key, feat.choice, times=times)


def _key_of_trait(profile: Profile, records: Records, name: str) -> str:
    """A paragraph of a monster's own is no class's feature, whatever it is called."""
    classes = dict(profile.classes)
    keys = [key for key in records.named(_TRAIT_KINDS, name) if not records.by_key[key].only_listed]
    keys = [key for key in keys if not (records.by_key[key].paragraph or records.by_key[key].family)]
    summaries = {records.by_key[key].summary for key in keys}  # which the builder prints as paragraphs
    has_paragraph = any(each.name.lower() == name and each.text not in summaries for each in profile.specials)
    of_its_class = (key for key in keys if not classes.keys().isdisjoint(records.by_key[key].of))
    others = (
        key
        for key in reversed(keys)
        if not (has_paragraph and kind_in(key) == "class") or records.by_key[key].any_creature
    )
    feats = (key for key in records.named(("feat",), name) if records.by_key[key].printed)  # as Stunning Fist is
    # A school's power that belongs to no class's levels is handed out by no option, so only its name can give it.
    of_schools = (key for key in records.named(("school",), name) if not (records.by_key[key].of or has_paragraph))
    return next(of_its_class, "") or next(others, "") or next(feats, "") or next(of_schools, "")


def _of_traits(profile: Profile, records: Records) -> Iterator[Holding]:
    details: dict[str, list[str]] = {}
    printed = [(each.name, each.detail) for each in profile.traits]
    described = [(each.name, "") for each in profile.specials if (each.name, "") not in printed]
    for name, detail in (*printed, *described):
        if key := _key_of_trait(profile, records, name.lower()):
            if kind_in(key) == "monster" and key in abilities() and key not in details and (name, detail) in described:
                continue  # a paragraph alone may only tell of a universal rule, as an animated object's options do
            ability, text = records.by_key[key], detail.lower()
            key = records.variant(key, text)
            details.setdefault(key, []).append(f"{name.lower()} {text}" if ability.chooses == "energy" else text)
    for key, parts in sorted(details.items(), key=lambda each: not records.by_key[each[0]].lists):
        detail = ", ".join(filter(None, parts))
        yield from _of_entries(records, key, detail) if records.by_key[key].each else [records.holding(key, detail)]
        if records.by_key[key].lists:
            yield from _of_list(profile, records, records.holding(key, detail), detail)


def _of_paragraphs(profile: Profile, records: Records) -> Iterator[Holding]:
    """Monsters share a title for unlike powers, so the paragraph must say what the record does."""
    for special in profile.specials:
        for key in records.named(("monster", "homebrew"), special.name.lower()):
            pattern, text = records.by_key[key].paragraph, special.text.lower()
            if pattern and (found := re.search(pattern, text)):
                said = f"{text} {_traits_of(profile)}" if records.by_key[key].family else text
                for choice in re.split(r",? (?:and|or) |, ", ", ".join(filter(None, found.groups()))):
                    yield records.holding(records.variant(key, text), said).choosing(choice)


def _traits_of(profile: Profile) -> str:
    return "; ".join(f"{trait.name} ({trait.detail})" for trait in profile.traits).lower()


def _of_its_family(profile: Profile, records: Records) -> Iterator[Holding]:
    """A book explains a dragon's or an archon's powers once for them all, and each block only names its own."""
    described = {special.name.lower() for special in profile.specials}
    for trait in profile.traits:
        names = (f"{trait.name} aura", trait.name) if trait.section == "aura" else (trait.name,)
        if described.isdisjoint(names):
            keys = (key for name in names for key in records.named(("monster", "homebrew"), name))
            natures = {profile.type, *profile.subtypes}
            if key := next((key for key in keys if natures.intersection(records.by_key[key].family)), ""):
                yield records.holding(key, _traits_of(profile))


def _of_entries(records: Records, key: str, listed: str) -> Iterator[Holding]:
    """Of "forest +4, urban +2"."""
    ability = records.by_key[key]
    for name, number in re.findall(r"([^,;+]+)\+([0-9]{1,2})", listed):
        if choice := _kinds_in(name) if ability.chooses == "foe" else _choice_in(ability, name) or name.strip():
            yield Holding(key=key, ability=ability, choice=choice, fixed={"n": int(number)})


def _kinds_in(name: str) -> str:
    """Every word counts, since a table may have subtypes of its own.

    >>> _kinds_in("humanoids [elves]"), _kinds_in("magical beasts")
    ('humanoid, elf', 'magical beast')
    """
    words = [re.sub("ves$", "f", word) for word in re.findall("[a-z]+", name)]
    words = [word if word.endswith("ous") else word.removesuffix("s") for word in words]
    return " ".join(words) if " ".join(words) in NATURES else ", ".join(words)


def entries_in(listed: str) -> Iterator[tuple[str, str]]:
    """Each name with what follows it. A list may stand in brackets after a figure: "9 rounds/day (fascinate)"."""
    for entry in _LIST_ENTRY.findall(listed):
        if name := re.split(r"[+\d×(\[]", entry)[0].strip():
            yield name, entry.strip().removeprefix(name)
        elif "(" in entry:
            yield from entries_in(entry.partition("(")[2].removesuffix(")"))


def _of_list(profile: Profile, records: Records, whole: Holding, listed: str) -> Iterator[Holding]:
    """Where it names none, those that come by level are meant. All are of the level that is printed for the whole."""
    entries: dict[str, list[str]] = {}
    for name, detail in entries_in(listed):
        for key in records.named(("class", "homebrew"), name)[:1]:
            if not records.by_key[key].each:  # the rogue's weapon training is not the fighter's
                entries.setdefault(key, []).append(detail)
    stated = {name: value for name, value in whole.printed.items() if name == "cl"}
    if not entries:
        level = stated.get("cl") or sum(its for of, its in profile.classes if of in whole.ability.of) or profile.level
        kin = ((key, each) for key, each in records.by_key.items() if each.only_listed and each.of == whole.ability.of)
        entries = {key: [""] for key, each in kin if 0 < each.level <= level}
    for key, details in entries.items():
        times = sum(int(found[1]) if (found := _TIMES.search(detail)) else 1 for detail in details)
        holding = records.holding(key, ", ".join(details), times=times)
        yield structs.replace(holding, printed=stated | holding.printed)


def _of_spell_lists(profile: Profile, records: Records) -> Iterator[Holding]:
    """Books list some class features among spell-like abilities, where `cast` counts them too."""
    for number, casting in enumerate(profile.casting):
        for row, line in enumerate(casting.lines if casting.kind == "spell-like" else ()):
            for column, listed in enumerate(line.spells):
                for key in filter(records.may_be_spell_like, records.named(("class",), listed.name)):
                    holding = records.holding(key, listed.note, cl=casting.caster_level or profile.level)
                    printed = {"pool": line.uses, "dc": listed.dc}
                    figures = holding.printed | {name: value for name, value in printed.items() if value}
                    yield structs.replace(holding, printed=figures, counter=f"spells {number}.{row}.{column}")


def _by_level(profile: Profile, records: Records, printed: list[Holding]) -> Iterator[Holding]:
    """A block that prints a class's features has only those: an archetype may have traded the rest away."""
    traits = {trait.name for trait in profile.traits}
    printed = [each for each in printed if kind_in(each.key) not in SPECIALTIES or each.counter or each.name in traits]
    for name, level in profile.classes:
        is_bare = not any(name in each.ability.of for each in printed)
        for key, each in records.by_key.items():
            if name in each.of and 0 < each.level <= level and (is_bare or each.unprinted):
                yield records.holding(key)


def _words_of_magic(base: str, name: str, detail: str) -> str:
    """Without the thing itself, which may sound like more: a throwing axe, a cold iron orc double axe."""
    words = spelled_out(name)
    if not enhancement_of(words) and words.startswith(("staff", "rod")):
        words = ""  # a staff of frost is no frost weapon
    return re.sub(r"\+\d|cold iron", " ", f"{words} ({spelled_out(detail)})".replace(base or "  ", " "))


def _is_alchemical(base: str) -> bool:
    return base in weapons() and "alchemical" in weapons()[base].features


@lru_cache(4096)
def item_holdings(records: Records, kind: str, base: str, name: str, detail: str) -> tuple[Holding, ...]:
    """`kind` and `base` are the item's own: "weapon", "longsword"."""
    text = f"{name} ({detail})" if detail else name
    plus = {"n": enhancement_of(name)} if enhancement_of(name) else {}
    magic = _words_of_magic(base, name, detail)
    keys = [key] if (key := records.item_in(text)) else []
    if kind != "other" and text != base and not _is_alchemical(base):
        keys += records.qualities_in("armor" if kind in ("armor", "shield") else "quality", magic)
    found = []
    for key in keys:
        # In "+2 spell resistance (15) breastplate", the quality's own number counts and not the armor's bonus.
        is_item = kind_in(key) == "item"
        holding = records.holding(key, text if is_item else magic, **(plus if is_item else {}))
        weapon = base if kind in ("weapon", "ammunition") else None
        found.append(structs.replace(holding, item=name, weapon=weapon))
    return records.completed(found)
