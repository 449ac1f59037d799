"""Which of a block's numbers do not follow from the rest of it."""

from collections.abc import Iterable

from msgspec import Struct, structs

from roundkeeper.engine.totals import Part, Total
from roundkeeper.systems.pathfinder.builder.audit.hit_dice import (
    creature_types,
    dice_text,
    flat_bonus,
    possible_saves,
    printed_dice,
    racial_levels,
    rolled,
)
from roundkeeper.systems.pathfinder.builder.audit.rebuilding import body_of, progress_of, unknown_classes
from roundkeeper.systems.pathfinder.builder.audit.standing import most_temporary_hit_points
from roundkeeper.systems.pathfinder.builder.characters.advancement import base_attack, base_save
from roundkeeper.systems.pathfinder.builder.characters.derivation import derive
from roundkeeper.systems.pathfinder.builder.characters.progress import Progress
from roundkeeper.systems.pathfinder.content.catalog import Catalog, bundled
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import SAVES, Save
from roundkeeper.systems.pathfinder.stats.checks import initiative_bonus
from roundkeeper.systems.pathfinder.stats.defenses import (
    DENIED,
    TOUCH,
    armor_class,
    maneuver_bonus,
    maneuver_defense,
    saving_bonus,
)
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet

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
    notes: tuple[str, ...] = ()  # what could not be checked, and faults that are no single number


class _Reckoning:
    """The block worked out once, with one choice of good saves for its racial Hit Dice."""

    def __init__(self, printed: Profile, catalog: Catalog, good_saves: tuple[Save, ...]) -> None:
        self.printed = printed
        self.progress = progress_of(printed, catalog, good_saves)
        self.derived = derive(self.progress, body_of(printed, catalog))
        if strays := self._strays():
            self.derived = derive(self.progress, body_of(printed, catalog, strays))
        # Only a character whose first Hit Die is of a player's class has the maximum on it.
        heroic = [facts.die for facts in self.progress.classes.values() if facts.kind == "core"]
        self.first_dice = [0, *heroic] if racial_levels(printed) else [*heroic, 0]

    def computed(self) -> Profile:
        """Only what is checked is replaced. A dash stays a dash."""
        figures = {name: getattr(self.derived, name) for name in _LABELS if getattr(self.printed, name) is not None}
        figures["hp"] = max(1, self._hit_points(self.first_dice[0]).value)
        return structs.replace(self.printed, ac_parts=self.derived.ac_parts, **figures)

    def differences(self, unchecked: set[str]) -> list[Difference]:
        computed = self.computed()
        excused = unchecked | ({"hp"} if self._hit_points_fit() else set())
        wrong = [name for name in _LABELS if getattr(self.printed, name) != getattr(computed, name)]
        return [
            Difference(_LABELS[name], getattr(self.printed, name), getattr(computed, name), self._reasons(name))
            for name in wrong
            if name not in excused
        ] + ([] if "hp" in unchecked else self._hit_dice_bonus())

    def _hit_points(self, first_die: int) -> Total:
        return Total.of(rolled(printed_dice(self.printed), first_die)).plus("bonus", flat_bonus(self.printed))

    def _hit_points_fit(self) -> bool:
        """Books differ on whether the first die is at its maximum, and on counting temporary hit points."""
        spare = most_temporary_hit_points(self.printed)
        return any(0 <= self.printed.hp - self._hit_points(die).value <= spare for die in self.first_dice)

    def _hit_dice_bonus(self) -> list[Difference]:
        """Each level of a favored class may add a hit point, and a block does not say which did."""
        progress, printed, computed = self.progress, flat_bonus(self.printed), flat_bonus(self.derived)
        levels = [
            level
            for name, level in progress.levels.most_common()
            if name != self.printed.type and progress.classes[name].kind != "prestige"
        ]
        favored = sum(levels[: progress.race.favored_classes])
        if 0 <= printed - computed <= favored + most_temporary_hit_points(self.printed):
            return []
        sheet = printed_sheet(self.derived)
        ability = sheet.ability_part("cha" if sheet.has("type:undead") else "con")
        parts = [
            Part(f"{ability.label} {ability.value:+d} on {progress.level} Hit Dice", ability.value * progress.level),
            Part("feats and traits", computed - ability.value * progress.level),
        ]
        leeway = f"; a favored class adds up to {favored}" if favored else ""
        return [Difference("Hit Dice bonus", printed, computed, _worded(parts) + leeway)]

    def _strays(self) -> dict[str, int]:
        """The parts of the AC line that nothing else in the block gives."""
        explained = {"dex", "size", *dict(self.derived.ac_parts)}
        return {label: value for label, value in self.printed.ac_parts if label not in explained}

    def _reasons(self, name: str) -> str:
        strays = self._strays() if name in ("ac", "touch", "flat_footed") else {}
        listed = " and ".join(f"{value:+d} {label}" for label, value in strays.items())
        return _worded(self._parts()[name]) + (f"; no source was found for its {listed}" if strays else "")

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
        return parts | {"hp": list(self._hit_points(self.first_dice[0]).parts), "bab": _by_class(self.progress)}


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
    """The first part is named even if it gives nothing, as a poor save at a low level does."""
    counted = [part for place, part in enumerate(parts) if (part.value or not place) and not part.ignored]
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
    printed, derived = printed_dice(profile), printed_dice(closest.derived)
    if printed != derived and not unchecked:
        notes.append(f"Its Hit Dice are {dice_text(printed)}, but its type and classes give {dice_text(derived)}.")
    return Audit(profile, likeliest.computed(), tuple(closest.differences(unchecked)), tuple(notes))
