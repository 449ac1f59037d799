"""A creature's statistics today, derived from its printed values and all that is laid on it.

Each statistic is derived twice: for the creature as printed, and as it is now. What the first derivation
leaves unexplained is kept as an "as printed" part, so printed totals hold exactly and changes still reach them.
"""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any, TypeVar

from msgspec import structs

from roundkeeper.engine.totals import Part, Total
from roundkeeper.systems.pathfinder.content.conditions import conditions
from roundkeeper.systems.pathfinder.content.vocabulary import capabilities
from roundkeeper.systems.pathfinder.model.abilities import OF_ITS_BLOWS, Ability, Aura, Trigger, kind_in, title_of
from roundkeeper.systems.pathfinder.model.effects import A_NEGATIVE_LEVEL, SWITCHED_OFF, WORN, Effect
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES, SIZES
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Modifier, Score
from roundkeeper.systems.pathfinder.model.tags import holds
from roundkeeper.systems.pathfinder.stats.calm_figures import CALM, calm_hit_points
from roundkeeper.systems.pathfinder.stats.carrying import FOUR_LEGGED, LOAD, load_limits, load_of
from roundkeeper.systems.pathfinder.stats.drained_features import lower_by_level
from roundkeeper.systems.pathfinder.stats.gear import STOWED, Item, starting_gear
from roundkeeper.systems.pathfinder.stats.holdings import OF_THE_BODY, Figures, Holding
from roundkeeper.systems.pathfinder.stats.magic_items import is_on
from roundkeeper.systems.pathfinder.stats.natures import describes
from roundkeeper.systems.pathfinder.stats.per_profile import kept_with
from roundkeeper.systems.pathfinder.stats.printed_abilities import item_holdings, records_with
from roundkeeper.systems.pathfinder.stats.printed_spells import spell_modifiers
from roundkeeper.systems.pathfinder.stats.printed_states import (
    Bonuses,
    plain_dashes,
    printed_effects,
    without_class_features,
)
from roundkeeper.systems.pathfinder.stats.sheet_sources import (
    all_holdings,
    always_granted,
    conditions_in_force,
    has_record,
    innate_of,
    unsuppressed,
)
from roundkeeper.systems.pathfinder.stats.stacking import NO_TAGS, Bonus, Tags, stack

T = TypeVar("T")
ABILITY_NAMES = dict(
    zip(ABILITIES, ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"), strict=True)
)
# On a weapon, these count for its own blows alone.
OF_A_BLOW = ("attack", "damage", "confirm", "enhancement", "multiplier", "damage-multiplier", "increment")
SHEETS_KEPT = 128  # for each profile


class Sheet:
    def __init__(
        self,
        profile: Profile,
        gear: tuple[Item, ...],
        effects: tuple[Effect, ...] = (),
        health: tuple[str, ...] = (),
        *,
        is_printed: bool = False,
    ) -> None:
        if is_printed:
            self.as_printed = self
        self.profile = profile
        self._borne_levels = 0
        self.gear = gear
        self.effects = effects = unsuppressed(effects)
        self.health = health
        self.form = next((effect.form for effect in effects if effect.form), None)
        self._memory: dict[Any, Any] = {}
        self._bonuses: dict[str, list[Bonus]] = {}
        innate, bonuses = innate_of(profile) if is_printed else self.as_printed._beyond_its_features
        if self.form:  # what goes with its own body is lost (Core, Magic: Polymorph)
            innate = innate - {"grab"}  # which came with its own attacks
            bonuses = [(stat, bonus) for stat, bonus in bonuses if not _is_of_the_body(stat, bonus)]
        for stat, bonus in bonuses:
            self._bonuses.setdefault(stat, []).append(bonus)
        self.conditions = conditions_in_force(innate | always_granted(profile), effects, health)
        self.features: set[str] = set()
        self._grant(sorted(innate))
        for name in self.conditions:
            self._add(name, name, conditions()[name].modifiers)
            self._grant(conditions()[name].grants, name)
        for effect in effects:
            if effect.kind == WORN and has_record(profile, gear, effect.name):
                continue
            if not (self.form and _resizes(effect)):  # (Core, Magic: Polymorph)
                self._add(effect.name, effect.origin, effect.modifiers)
            self._grant(effect.grants)
        self._grant(_load(profile, gear, effects, health))
        # A capability, a condition, a type or an immunity.
        self.has: Callable[[str], bool] = self._has_so_far
        self._take_up(all_holdings(profile, gear, effects, "melded" in self.features, is_printed))
        self.has = self.features.union(self.conditions).__contains__

    def _has_so_far(self, name: str) -> bool:
        return name in self.features or name in self.conditions

    def _take_up(self, holdings: tuple[Holding, ...]) -> None:
        """What always holds comes first, since another's `when` may ask for it; then scores, which formulas read."""
        self.holdings = holdings
        active: list[Holding] = []
        waiting = sorted(map(self._as_switched, holdings), key=lambda each: bool(each.ability.when))
        granted = -1
        while waiting and granted != len(self.features):
            granted, passed_over = len(self.features), []
            for each in waiting:
                if all(holds(tag, partial(self._is_true, each)) for tag in each.ability.when):
                    active.append(each)
                    if each.weapon is None:
                        self._grant(each.words(each.ability.grants))
                else:
                    passed_over.append(each)
            waiting = passed_over
        self.active = {each.key: each for each in reversed(active)}
        self._active = active
        self._bear_levels()
        if self.negative_levels:
            lower_by_level(self, self._bonuses)
        for of_scores in (True, False):
            for each in active:
                own = [
                    modifier
                    for modifier in each.ability.modifiers
                    if (modifier.to in ABILITIES) == of_scores and (each.weapon is None or modifier.to not in OF_A_BLOW)
                ]
                if own:
                    title = title_of(each.key)
                    modifiers = Figures(self, each).modifiers(own)
                    self._explain(modifiers)
                    self._add(each.item or title, title, modifiers)

    def _as_switched(self, holding: Holding) -> Holding:
        """Armor's quality that is switched off keeps only its switch. A weapon sees to its own."""
        if holding.weapon is not None or holding.key not in self.switched_off:
            return holding
        return structs.replace(holding, ability=Ability(summary=holding.ability.summary, use=holding.ability.use))

    def _explain(self, modifiers: Iterable[Modifier]) -> None:
        """A note on the AC line, such as "+4 dodge vs. giants", is an ability's own bonus, and gives way to it."""
        for each in (each for each in modifiers if each.when and each.to == "ac"):
            own, held = (each.value, each.type, each.when, ""), self._bonuses.get("ac", [])
            self._bonuses["ac"] = [b for b in held if (b.value, b.type, b.when, b.origin) != own]

    def _is_true(self, holding: Holding, atom: str) -> bool:
        if atom == "unlisted":
            return not any(each.name == holding.item and STOWED not in each.detail for each in self.profile.gear)
        return self._is_wielded(holding) if atom == "wielded" else describes(self, atom)

    def _is_wielded(self, holding: Holding) -> bool:
        return not holding.item or any(
            each.name == holding.item and (each.place in ("held", "worn") or (holding.ability.slot and is_on(each)))
            for each in self.gear
        )

    def _bear_levels(self) -> None:
        """An item gives them to one whom it is not meant for. No printed total is taken to hold them."""
        if self.as_printed is self or self.has("immune:energy drain"):
            return
        for each in (each for each in self._active if each.ability.negative_levels and each.item):
            for tag, levels in each.ability.negative_levels.items():
                if self._is_wielded(each) and holds(tag, partial(describes, self)):
                    self._borne_levels += levels
                    label = f"negative level from {each.item}"
                    self._add(label, label, (structs.replace(m, value=int(m.value) * levels) for m in A_NEGATIVE_LEVEL))

    def holdings_of(self, item: Item) -> tuple[Holding, ...]:
        """Whether or not it is in use."""
        return item_holdings(records_with(self.profile.homebrew), item.kind, item.base, item.name, item.detail)

    def gives_to(self, item: Item, capability: str) -> bool:
        """For what belongs to one suit of armor or one shield, and not to its wearer."""
        return any(capability in each.ability.grants for each in self.holdings_of(item))

    def holding(self, key: str) -> Holding | None:
        """Whether or not it counts just now."""
        return self.active.get(key) or next((each for each in self.holdings if each.key == key), None)

    @cached_property
    def with_dice(self) -> list[Holding]:
        return [each for each in self._active if each.ability.dice and each.weapon is None]

    @cached_property
    def lent_to_weapons(self) -> list[Holding]:
        """The qualities that an effect or a worn item gives its weapons."""
        return [each for each in self._active if each.weapon == OF_THE_BODY or not (each.weapon is None or each.item)]

    @cached_property
    def switched_off(self) -> frozenset[str]:
        """The keys of the qualities that it has told its weapons to stop."""
        return frozenset(each.cause.name for each in self.effects if each.kind == SWITCHED_OFF and each.cause)

    @cached_property
    def triggers(self) -> dict[str, list[tuple[Holding, Trigger]]]:
        """By occasion. Those of a weapon's own blows come with the weapon."""
        found: dict[str, list[tuple[Holding, Trigger]]] = {}
        for each in self._active:
            for trigger in each.ability.triggers:
                if (each.weapon is None or trigger.on not in OF_ITS_BLOWS) and not (
                    each.riders and trigger.on == "hit"
                ):
                    found.setdefault(trigger.on, []).append((each, trigger))
        return found

    @cached_property
    def riders(self) -> dict[str, Holding]:
        """By what an attack line prints after "plus"."""
        return {rider: each for each in self._active for rider in each.riders}

    @cached_property
    def auras(self) -> list[tuple[Holding, Aura]]:
        return [(each, each.ability.aura) for each in self._active if each.ability.aura]

    @cached_property
    def as_printed(self) -> "Sheet":
        return printed_sheet(self.profile)

    @cached_property
    def at_rest(self) -> "Sheet":
        """As printed, without the rage and the spells that it is printed under."""
        printed = self.as_printed
        return sheet_of(self.profile, printed.gear, (), ()) if printed.effects else printed

    @cached_property
    def _beyond_its_features(self) -> tuple[set[str], Bonuses]:
        own = [each for each in self._active if kind_in(each.key) == "class"]
        counting = {each: Figures(self, each).modifiers(each.ability.modifiers) for each in own}
        return without_class_features(*innate_of(self.profile), self.holdings, counting)

    def bonuses(self, *stats: str, tags: Tags = NO_TAGS) -> list[Bonus]:
        held = self._bonuses
        return [bonus for stat in stats if stat in held for bonus in held[stat] if bonus.counts_in(tags)]

    def parts(self, *stats: str, tags: Tags = NO_TAGS) -> list[Part]:
        return stack(self.bonuses(*stats, tags=tags))

    def parts_since_printed(self, stat: str, tags: Tags = NO_TAGS) -> list[Part]:
        """For a printed figure that is not derived: it holds what the block's own abilities add already."""
        if stat not in self._bonuses and stat not in self.as_printed._bonuses:
            return []
        now, before = self.parts(stat, tags=tags), self.as_printed.parts(stat, tags=tags)
        lost = (Part(f"without {part.label}", -part.value) for part in before if part not in now and not part.ignored)
        return [*(part for part in now if part not in before), *lost]

    def sum(self, stat: str) -> int:
        return Total.of(self.parts(stat)).value if stat in self._bonuses else 0

    def rating(self, stat: str, tags: Tags = NO_TAGS) -> int:
        """The highest value of a statistic that never adds up, such as a resistance."""
        if stat not in self._bonuses:
            return 0
        best = max((bonus.value for bonus in self.bonuses(stat, tags=tags)), default=0)
        more = f"more:{plain_dashes(stat)}"
        return best + self.sum(more) - self.as_printed.sum(more)

    def ratings(self, family: str, tags: Tags = NO_TAGS) -> dict[str, int]:
        prefix = f"{family}:"
        rated = {stat: self.rating(stat, tags) for stat in self._bonuses if stat.startswith(prefix)}
        return {stat.removeprefix(prefix): value for stat, value in rated.items() if value}

    def remember(self, key: Any, work_out: Callable[[], T]) -> T:
        """For what depends on the sheet and the key alone. Other creatures get the same object, so never change it."""
        remembered: T
        try:
            remembered = self._memory[key]
        except KeyError:
            remembered = self._memory[key] = work_out()
        return remembered

    def score(self, ability: Score) -> int | None:
        """With bonuses, penalties and drain. Ability damage does not lower the score itself."""
        return self._abilities[ability][0]

    def modifier(self, ability: Score) -> int:
        return self._abilities[ability][1]

    def ability_part(self, ability: Score) -> Part:
        return Part(ABILITY_NAMES[ability], self.modifier(ability))

    def ability_loss(self, kind: str, ability: Score) -> int:
        """Points of "damage" or "drain"."""
        return sum(effect.amount for effect in self.effects if effect.name == f"{ABILITY_NAMES[ability]} {kind}")

    @cached_property
    def worn_down(self) -> tuple[Score, ...]:
        """The scores that damage and drain have taken whole. A penalty alone never does."""
        return tuple(filter(self._is_worn_down, ABILITIES))

    def _is_worn_down(self, ability: Score) -> bool:
        printed = self.profile.scores[ABILITIES.index(ability)]
        lost = self.ability_loss("damage", ability) + self.ability_loss("drain", ability)
        return printed is not None and lost >= printed + self._change(ability, 1) and (lost > 0 or printed == 0)

    @cached_property
    def size(self) -> int:
        """An index into the size table."""
        if self.form:
            return SIZE_NAMES.index(self.form.size)
        held = sum(int(each.value) for each in spell_modifiers(self.profile) if each.to == "size")
        return min(max(SIZE_NAMES.index(self.profile.size) + self.sum("size") - held, 0), len(SIZES) - 1)

    @cached_property
    def growth(self) -> int:
        return self.size - SIZE_NAMES.index(self.profile.size)

    @cached_property
    def space(self) -> float:
        return SIZES[self.size].space if self.growth or self.profile.space is None else self.profile.space

    @cached_property
    def squares(self) -> int:
        """How many squares wide it stands."""
        return max(1, int(self.space // 5))

    @cached_property
    def reach(self) -> int:
        if self.form:
            return min(SIZES[self.size].reach, 5) if self.form.reach is None else self.form.reach
        usual = SIZES[self.size - self.growth].reach
        printed = min(usual, 5) if self.profile.reach is None else self.profile.reach
        return max(0, printed + SIZES[self.size].reach - usual)

    @cached_property
    def senses(self) -> dict[str, int]:
        return self.ratings("sense")

    @cached_property
    def max_hp(self) -> Total:
        parts = [Part(self.profile.hit_dice or "as printed", self.profile.hp)]
        ability: Score = "cha" if self.has("type:undead") else "con"
        if change := self.modifier(ability) - self.as_printed.modifier(ability):
            level = self.profile.level
            parts.append(Part(f"{ABILITY_NAMES[ability]} {change:+d} on {level} Hit Dice", change * level))
        if not self.has("raging") and (calm := calm_hit_points(self.profile)):
            lost = (self.as_printed.modifier("con") - self.at_rest.modifier("con")) * self.profile.level
            parts += as_printed(calm, [parts[0], Part("rage", -lost)], CALM)
        return Total.of([*parts, *self.parts_since_printed("hp")])

    @cached_property
    def negative_levels(self) -> int:
        return self._borne_levels + sum(effect.amount for effect in self.effects if effect.kind == "drain")

    @cached_property
    def _abilities(self) -> dict[Score, tuple[int | None, int]]:
        return {
            ability: self._ability(ability, score)
            for ability, score in zip(ABILITIES, self.profile.scores, strict=True)
        }

    def _ability(self, ability: Score, printed: int | None) -> tuple[int | None, int]:
        """Temporary changes count one for each two full points. (Core, Glossary: Ability Score Bonuses)"""
        if printed is None:
            return None, 0
        if self.has(f"zero-{ability}"):
            return 0, -5
        lasting = max(0, printed - self.ability_loss("drain", ability))
        raised, lowered = self._change(ability, 1), -self._change(ability, -1)
        modifier = (lasting - 10) // 2 + raised // 2 - (lowered + self.ability_loss("damage", ability)) // 2
        return max(lasting + raised - lowered, min(lasting, 1)), max(modifier, -5)

    def _change(self, ability: Score, sign: int) -> int:
        """The bonuses (sign 1) or penalties (sign -1) on a score, beyond those that the printed score holds."""
        if ability not in self._bonuses and ability not in self.as_printed._bonuses:
            return 0
        printed = self.as_printed.parts(ability)
        now, before = (
            sum(part.value for part in parts if part.value * sign > 0 and not part.ignored)
            for parts in (self.parts(ability), printed)
        )
        return now - before

    def _add(self, label: str, origin: str, modifiers: Iterable[Modifier]) -> None:
        for modifier in modifiers:
            bonus = Bonus(label, int(modifier.value), modifier.type, origin, modifier.when)
            self._bonuses.setdefault(modifier.to, []).append(bonus)

    def _grant(self, names: Iterable[str], label: str = "") -> None:
        for name in names:
            if name not in self.features:
                self.features.add(name)
                if capability := capabilities().get(name):
                    self._add(label or name, name, capability.modifiers)
                    self._grant(capability.grants)


def _resizes(effect: Effect) -> bool:
    return effect.kind == "spell" and not effect.form and any(each.to == "size" for each in effect.modifiers)


def _load(profile: Profile, gear: tuple[Item, ...], effects: tuple[Effect, ...], health: tuple[str, ...]) -> list[str]:
    """The same pounds weigh more or less as Strength and size change."""
    carried = next((effect for effect in effects if effect.kind == LOAD and effect.amount), None)
    if carried is None:
        return []
    unladen = sheet_of(profile, gear, tuple(effect for effect in effects if effect.kind != LOAD), health)
    limits = load_limits(unladen.score("str") or 0, unladen.size, FOUR_LEGGED in carried.grants)
    return [f"{load_of(carried.amount, limits)} load"]


def _is_of_the_body(stat: str, bonus: Bonus) -> bool:
    return stat.startswith("speed:") and bonus.label == "as printed"


def sheet_of(profile: Profile, gear: tuple[Item, ...], effects: tuple[Effect, ...], health: tuple[str, ...]) -> Sheet:
    """Creatures of one profile in the same state share a sheet, and all that it has worked out."""
    if any(effect.form for effect in effects):
        return Sheet(profile, gear, effects, health)
    known: dict[object, Sheet] = kept_with(profile, "sheets", dict)
    state = gear, tuple([effect.without_timing() for effect in effects]), health
    if (sheet := known.get(state)) is None:
        if len(known) >= SHEETS_KEPT:
            known.clear()
        sheet = known[state] = Sheet(profile, *state)
    return sheet


def printed_sheet(profile: Profile) -> Sheet:
    """It holds the rage and the spells that it is printed under, so that they count once and can be lost."""

    def work_out() -> Sheet:
        return Sheet(profile, starting_gear(profile), printed_effects(profile), is_printed=True)

    return kept_with(profile, "sheet", work_out)


def as_printed(printed: int, derived: Iterable[Part], label: str = "as printed") -> list[Part]:
    """The part that makes up the difference between a printed total and what its parts explain."""
    rest = printed - Total.of(derived).value
    return [Part(label, rest)] if rest else []
