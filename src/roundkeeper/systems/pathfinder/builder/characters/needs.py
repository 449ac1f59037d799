"""Prerequisites."""

from collections import Counter
from collections.abc import Iterator

from roundkeeper.systems.pathfinder.builder.characters.progress import Progress, feat_named
from roundkeeper.systems.pathfinder.content.build_options import Needs
from roundkeeper.systems.pathfinder.content.equipment import weapons
from roundkeeper.systems.pathfinder.content.skills import family_of
from roundkeeper.systems.pathfinder.model.profile import Feat


def _kinds_of(choice: str) -> set[str]:
    weapon = weapons().get(choice)
    return {weapon.proficiency, *weapon.features} if weapon else {family_of(choice)}


class Standing:
    """A creature at one level, summed up once so that many prerequisites can be tried against it."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.scores = progress.own_scores()
        self.feats = progress.feats()
        self.features = progress.features()
        self.languages = {
            name.lower()
            for name in (*progress.languages, *(each for boon, _ in progress.gifts() for each in boon.languages))
        }
        self.caster_level = 0
        self.spell_levels: dict[str, int] = {}
        for name, level in progress.casting_levels().items():
            casting = progress.classes[name].casting
            if casting and (castable := [rank for rank, slots in enumerate(casting.per_day[level - 1]) if slots >= 0]):
                self.caster_level = max(self.caster_level, level - casting.levels_behind)
                for tradition in (casting.tradition, "any"):
                    self.spell_levels[tradition] = max(self.spell_levels.get(tradition, 0), *castable)
                self.features |= {
                    f"{casting.tradition} spells",
                    *([f"spontaneous {casting.tradition} spells"] if casting.kind == "known" else []),
                }

    def unmet(self, needs: Needs, choice: str = "") -> list[str]:
        """Each prerequisite that does not hold, in words."""
        return list(self._unmet(needs, choice))

    def _unmet(self, needs: Needs, choice: str) -> Iterator[str]:
        progress = self.progress
        yield from (
            f"{name.capitalize()} {least}"
            for name, least in needs.scores.items()
            if (self.scores.get(name) or 0) < least
        )
        counts = {
            "base attack +{}": (progress.bab, needs.bab),
            "character level {}": (progress.level, needs.level),
            "caster level {}": (self.caster_level, needs.caster_level),
        }
        counts |= {
            f"{name} level {{}}": (max(map(self._class_level, name.split("|"))), least)
            for name, least in needs.classes.items()
        }
        for skill, least in needs.ranks.items():
            fields = needs.fields.get(skill, 1)
            named = skill if fields == 1 else f"each of {fields} {skill} skills"
            counts[f"{{}} in ranks of {named}"] = self._ranks(skill, fields), least
        counts |= {
            f"{name} of {{}} or more": (progress.amount_of(name), least) for name, least in needs.amounts.items()
        }
        counts |= {
            f"{kind} spells of level {{}}": (self.spell_levels.get(kind, -1), least)
            for kind, least in needs.spells.items()
        }
        yield from (
            words.replace("{}", str(least)).replace("|", " or ")
            for words, (has, least) in counts.items()
            if has < least
        )
        for listed, times in Counter(needs.feats).items():
            either = listed.replace("(same)", f"({choice})")
            if self._count_feats(either) < times:
                kinds = "a feat of type " if times == 1 else f"{times} feats of type "
                words = either.replace("|type:", " or ").replace("type:", kinds).replace("|", " or ")
                yield words if either.startswith("type:") else words.title().replace(" Or ", " or ")
        yield from (
            either.replace("|", " or ") for either in needs.features if self.features.isdisjoint(either.split("|"))
        )
        for base in (each.replace("(same)", choice) for each in needs.proficient):
            if not any(map(progress.is_proficient, base.split("|"))):
                yield f"proficiency with {base.replace('|', ' or ')}"
        if choice and needs.choice and _kinds_of(choice).isdisjoint(needs.choice):
            yield f"a choice of the kind {' or '.join(needs.choice)}"
        if needs.races and progress.race_name not in needs.races:
            yield f"the race {' or '.join(needs.races)}"
        if needs.alignments and progress.alignment and progress.alignment not in needs.alignments:
            yield f"the alignment {' or '.join(needs.alignments)}"
        yield from (f"the language {name}" for name in needs.languages if name.lower() not in self.languages)

    def _class_level(self, name: str) -> int:
        progress = self.progress
        return sum(
            level for each, level in progress.levels.items() if name in (each, *progress.classes[each].counts_as)
        )

    def _ranks(self, either: str, fields: int) -> int:
        """The ranks that so many of the skills named all have."""
        wanted = either.split("|")
        held = [ranks for skill, ranks in self.progress.ranks.items() if skill in wanted or family_of(skill) in wanted]
        return sorted(held)[-fields] if 0 < fields <= len(held) else 0

    def _count_feats(self, either: str) -> int:
        wanted = [feat_named(each) for each in either.split("|")]
        return sum(any(self._is(feat, each) for each in wanted) for feat in self.feats)

    def _is(self, feat: Feat, wanted: Feat) -> bool:
        if wanted.name.startswith("type:"):
            facts = self.progress.catalog.feats.get(feat.name)
            return facts is not None and wanted.name.removeprefix("type:") in facts.types
        return feat.name == wanted.name and wanted.choice in ("", feat.choice, family_of(feat.choice))
