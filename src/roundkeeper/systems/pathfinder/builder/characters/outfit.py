"""A character's gear: what it cost, what it weighs, and what is worn where."""

from collections import Counter

from msgspec import structs

from roundkeeper import dice
from roundkeeper.engine.errors import did_you_mean
from roundkeeper.systems.pathfinder.builder.characters.advancement import wealth_at
from roundkeeper.systems.pathfinder.builder.characters.build import Build, Possession
from roundkeeper.systems.pathfinder.builder.characters.faults import Fault, Kind
from roundkeeper.systems.pathfinder.builder.characters.item_boons import boons_of
from roundkeeper.systems.pathfinder.builder.characters.needs import Standing
from roundkeeper.systems.pathfinder.builder.characters.progress import Progress, Source
from roundkeeper.systems.pathfinder.builder.characters.shop import ware_named, wares
from roundkeeper.systems.pathfinder.builder.characters.ware import Ware, without_count
from roundkeeper.systems.pathfinder.content.build_options import Needs
from roundkeeper.systems.pathfinder.content.equipment import identify
from roundkeeper.systems.pathfinder.model.profile import Belonging
from roundkeeper.systems.pathfinder.stats.gear import STOWED
from roundkeeper.systems.pathfinder.stats.magic_items import room_in

_WEARING = {"armor": "armored", "shield": "shielded"}


def usual_gold(progress: Progress) -> int:
    """The average of the first class's dice, or from level 2 the wealth of that level."""
    if progress.level > 1:
        return wealth_at(progress.level)
    first = next(iter(progress.classes.values()), None)
    return int(dice.odds(first.gold).mean) if first and first.gold else 0


def _counted(possession: Possession) -> Possession:
    name, count = without_count(possession.name)
    return structs.replace(possession, name=name, count=possession.count * count)


class Outfit:
    def __init__(self, build: Build, progress: Progress, funds: float | None = None) -> None:
        """What is worn joins the sources of `progress`. In play, `funds` are all that it has had to spend."""
        self.faults: list[Fault] = []
        self.unknown: list[str] = []
        self._unmet: list[Ware] = []
        self.owned: list[tuple[Possession, Ware]] = [
            (each, self._look_up(each, progress)) for each in map(_counted, build.gear)
        ]
        self.in_use = self._worn_within_slots()
        self.spent = round(sum(ware.cost * each.count for each, ware in self.owned if not each.found), 2)
        self.weight = round(sum(ware.weight * each.count for each, ware in self.owned if ware.category != "mount"), 2)
        self.gold = usual_gold(progress) if build.gold is None else build.gold
        self.funds = self.gold if funds is None else funds
        if self.spent > self.funds and not build.npc:
            self._fault("gold", f"The gear costs {self.spent:,.10g} gp, and there are {self.funds:,.10g}.")
        may_buy_magic = build.magic_allowed or build.npc or progress.level > 1 or funds is not None
        for each, ware in self.owned:
            if ware.magic and not (each.found or may_buy_magic):
                self._fault(f"magic {ware.name}", f"Starting gold buys no {ware.name} without the GM's consent.")
        for ware in self.in_use:
            self._put_on(ware, progress)
            base = identify("weapon" if ware.category == "weapon" else "armor", ware.name)
            if ware.category in ("weapon", "armor", "shield") and not progress.is_proficient(base):
                self._fault(
                    f"proficiency {ware.name}",
                    f"Not proficient with {ware.name}; the attack lines show what that costs.",
                    "note",
                )

    def _put_on(self, ware: Ware, progress: Progress) -> None:
        if ware.needs != Needs() and (unmet := Standing(progress).unmet(ware.needs)):
            self._fault(ware.name, f"The bonuses of the {ware.name} need {', '.join(unmet)}.", "note")
            self._unmet.append(ware)
        else:
            worn = {_WEARING[each.category] for each in self.in_use if each.category in _WEARING}
            boons = boons_of(ware, progress, {progress.race.type, *progress.race.subtypes, *worn})
            progress.add_source(Source(ware.name, boons, choice=ware.detail, is_item=True))

    def _fault(self, subject: str, message: str, kind: Kind = "illegal") -> None:
        self.faults.append(Fault("gear", 0, subject, message, kind))

    def _look_up(self, possession: Possession, progress: Progress) -> Ware:
        name = possession.name.strip().lower()
        ware = ware_named(progress.catalog, name, progress.race.size)
        if ware is None:
            near = did_you_mean(name, wares(progress.catalog))
            self._fault(name, f'The shop does not know "{name}", so it costs, weighs and does nothing.{near}', "note")
            self.unknown.append(name)
            return Ware(name=name, category="gear")
        self.unknown += [ware.name] if ware.faults else []
        for message in ware.faults:
            self._fault(name, f"{name}: {message}")
        return ware

    def _worn_within_slots(self) -> list[Ware]:
        in_use, filled = [], Counter[str]()
        worn = [ware for each, ware in self.owned if not each.stowed and ware.category != "mount"]
        grants = {name for ware in worn for each in ware.abilities for name in each.ability.grants}
        for ware in worn:
            filled[ware.slot] += 1
            if ware.slot and filled[ware.slot] > room_in(ware.slot, grants.__contains__):
                self._fault(
                    f"slot {ware.name}", f"The {ware.slot} slot is full, so {ware.name} does nothing. Stow one."
                )
            else:
                in_use.append(ware)
        return in_use

    def belongings(self) -> tuple[Belonging, ...]:
        return tuple(
            Belonging(name=ware.name, count=each.count, detail=self._detail(ware)) for each, ware in self.owned
        )

    def _detail(self, ware: Ware) -> str:
        """A fight takes all that could be worn as worn, unless it is marked."""
        is_stowed = (ware.slot or ware.abilities) and not any(ware is each for each in self.in_use)
        is_idle = is_stowed or (ware.abilities and ware in self._unmet)
        return ", ".join(filter(None, (ware.detail, STOWED if is_idle else "")))

    def armor(self) -> list[Belonging]:
        return [Belonging(name=ware.name) for ware in self.in_use if ware.category in ("armor", "shield")]
