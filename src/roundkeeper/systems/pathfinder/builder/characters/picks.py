"""Choosing feats and options, each checked at the level where it is taken."""

from collections.abc import Iterator

from msgspec import Struct

from roundkeeper.engine.errors import did_you_mean
from roundkeeper.systems.pathfinder.builder.characters.build import Picks
from roundkeeper.systems.pathfinder.builder.characters.faults import Fault, Kind, Leftover, Step
from roundkeeper.systems.pathfinder.builder.characters.needs import Standing
from roundkeeper.systems.pathfinder.builder.characters.progress import Progress, Source, feat_named
from roundkeeper.systems.pathfinder.content.build_options import FeatFacts, Needs, Option, Pick
from roundkeeper.systems.pathfinder.content.equipment import naturals, weapons
from roundkeeper.systems.pathfinder.content.skills import family_of, skills
from roundkeeper.systems.pathfinder.model.formulas import SAMPLE_FIGURES, number_of
from roundkeeper.systems.pathfinder.model.profile import Feat

SCHOOLS = (
    "abjuration",
    "conjuration",
    "divination",
    "enchantment",
    "evocation",
    "illusion",
    "necromancy",
    "transmutation",
)
LEVEL_FEAT = Pick(name="feat", feats=("any",))


class Candidate(Struct):
    name: str
    summary: str
    obstacle: str = ""
    choices: list[str] | None = None  # a feat that needs a weapon, skill or school: those that would be legal


class Slot(Struct):
    """One choice that a level asks for."""

    pick: Pick
    owner: str
    step: Step
    chosen: str = ""
    candidates: list[Candidate] = []  # filled in only for the level that is looked at


def skill_names() -> list[str]:
    return [
        each for name, facts in skills().items() for each in [f"{name} ({field})" for field in facts.fields] or [name]
    ]


def is_skill(name: str) -> bool:
    """A craft, a profession or a performance may be of any field; knowledge has its ten."""
    family = family_of(name)
    if family not in skills() or family == "knowledge":
        return name in skill_names()
    return name == family or bool(skills()[family].fields and name.endswith(")"))


def choices_for(facts: FeatFacts) -> list[str]:
    lists = {"weapon": [*weapons(), "ray", "grapple"], "skill": skill_names(), "school": list(SCHOOLS)}
    return lists.get(facts.choice, [])


def _is_unlisted_choice(facts: FeatFacts, choice: str) -> bool:
    return is_skill(choice) if facts.choice == "skill" else facts.choice == "weapon" and choice in naturals()


def allows(pick: Pick, feat: Feat, facts: FeatFacts) -> bool:
    words = {"any", feat.name, f"{feat.name} ({feat.choice})", *(f"type:{kind}" for kind in facts.types)}
    return not words.isdisjoint(pick.feats)


class Chooser:
    """The picks of one level, or of the race."""

    def __init__(self, progress: Progress, level: int, given: Picks) -> None:
        self.progress, self.level = progress, level
        self.slots: list[Slot] = []
        self.faults: list[Fault] = []
        self.unlocked: list[tuple[Pick, str]] = []  # picks that a chosen option brings at later levels
        self._given = {name.lower(): list(values) for name, values in given.items()}
        self._to_check: list[tuple[Slot, Needs, str]] = []

    def ask(self, pick: Pick, owner: str, step: Step) -> None:
        values = self._given.get(pick.name.lower(), [])
        slot = Slot(
            pick,
            owner,
            "feats" if pick.feats and step != "race" else step,
            values.pop(0).strip().lower() if values else "",
        )
        self.slots.append(slot)
        if not slot.chosen:
            self._fault(slot, f"Choose: {pick.name}.", "open")
        elif pick.feats:
            self._take_feat(slot)
        else:
            self._take_option(slot)

    def finish(self) -> None:
        """Prerequisites may be met by anything gained at this same level."""
        standing = Standing(self.progress) if self._to_check else None
        for slot, needs, choice in self._to_check:
            if standing and (unmet := standing.unmet(needs, choice)):
                self._fault(slot, f"{slot.chosen.title()} needs {', '.join(unmet)}.")
            if needs.other:
                self._fault(slot, f"{slot.chosen.title()} also needs: {needs.other}", "note")
        asked = [slot.pick.name.lower() for slot in self.slots]
        for name, values in self._given.items():
            for value in filter(None, values):
                message = (
                    f'"{value}" is one {name} too many.'
                    if name in asked
                    else f'No "{name}" is chosen here.{did_you_mean(name, asked)}'
                )
                step: Step = "feats" if self.level else "race"
                leftover = Leftover("pick", name, value, is_stranded=True)
                self.faults.append(Fault(step, self.level, value.lower(), message, leftover=leftover))
                if feat_named(value).name in self.progress.catalog.feats:  # so that a waiver gives it
                    self.progress.add_feat(feat_named(value))

    def list_candidates(self) -> None:
        standing = Standing(self.progress)
        for slot in self.slots:
            slot.candidates = list(
                self._feats_for(slot, standing) if slot.pick.feats else self._options_for(slot, standing)
            )

    def _fault(self, slot: Slot, message: str, kind: Kind = "illegal", unknown: bool = False) -> None:
        self.faults.append(Fault(slot.step, self.level, slot.chosen or slot.pick.name, message, kind, unknown))

    def _take_feat(self, slot: Slot) -> None:
        feat, known = feat_named(slot.chosen), self.progress.catalog.feats
        if (facts := known.get(feat.name)) is None:
            self._fault(slot, f'No feat is called "{feat.name}".{did_you_mean(feat.name, known)}', unknown=True)
            return
        legal = choices_for(facts)
        if not allows(slot.pick, feat, facts):
            self._fault(slot, f"{feat.name.title()} cannot be taken as this {slot.pick.name}.")
        if feat in self.progress.feats() and not facts.repeatable:
            self._fault(slot, f"{slot.chosen.title()} is taken already.")
        if facts.choice and not feat.choice:
            self._fault(slot, f"{feat.name.title()} needs its {facts.choice} in brackets.", "open")
        elif feat.choice and not facts.choice:
            self._fault(slot, f"{feat.name.title()} takes nothing in brackets.")
        elif legal and feat.choice not in legal and not _is_unlisted_choice(facts, feat.choice):
            self._fault(slot, f'"{feat.choice}" is no {facts.choice}.{did_you_mean(feat.choice, legal)}')
        elif not slot.pick.free:
            self._to_check.append((slot, facts.needs, feat.choice))
        self.progress.add_feat(feat)
        for pick in facts.picks:
            self.ask(pick, self._owner_of(pick), slot.step)

    def _owner_of(self, pick: Pick) -> str:
        """A feat that gives one more of a class's options gives it as that class does."""
        owners = (
            name
            for name, facts in self.progress.classes.items()
            if pick.options and any(each.options == pick.options for each in facts.picks)
        )
        return next(owners, "")

    def _take_option(self, slot: Slot) -> None:
        progress, listed = self.progress, self.progress.catalog.options.get(slot.pick.options, {})
        if (option := listed.get(slot.chosen)) is None:
            self._fault(
                slot, f'"{slot.chosen}" is no {slot.pick.name}.{did_you_mean(slot.chosen, listed)}', unknown=True
            )
            return
        level = progress.levels[slot.owner] if slot.owner else 1
        times = self._times_taken(slot, slot.chosen)
        if obstacle := self._obstacle(slot, slot.chosen, option, times):
            self._fault(slot, f"{slot.chosen.title()} is {obstacle}.")
        self._to_check.append((slot, option.needs, ""))
        progress.add_source(Source(slot.chosen, option.boons, slot.owner, level, choice=slot.pick.options))
        for pick in option.picks:
            for _ in range(pick.at.count(level) if pick.at else 1):
                self.ask(pick, slot.owner, slot.step)
            if pick.at and not times:
                self.unlocked.append((pick, slot.owner))

    def _times_taken(self, slot: Slot, name: str) -> int:
        return sum(
            each.times
            for each in self.progress.sources
            if (each.name, each.owner, each.choice) == (name, slot.owner, slot.pick.options)
        )

    def _obstacle(self, slot: Slot, name: str, option: Option, times: int) -> str:
        """Why this slot cannot take an option that it has taken so many times before, prerequisites apart."""
        pick = slot.pick
        if pick.among and name not in pick.among:
            return f"not one of {', '.join(pick.among)}"
        if pick.again:
            return "" if times else f"not a {pick.options} yet"
        if times and not option.repeatable:
            return "taken already"
        if option.most and times >= option.most:
            return f"taken {times} times already"
        if pick.up_to and option.rank > (highest := number_of(pick.up_to, self._figures(slot))):
            return f"of rank {option.rank}, and this {pick.name} reaches rank {highest}"
        return ""

    def _figures(self, slot: Slot) -> dict[str, int]:
        progress = self.progress
        modifiers = {str(name): ((score or 0) - 10) // 2 for name, score in progress.own_scores().items()}
        level = progress.levels[slot.owner] if slot.owner else progress.level
        return {**SAMPLE_FIGURES, **modifiers, "cl": level, "hd": progress.level, "bab": progress.bab}

    def _options_for(self, slot: Slot, standing: Standing) -> Iterator[Candidate]:
        increases = [each.chosen for each in self.slots if each.pick.again and each.pick.options == slot.pick.options]
        for name, option in self.progress.catalog.options.get(slot.pick.options, {}).items():
            if slot.pick.among and name not in slot.pick.among:
                continue
            own = 0 if slot.pick.again else (name == slot.chosen) * (1 + increases.count(name))
            obstacle = self._obstacle(slot, name, option, self._times_taken(slot, name) - own)
            unmet = standing.unmet(option.needs)
            yield Candidate(name, option.summary, obstacle or (f"needs {', '.join(unmet)}" if unmet else ""))

    def _feats_for(self, slot: Slot, standing: Standing) -> Iterator[Candidate]:
        current = feat_named(slot.chosen)

        def obstacle(feat: Feat, facts: FeatFacts) -> str:
            if feat in standing.feats and feat != current and not facts.repeatable:
                return "taken already"
            unmet = [] if slot.pick.free else standing.unmet(facts.needs, feat.choice)
            return f"needs {', '.join(unmet)}" if unmet else ""

        for name, facts in sorted(self.progress.catalog.feats.items()):
            variants = [Feat(name=name, choice=choice) for choice in choices_for(facts) or [""]]
            obstacles = {feat.choice: obstacle(feat, facts) for feat in variants if allows(slot.pick, feat, facts)}
            if obstacles:
                legal = [choice for choice, why in obstacles.items() if not why]
                yield Candidate(
                    name,
                    facts.summary,
                    "" if legal else min(obstacles.values(), key=len),
                    list(filter(None, legal)) if facts.choice else None,
                )
