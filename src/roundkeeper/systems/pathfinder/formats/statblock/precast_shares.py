"""What share of a block's lines a spell's modifier can be, if the block shows it at all."""

import re

from msgspec import structs

from roundkeeper.systems.pathfinder.content.equipment import enhancement_of, identify
from roundkeeper.systems.pathfinder.formats.statblock.precast_mentions import note_of, split_base_statistics
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, SUMMED_STATS, Modifier
from roundkeeper.systems.pathfinder.stats.gear import Item, item_of, starting_gear
from roundkeeper.systems.pathfinder.stats.innate import first_number
from roundkeeper.systems.pathfinder.stats.magic_items import item_abilities
from roundkeeper.systems.pathfinder.stats.printed_abilities import bundled_records
from roundkeeper.systems.pathfinder.stats.printed_items import standing_modifiers
from roundkeeper.systems.pathfinder.stats.printed_states import printed_for_feats
from roundkeeper.systems.pathfinder.stats.stacking import STACKING_TYPES

_LEAST_OF_A_SPELL = 10  # a lower resistance is that of a race
_LINE_OF = {"resist": "resist", "dr": "dr", "sense": "senses", "speed": "speed", "sr": "sr"}


class Lines:
    """A block's own figures, and those of its Base Statistics."""

    def __init__(self, profile: Profile) -> None:
        self.profile, self.gear = profile, starting_gear(profile)
        self.base = note_of(profile, "Base Statistics")
        self._base_figures = split_base_statistics(profile)[1]
        worn = item_abilities(bundled_records(), self.gear)
        self._of_items = [each for holding in worn for each in standing_modifiers(holding, hd=profile.level)]

    def in_base(self, label: str) -> str | None:
        """What Base Statistics prints after a label; None if it leaves that line as it is."""
        found = re.search(rf"\b{label} ([^;]*)", self._base_figures)
        return found[1] if found else None

    def beneath(self, stat: str) -> int:
        """The resistance or the like that Base Statistics leaves it."""
        family, _, which = stat.partition(":")
        line = self.in_base(_LINE_OF[family]) if family in _LINE_OF and (which or family == "sr") else None
        pattern = rf"(\d{{1,3}})/{re.escape(which)}" if family == "dr" else rf"{re.escape(which)} ?(\d{{1,3}})"
        found = re.search(pattern, line or "")
        return int(found[1]) if found else 0

    def rating(self, stat: str) -> int | None:
        """None for a statistic that no line of a block rates."""
        profile, (family, _, which) = self.profile, stat.partition(":")
        rated = {
            "resist": dict(profile.resist),
            "dr": {each.bypass.lower(): each.amount for each in profile.dr},
            "sense": {each.name: first_number(each.detail) for each in profile.traits if each.section == "sense"},
            "speed": dict(profile.other_speeds) if which else None,
            "sr": {"": profile.sr or 0},
        }.get(family)
        return None if rated is None else rated.get(which, 0)

    def share(self, spell: str, modifier: Modifier, is_certain: bool) -> int | None:
        """The value at which the totals hold it; None if they do not. One that is certain yields to the block."""
        stat, value = modifier.to, int(modifier.value)
        if (rating := self.rating(stat)) is not None:
            return self._of_a_rating(stat, value, rating, is_certain)
        if stat == "ac" and not modifier.when and value > 0:
            return self._of_armor_class(spell, modifier.type, value, is_certain)
        if stat in ABILITIES and value > 0 and (raised := self._raised(stat)) == value:
            return raised + self._from_items(stat, modifier.type)  # a book may add the spell to a belt
        if is_certain or not (stat in SUMMED_STATS or stat.startswith("skill:")):
            return value
        if stat == "size":
            return value if (self.profile.size, value > 0) == ("large", True) and self.profile.classes else None
        if not self.base or stat.startswith("skill:") or any("against:" in tag for tag in modifier.when):
            return value
        # Base Statistics would have named it, unless it forgot to and takes it away all the same.
        is_taken = stat in (*ABILITIES, "speed") and "raging" not in self.base and self.in_base(stat)
        return value if is_taken else None

    def _raised(self, ability: str) -> int:
        """How far a score is above that of Base Statistics."""
        score = dict(zip(map(str, ABILITIES), self.profile.scores, strict=True))[ability] or 0
        return 0 if "raging" in self.base else score - first_number(self.in_base(ability) or "", score)

    def _of_a_rating(self, stat: str, value: int, rating: int, is_certain: bool) -> int | None:
        if stat.startswith("sense:") and (self.in_base("senses") is None or self.beneath(stat) == rating):
            return value if rating >= value else None
        is_its_own = rating in (self.beneath(stat), self._from_items(stat))
        # Armor slows a flier, and a book may take too low a caster level.
        is_lower = _LEAST_OF_A_SPELL <= rating < value and self.profile.type == "humanoid"
        if rating and not is_its_own and (is_certain or is_lower):
            return rating
        return value if rating >= value else None

    def _of_armor_class(self, spell: str, kind: str, value: int, is_certain: bool) -> int | None:
        parts = dict(self.profile.ac_parts)
        if spell in parts and spell not in ("armor", "shield"):
            return parts[spell]
        label = kind.removesuffix("-enhancement")
        printed, others = parts.get(label, 0), self._from_items("ac", kind)
        suit = self.worn(label)
        if kind in STACKING_TYPES:
            printed -= sum(int(each.value) for _, each in printed_for_feats(self.profile) if each.type == kind)
        elif kind == "natural-enhancement":
            if not is_certain and value > others and (self.base or printed <= others):
                return None
        elif kind != label and suit:
            printed += enhancement_of(suit.name) - suit.ac
        elif is_certain and printed > max(others, suit.ac if suit else 0) and kind == "deflection":
            return printed  # a potion's caster level is often left out
        return value if printed >= value else (max(printed, 0) or None) if is_certain else None

    def worn(self, kind: str) -> Item | None:
        """Its armor or its shield, with the bonus that the tables give it."""
        names = [item.name for item in self.gear if (item.kind, item.place) == (kind, "worn")]
        return next((item_of(self.profile, each) for each in self.profile.gear if each.name in names), None)

    def _from_items(self, stat: str, kind: str = "") -> int:
        return max((int(e.value) for e in self._of_items if e.to == stat and kind in ("", e.type)), default=0)

    def enchanted(self, spell: str, words: str) -> list[str]:
        """The kinds of weapon that a spell is on: by its attack lines, else by its tactics, else its first."""
        attacks = [each for line in (*self.profile.melee, *self.profile.ranged) for each in line]
        armed = [(each.name, base) for each in attacks if (base := identify("weapon", each.name))]
        armed = [(name, base) for name, base in armed if any(item.base == base for item in self.gear)]
        raised = [
            base
            for name, base in armed
            if spell in name or all(enhancement_of(name) > enhancement_of(e.name) for e in self.gear if e.base == base)
        ]
        named = [base for _, base in armed if base.split()[-1] in words]
        kinds = raised or named or [base for _, base in armed[:1]]
        return list(dict.fromkeys(base.removeprefix("composite ") for base in kinds))


def for_one_weapon(modifier: Modifier, kind: str) -> Modifier:
    return structs.replace(modifier, when=(*modifier.when, f"weapon:{kind}"))
