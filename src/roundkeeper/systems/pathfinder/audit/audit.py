"""Which of a block's numbers do not follow from the rest of it."""

from collections.abc import Iterable

from msgspec import Struct, structs

from roundkeeper.engine.totals import Part, Total
from roundkeeper.systems.pathfinder.audit.hit_dice import (
    creature_types,
    flat_bonus,
    possible_saves,
    printed_dice,
    racial_levels,
    rolled,
)
from roundkeeper.systems.pathfinder.audit.rebuilding import body_of, progress_of, unknown_classes
from roundkeeper.systems.pathfinder.characters.advancement import base_attack, base_save
from roundkeeper.systems.pathfinder.characters.catalog import Catalog, bundled
from roundkeeper.systems.pathfinder.characters.derivation import derive
from roundkeeper.systems.pathfinder.characters.progress import Progress
from roundkeeper.systems.pathfinder.content.steps import SAVES, Save
from roundkeeper.systems.pathfinder.creatures.checks import initiative_bonus
from roundkeeper.systems.pathfinder.creatures.defenses import (
    DENIED,
    TOUCH,
    armor_class,
    maneuver_bonus,
    maneuver_defense,
    saving_bonus,
)
from roundkeeper.systems.pathfinder.creatures.profile import Profile
from roundkeeper.systems.pathfinder.creatures.sheet import printed_sheet

_LABELS = {
    "init": "Init",
    "ac": "AC",
    "touch": "Touch AC",
    "flat_footed": "Flat-footed AC",
    "hp": "hp",
    "fort": "Fort",
    "ref": "Ref",
    "will": "Will",
    "bab": "Base Atk",
    "cmb": "CMB",
    "cmd": "CMD",
}


class Difference(Struct, frozen=True):
    label: str
    printed: int
    computed: int
    parts: str  # of the computed figure: "base 10, Dexterity +2, chain shirt +4"


class Audit(Struct, frozen=True):
    printed: Profile
    computed: Profile
    differences: tuple[Difference, ...]
    notes: tuple[str, ...] = ()  # what could not be checked


class _Reckoning:
    """The block worked out once, with one choice of good saves for its racial Hit Dice."""

    def __init__(self, printed: Profile, catalog: Catalog, good_saves: tuple[Save, ...]) -> None:
        self.printed = printed
        self.progress = progress_of(printed, catalog, good_saves)
        self.derived = derive(self.progress, body_of(printed))
        self.hit_points = [*rolled(printed_dice(printed), self._first_die()), Part("bonus", flat_bonus(printed))]

    def _first_die(self) -> int:
        """Only a character whose first Hit Die is of a player's class has the maximum on it."""
        heroic = (facts.die for facts in self.progress.classes.values() if facts.kind == "core")
        return 0 if racial_levels(self.printed) else next(heroic, 0)

    def computed(self) -> Profile:
        """Only what is checked is replaced. A dash stays a dash."""
        figures = {name: getattr(self.derived, name) for name in _LABELS if getattr(self.printed, name) is not None}
        figures["hp"] = max(1, Total.of(self.hit_points).value)
        return structs.replace(self.printed, ac_parts=self.derived.ac_parts, **figures)

    def differences(self, unchecked: set[str]) -> list[Difference]:
        computed, parts = self.computed(), {name: _worded(each) for name, each in self._parts().items()}
        for name in ("ac", "touch", "flat_footed"):
            parts[name] += self._unexplained()
        return [
            Difference(label, getattr(self.printed, name), getattr(computed, name), parts[name])
            for name, label in _LABELS.items()
            if name not in unchecked and getattr(self.printed, name) != getattr(computed, name)
        ] + ([] if "hp" in unchecked else self._hit_point_bonus())

    def _unexplained(self) -> str:
        """The parts of the AC line that nothing else in the block gives."""
        derived = dict(self.derived.ac_parts)
        strays = [
            f"{value:+d} {label}" for label, value in self.printed.ac_parts if label not in (*derived, "dex", "size")
        ]
        return f"; no source was found for its {' and '.join(strays)}" if strays else ""

    def _hit_point_bonus(self) -> list[Difference]:
        """Each level of a favored class may add a hit point, and a block does not say which did."""
        printed, computed = flat_bonus(self.printed), flat_bonus(self.derived)
        favored = sorted((level for _, level in self.printed.classes), reverse=True)
        spare = sum(favored[: self.progress.race.favored_classes])
        if computed <= printed <= computed + spare:
            return []
        sheet, level = printed_sheet(self.derived), self.progress.level
        ability = sheet.ability_part("cha" if sheet.has("type:undead") else "con")
        parts = [
            Part(f"{ability.label} {ability.value:+d} on {level} Hit Dice", ability.value * level),
            Part("feats and traits", computed - ability.value * level),
        ]
        leeway = f"; a favored class adds up to {spare}" if spare else ""
        return [Difference("Hit Dice bonus", printed, computed, _worded(parts) + leeway)]

    def _parts(self) -> dict[str, list[Part]]:
        sheet = printed_sheet(self.derived)
        totals = {
            "init": initiative_bonus(sheet),
            "ac": armor_class(sheet),
            "touch": armor_class(sheet, TOUCH),
            "flat_footed": armor_class(sheet, DENIED),
            "cmb": maneuver_bonus(sheet),
            "cmd": maneuver_defense(sheet),
        }
        parts = {name: list(total.parts) for name, total in totals.items() if total}
        for save in SAVES:
            rest = (part for part in saving_bonus(sheet, save).parts if not part.label.endswith("as printed"))
            parts[save] = [*_by_class(self.progress, save), *rest]
        return parts | {"hp": self.hit_points, "bab": _by_class(self.progress)}


def _by_class(progress: Progress, save: Save | None = None) -> list[Part]:
    """What each class gives to a save, or else to base attack."""
    parts = []
    for name, level in progress.levels.items():
        facts = progress.classes[name]
        rate = facts.bab if save is None else "good" if save in facts.good_saves else "poor"
        value = base_attack(facts, level) if save is None else base_save(facts, save, level)
        parts.append(Part(f"{name} {level} ({rate})", value))
    return parts


def _worded(parts: Iterable[Part]) -> str:
    listed = list(parts)
    counted = [part for part in listed if part.value and not part.ignored] or listed[:1]
    return ", ".join(f"{part.label} {part.value:{'d' if part.label == 'base' else '+d'}}" for part in counted)


def _unchecked(profile: Profile, catalog: Catalog) -> tuple[set[str], list[str]]:
    """The numbers that the block gives too little to check, and why."""
    from_levels = {"fort", "ref", "will", "bab", "cmb", "cmd"}
    if profile.on_paper:
        return set(_LABELS), ["It is known by its totals alone, so nothing is checked."]
    if not profile.hit_dice:
        return from_levels | {"hp"}, ["It has no Hit Dice, so only Init and AC are checked."]
    if unknown := unknown_classes(profile, catalog):
        return set(_LABELS), [f"No class is called {' or '.join(unknown)}, so nothing is checked."]
    if racial_levels(profile) and profile.type not in creature_types():
        return from_levels, [f'"{profile.type}" is no creature type, so saves, Base Atk, CMB and CMD are not checked.']
    return set(), []


def audit(profile: Profile, catalog: Catalog | None = None) -> Audit:
    """`computed` reads no number that it checks. `differences` allows what the rules leave to the block's author."""
    catalog = catalog or bundled()
    unchecked, notes = _unchecked(profile, catalog)
    likeliest, *others = (_Reckoning(profile, catalog, saves) for saves in possible_saves(profile))
    closest = min((likeliest, *others), key=lambda each: len(each.differences(unchecked)))
    return Audit(profile, likeliest.computed(), tuple(closest.differences(unchecked)), tuple(notes))
