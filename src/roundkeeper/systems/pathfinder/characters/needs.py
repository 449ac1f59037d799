"""Prerequisites."""

from collections.abc import Iterator

from roundkeeper.systems.pathfinder.characters.progress import Progress, feat_named
from roundkeeper.systems.pathfinder.characters.schema import Needs
from roundkeeper.systems.pathfinder.content.skills import family_of
from roundkeeper.systems.pathfinder.creatures.profile import Feat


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
            f"{name} level {{}}": (max(progress.levels[each] for each in name.split("|")), least)
            for name, least in needs.classes.items()
        }
        counts |= {f"{{}} in ranks of {skill}": (self._ranks(skill), least) for skill, least in needs.ranks.items()}
        counts |= {
            f"{kind} spells of level {{}}": (self.spell_levels.get(kind, -1), least)
            for kind, least in needs.spells.items()
        }
        yield from (
            words.replace("{}", str(least)).replace("|", " or ")
            for words, (has, least) in counts.items()
            if has < least
        )
        for either in (each.replace("(same)", f"({choice})") for each in needs.feats):
            if not any(self._has_feat(feat_named(each), needs.feats.count(either)) for each in either.split("|")):
                yield either.replace("|", " or ").replace("type:", "a feat of type ").title().replace(" Or ", " or ")
        yield from (
            either.replace("|", " or ") for either in needs.features if self.features.isdisjoint(either.split("|"))
        )
        for base in (each.replace("(same)", choice) for each in needs.proficient):
            if not progress.is_proficient(base):
                yield f"proficiency with {base}"
        if needs.races and progress.race_name not in needs.races:
            yield f"the race {' or '.join(needs.races)}"
        if needs.alignments and progress.alignment and progress.alignment not in needs.alignments:
            yield f"the alignment {' or '.join(needs.alignments)}"
        yield from (f"the language {name}" for name in needs.languages if name.lower() not in self.languages)

    def _ranks(self, either: str) -> int:
        wanted = either.split("|")
        return max(
            (ranks for skill, ranks in self.progress.ranks.items() if skill in wanted or family_of(skill) in wanted),
            default=0,
        )

    def _has_feat(self, wanted: Feat, times: int) -> bool:
        """A type listed twice asks for two feats of it."""
        if wanted.name.startswith("type:"):
            known = self.progress.catalog.feats
            return sum(wanted.name[5:] in known[feat.name].types for feat in self.feats if feat.name in known) >= times
        return any(feat.name == wanted.name and wanted.choice in ("", feat.choice) for feat in self.feats)
