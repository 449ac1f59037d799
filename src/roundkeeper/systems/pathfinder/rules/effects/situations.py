"""Judging an ability's `when` at a moment: of the roll, of the other creature, or with `self:` of its holder."""

from collections.abc import Iterable
from typing import NamedTuple

from roundkeeper.systems.pathfinder.model.abilities import kind_in
from roundkeeper.systems.pathfinder.model.cues import BESIDE_KIN, IN_A_HOLD
from roundkeeper.systems.pathfinder.model.tags import CIRCUMSTANCES, COMPARISON, TYPES, holds
from roundkeeper.systems.pathfinder.rules.effects.marks import marks_on
from roundkeeper.systems.pathfinder.rules.effects.targeting import compares, fits, natures
from roundkeeper.systems.pathfinder.rules.space.sight import light_at
from roundkeeper.systems.pathfinder.rules.space.space import box_of, distance
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding
from roundkeeper.systems.pathfinder.stats.stacking import NO_TAGS, Tags

# A threat that was confirmed on one who takes no critical hits. A weapon's own magic still answers to it.
CONFIRMED = "confirmed"


class Situation(NamedTuple):
    fight: Fight
    holder: Creature
    other: Creature | None = None
    tags: Tags = NO_TAGS

    def suits(self, holding: Holding, when: Iterable[str]) -> bool:
        return all(holds(tag, lambda atom: self._is_true(holding, atom)) for tag in holding.tags(tuple(when)))

    def _is_true(self, holding: Holding, atom: str) -> bool:
        holder, other = self.holder, self.other
        if atom == "toggled":
            return f"toggled:{holding.key}" in self.tags
        if atom == "critical" and holding.weapon is not None and CONFIRMED in self.tags:
            return True
        if atom in self.tags or atom in CIRCUMSTANCES:
            return atom in self.tags
        if atom.startswith(("light:", "against:light:")):
            who = holder if atom.startswith("light:") else other
            return who is not None and light_at(self.fight, box_of(self.fight, who), None, who) == atom.split(":")[-1]
        if atom == "has-temp-hp":
            return holder.temp_hp > 0
        if atom == "surprise-round":
            return self.fight.surprise
        if atom == "underwater":
            return self.fight.underwater
        if atom == IN_A_HOLD:
            return bool(holder.effects_of("holding"))
        if atom == BESIDE_KIN:
            kin = (e for e in self.fight.order if e is not holder and e.profile.name == holder.profile.name)
            return any(not each.is_down and (distance(self.fight, holder, each) or 0) <= 5 for each in kin)
        level = Figures(holder.sheet, holding)["cl"] if "cl" in atom else 0
        if atom.startswith("self:"):
            return fits(atom.removeprefix("self:"), holder, holder, level)
        if other is None:
            return False
        is_magic = kind_in(holding.key) in ("quality", "armor", "item")
        if is_magic and (kind := atom.removeprefix("against:")) in TYPES and other.has("outsider-to-magic"):
            return kind == "outsider"
        if atom.startswith("marked:"):
            return bool(marks_on(holder, other, atom.removeprefix("marked:")))
        if (compared := COMPARISON.fullmatch(atom)) and compared[1] == "feet":
            return compares(compared, distance(self.fight, holder, other) or 0, level)
        return atom.removeprefix("against:") in natures(other) or fits(atom, other, holder, level)
