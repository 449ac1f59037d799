"""What a creature has gathered so far: levels, ranks, feats, options and gear, and the boons that they give."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct, field

from roundkeeper.systems.pathfinder.builder.characters.advancement import base_attack, base_save
from roundkeeper.systems.pathfinder.content.build_options import Boon, ClassFacts, Race
from roundkeeper.systems.pathfinder.content.catalog import Catalog
from roundkeeper.systems.pathfinder.content.equipment import armors, naturals, weapons
from roundkeeper.systems.pathfinder.content.skills import family_of
from roundkeeper.systems.pathfinder.model.formulas import SAMPLE_FIGURES, number_of
from roundkeeper.systems.pathfinder.model.profile import Feat
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Save, Score


class Source(Struct):
    """A race, a class, an option, a feat or an item, with the boons that it gives as levels come."""

    name: str
    boons: tuple[Boon, ...]
    owner: str = ""  # the class whose level counts; nothing for the character's
    since: int = 1  # the level at which it was taken
    times: int = 1
    choice: str = ""
    is_item: bool = False
    more_levels: int = 0  # that a prestige class adds to its owner's


class Gift(NamedTuple):
    """A boon that has been reached."""

    boon: Boon
    source: Source


class Progress(Struct, kw_only=True, dict=True):
    catalog: Catalog
    race_name: str = ""
    race: Race = Race()
    alignment: str = ""
    scores: dict[Score, int | None] = {}  # with race, age and increases; without boons
    classes: dict[str, ClassFacts] = {}
    levels: Counter[str] = field(default_factory=Counter)
    ranks: Counter[str] = field(default_factory=Counter)
    chosen_feats: list[Feat] = []
    languages: list[str] = []
    sources: list[Source] = []

    @property
    def level(self) -> int:
        return self.levels.total()

    @property
    def bab(self) -> int:
        return sum(base_attack(self.classes[name], level) for name, level in self.levels.items())

    def base_save(self, save: Save) -> int:
        return sum(base_save(self.classes[name], save, level) for name, level in self.levels.items())

    def add_level(self, name: str, facts: ClassFacts) -> None:
        if name not in self.classes:
            self.classes[name] = facts
            self.sources.append(Source(name, facts.boons, owner=name))
        self.levels[name] += 1

    def add_source(self, source: Source) -> None:
        """What is taken again counts once, with `times` one higher."""
        same = (
            each
            for each in self.sources
            if (each.name, each.owner, each.choice) == (source.name, source.owner, source.choice)
        )
        if earlier := next(same, None):
            earlier.times += 1
        else:
            self.sources.append(source)

    def add_feat(self, feat: Feat) -> None:
        self.chosen_feats.append(feat)
        if facts := self.catalog.feats.get(feat.name):
            self.add_source(Source(feat.name, facts.boons, choice=feat.choice))

    def level_of(self, source: Source) -> int:
        return self.levels[source.owner] + source.more_levels if source.owner else max(1, self.level)

    def gifts(self) -> tuple[Gift, ...]:
        """With those of the feats that boons themselves give. They are asked for far more often than they change."""
        sources = [(each, each.boons, each.more_levels) for each in self.sources]
        basis = sources, dict(self.levels), dict(self.scores), list(self.chosen_feats)
        if self.__dict__.get("basis") != basis:
            self.__dict__.update(basis=basis, kept=tuple(self._gifts()))
        kept: tuple[Gift, ...] = self.__dict__["kept"]
        return kept

    def _gifts(self) -> list[Gift]:
        reached = [gift for source in self.sources for gift in self._reached(source)]
        given = (feat_named(name) for boon, _ in reached for name in boon.feats)
        bonus_feats = [
            Source(feat.name, facts.boons, choice=feat.choice)
            for feat in dict.fromkeys(given)
            if feat not in self.chosen_feats and (facts := self.catalog.feats.get(feat.name))
        ]
        return reached + [gift for source in bonus_feats for gift in self._reached(source)]

    def _reached(self, source: Source) -> list[Gift]:
        level = self.level_of(source)
        due = (boon for boon in source.boons if boon.level <= level or self.has_from_another_class(boon))
        latest = {boon.name: boon for boon in sorted(due, key=lambda boon: boon.level)}
        return [
            Gift(boon, source)
            for boon in latest.values()
            if all((self.scores.get(name) or 0) >= least for name, least in boon.scores.items())
        ]

    def has_from_another_class(self, boon: Boon) -> bool:
        return any(self.levels.get(name, 0) >= level for name, level in boon.also_from.items())

    def feats(self) -> list[Feat]:
        given = (feat_named(name) for boon, _ in self.gifts() for name in boon.feats)
        return [*self.chosen_feats, *(feat for feat in dict.fromkeys(given) if feat not in self.chosen_feats)]

    def features(self) -> set[str]:
        gifts = self.gifts()
        names = {source.name for source in self.sources} | {boon.name for boon, _ in gifts}
        return names | {grant for boon, _ in gifts for grant in boon.grants}

    def own_scores(self) -> dict[Score, int | None]:
        """With lasting boons, but without items."""
        scores = dict(self.scores)
        for boon, source in self.gifts():
            for modifier in boon.modifiers if not source.is_item else ():
                if modifier.to in ABILITIES and (score := scores.get(modifier.to)) is not None:
                    figures = {"cl": self.level_of(source), "times": source.times, "hd": self.level}
                    scores[modifier.to] = score + number_of(modifier.value, figures)
        return scores

    def amount_of(self, name: str) -> int:
        """What the boons of one name add up to, where that depends on levels alone."""
        figures = {**SAMPLE_FIGURES, **dict.fromkeys((*ABILITIES, "n", "ranks"), 0), "hd": self.level, "bab": self.bab}
        return sum(
            number_of(
                boon.amount, figures | {"cl": self.level_of(source), "times": source.times, "since": source.since}
            )
            for boon, source in self.gifts()
            if name in (boon.adds_to or (boon.name,))
        )

    def is_class_skill(self, skill: str) -> bool:
        listed = [facts.class_skills for facts in self.classes.values()] + [
            boon.class_skills for boon, _ in self.gifts()
        ]
        return any(skill in skills or family_of(skill) in skills for skills in listed)

    def proficiencies(self) -> set[str]:
        own = {word for facts in self.classes.values() for word in facts.proficiencies}
        return own | {
            word.replace("(same)", source.choice) for boon, source in self.gifts() for word in boon.proficiencies
        }

    def is_proficient(self, base: str) -> bool:
        """With an entry of the weapon or armor table, or with a whole kind. "martial:NAME" makes a weapon martial."""
        known = self.proficiencies()
        if base in known or base.removeprefix("composite ") in known:
            return True
        if base in armors():
            category = armors()[base].category
            return base != "tower shield" and ("shields" if category == "shield" else category) in known
        if base not in weapons():
            return base in ("ray", "grapple", "touch", *naturals())
        kind = "martial" if f"martial:{base}" in known else weapons()[base].proficiency
        return kind in known or kind == "none" or base == "unarmed strike"

    def casting_levels(self) -> dict[str, int]:
        """The row of each casting class's table, with what prestige classes add."""
        casters = {name: facts.casting for name, facts in self.classes.items() if facts.casting}
        levels = {name: self.levels[name] for name in casters}
        for name, facts in self.classes.items():
            for tradition in facts.advances:
                fitting = [each for each, casting in casters.items() if tradition in ("any", casting.tradition)]
                if best := max(fitting, key=lambda each: self.levels[each], default=None):
                    levels[best] += sum(at <= self.levels[name] for at in facts.advances_at)
        return {name: min(level, self.classes[name].most_levels) for name, level in levels.items()}


def feat_named(text: str) -> Feat:
    """ "Weapon Focus (longsword)" as its name and choice."""
    name, _, choice = text.lower().replace("’", "'").partition("(")
    return Feat(name=name.strip(), choice=choice.strip().removesuffix(")").strip())
