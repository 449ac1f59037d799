"""An ability as one creature has it, and its figures today."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Literal

from msgspec import Struct, structs

from roundkeeper.systems.pathfinder.content.abilities import IN_BRACES, deeds_of
from roundkeeper.systems.pathfinder.content.spells import automations, spells
from roundkeeper.systems.pathfinder.model.abilities import CHOICE, SPECIALTIES, Ability, Cost, Use, kind_in, name_in
from roundkeeper.systems.pathfinder.model.formulas import dice_of, number_of, split_span
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Action, Formula, Modifier, Step
from roundkeeper.systems.pathfinder.stats.ranks import ranks_in

if TYPE_CHECKING:
    from roundkeeper.systems.pathfinder.stats.sheet import Sheet

# "partly": its main effect happens, and a reminder names the rest. "printed": the block's totals hold it.
Status = Literal["automated", "partly", "printed", "reminder"]
OF_THE_BODY = "body"  # as a holding's `weapon`: natural attacks and unarmed strikes
_RELATIVE = re.compile(r"(?<=[<>=])cl([-+]\d+)?")


class Holding(Struct, frozen=True, kw_only=True):
    key: str
    ability: Ability
    choice: str = ""  # of a foe, its natures: "evil outsider" is "evil, outsider"
    fixed: dict[str, int] = {}
    printed: dict[str, int] = {}  # the figures that its block gives
    counter: str = ""  # under which its uses are counted, if that is not its name
    item: str = ""  # the gear that it comes with
    thing: tuple[str, str, int] | None = None  # the identity of that gear, if it is no weapon or armor
    is_unknown: bool = False  # its item is not identified, so its name is a guise
    weapon: str | None = None  # only for blows with this kind of weapon; "" for any that is made
    riders: tuple[str, ...] = ()  # it comes only with the attacks that print one of these after "plus"
    as_written: bool = False  # its steps read the figures that a spell's do, and not its holder's

    def __hash__(self) -> int:
        return hash((self.key, self.choice))

    @property
    def name(self) -> str:
        return name_in(self.key)

    def choosing(self, choice: str) -> "Holding":
        return structs.replace(self, choice=choice) if choice else self

    def tags(self, tags: tuple[str, ...]) -> tuple[str, ...]:
        """With its choice filled in. A tag that asks for a choice that was not made never holds."""
        choices = self.choice.split(", ") if self.choice else ["?"]
        return tuple(dict.fromkeys(tag.replace(CHOICE, each) for tag in tags for each in choices))

    def words(self, words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(word.replace(CHOICE, self.choice) for word in words if self.choice or CHOICE not in word)


class Figures(Mapping[str, int]):
    """Each is worked out as it is asked for, since a sheet's scores may depend on some of them."""

    def __init__(self, sheet: "Sheet", holding: Holding, **of_the_moment: int) -> None:
        self._sheet, self._holding, self._given = sheet, holding, holding.fixed | of_the_moment

    @property
    def profile(self) -> Profile:
        return self._sheet.profile

    def __getitem__(self, name: str) -> int:
        holding, sheet = self._holding, self._sheet
        if name == "pool":  # a day's uses do not follow a passing bonus
            return (
                holding.printed[name] if name in holding.printed else Figures(sheet.at_rest, holding)._by_formula(name)
            )
        if name not in holding.printed:
            return self._by_formula(name)
        return holding.printed[name] + self._by_formula(name) - Figures(sheet.as_printed, holding)._by_formula(name)

    def _by_formula(self, name: str) -> int:
        sheet, ability, profile = self._sheet, self._holding.ability, self._sheet.profile
        is_own = kind_in(self._holding.key) in ("class", *SPECIALTIES)
        if name in self._given:
            return max(1, self._given[name] - sheet.negative_levels) if name == "cl" and is_own else self._given[name]
        if name in ability.figures:
            return number_of(ability.figures[name], self)
        match name:
            case "cl":
                level = sum(level for of, level in profile.classes if of in ability.of)
                level += sum(max(0, its - ability.behind[of]) for of, its in profile.classes if of in ability.behind)
                return max(1, (level or profile.level) - sheet.negative_levels)
            case "class_level":
                return max(0, sum(level for of, level in profile.classes if of in ability.of) - sheet.negative_levels)
            case "character_level":
                return max(1, profile.level - sheet.negative_levels)
            case "pool":
                return max(0, number_of(ability.pool or 0, self))
            case "chosen":
                number = re.match(r"\d{1,3}", self._holding.choice)
                return int(number[0]) if number else 1
            case "caster_level":
                return max((casting.caster_level or 0 for casting in profile.casting), default=0)
        if name in ABILITIES:
            return sheet.modifier(name)
        usual = {"hd": profile.level, "bab": profile.bab, "speed": profile.speed or 0, "times": 1, "multiplier": 2}
        return usual.get(name, 0)

    def __contains__(self, name: object) -> bool:
        return True  # the names were checked as the ability loaded

    def __iter__(self) -> Iterator[str]:
        return iter(("cl", *self._holding.ability.figures, *self._holding.ability.printed))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def number(self, formula: Formula) -> int:
        return number_of(formula, self)

    def action(self, cost: Cost) -> Action:
        """What a use takes today."""
        reached = [action for action, level in cost.quicker.items() if self["cl"] >= level]
        return max(reached, key=cost.quicker.__getitem__, default=cost.action or "standard")

    def worded(self, text: str) -> str:
        return IN_BRACES.sub(lambda found: dice_of(found[1], self), text).replace(CHOICE, self._holding.choice)

    def modifiers(self, modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
        holding = self._holding
        return tuple(
            Modifier(to=stat, value=value, type=each.type, when=holding.tags(each.when))
            for each in modifiers
            for stat in holding.words((each.to,))
            if (value := self._value(each.value, stat))
        )

    def _value(self, formula: Formula, stat: str) -> int:
        """The figure `ranks` is of the skill that is modified."""
        if "ranks" not in str(formula) or "ranks" in self._given:
            return self.number(formula)
        sheet, holding = self._sheet, self._holding
        is_printed = any((each.key, each.choice) == (holding.key, holding.choice) for each in sheet.as_printed.holdings)
        most = Figures(sheet, holding, **self._given | {"ranks": self.profile.level}).number(formula)
        ranks = ranks_in(self.profile, stat.removeprefix("skill:"), most if is_printed else 0)
        return Figures(sheet, holding, **self._given | {"ranks": ranks}).number(formula)

    def steps(self, steps: Iterable[Step]) -> tuple[Step, ...]:
        """With numbers in place of the holder's figures, which what they leave behind no longer knows."""
        if self._holding.as_written:
            return tuple(steps)
        chosen = ("", self._holding.choice, *self._holding.choice.split(", "))
        return tuple(self._step(step) for step in steps if step.choice in chosen)

    def _step(self, step: Step) -> Step:
        formulas = {name: dice_of(formula, self) for name, formula in step.formulas().items()}
        if step.lasts not in ("", "permanent"):
            span, unit = split_span(step.lasts)
            formulas["lasts"] = f"({dice_of(span, self)})*{unit} rounds"
        only = (_RELATIVE.sub(lambda found: str(self["cl"] + int(found[1] or 0)), tag) for tag in step.only)
        return structs.replace(
            step,
            choice="",
            only=self._holding.tags(tuple(only)),
            kind=self._holding.words(step.kind),
            grants=self._holding.words(step.grants),
            gives=self._holding.words(step.gives),
            remind=self.worded(step.remind),
            modifiers=self.modifiers(step.modifiers),
            each_turn=self.steps(step.each_turn),
            afterwards=self.steps(step.afterwards),
            **formulas,
        )


def _casts_what_is_played(use: Use | None) -> bool:
    named = () if not (use and use.spell) else use.choices if use.spell == CHOICE else (use.spell,)
    return any(name in automations() or name not in spells() for name in named)


def status_of(ability: Ability) -> Status:
    """Derived from the record, so that nothing passes as played which is not."""
    deeds = [deed for deed in deeds_of(ability) if not deed.cued]
    if not deeds and deeds_of(ability):
        return "reminder"
    steps = [step for deed in deeds for step in deed.does + deed.to_self]
    acts = any(step != Step(on=step.on, only=step.only, choice=step.choice, remind=step.remind) for step in steps)
    acts = (
        acts
        or any(trigger.decides or trigger.opportunity for trigger in ability.triggers)
        or _casts_what_is_played(ability.use)
    )
    acts = acts or bool(ability.use and (ability.use.procedure or ability.use.engulfs or ability.use.marks))
    acts = acts or bool(ability.metamagic or ability.maneuver)
    standing = (ability.modifiers, ability.dice, ability.grants, ability.toggle, ability.aura, ability.includes)
    if acts or any(standing) or ability.lists or (ability.pool and not deeds):
        return "partly" if ability.left_to_gm or any(step.remind for step in steps) else "automated"
    return "printed" if ability.in_totals else "reminder"
