"""The levels that lead to a prestige class."""

from collections.abc import Iterator
from itertools import permutations
from random import Random

from msgspec import structs

from roundkeeper.systems.pathfinder.builder.characters.character import ALIGNMENTS
from roundkeeper.systems.pathfinder.builder.characters.improvising.plan import styles
from roundkeeper.systems.pathfinder.builder.characters.needs import Standing
from roundkeeper.systems.pathfinder.builder.characters.progress import Progress
from roundkeeper.systems.pathfinder.content.build_options import ClassFacts
from roundkeeper.systems.pathfinder.content.catalog import Catalog
from roundkeeper.systems.pathfinder.content.skills import family_of


def _kinship(core: ClassFacts, prestige: ClassFacts) -> float:
    wanted = [either.split("|")[0] for either in prestige.needs.ranks]
    taught = sum(skill in core.class_skills or family_of(skill) in core.class_skills for skill in wanted)
    shared = len(set(core.class_skills) & set(prestige.class_skills)) / max(1, len(core.class_skills))
    has_key = core.key_scores[:1] and core.key_scores[0] in prestige.key_scores
    is_fussy = bool(core.needs.alignments) or bool(core.casting and not prestige.advances)
    return taught + shared + 2 * bool(has_key) + (core.bab == prestige.bab) - 2 * is_fussy


def _qualifies(catalog: Catalog, path: list[str], prestige: ClassFacts) -> bool:
    """By what classes alone give. The rest is chosen along the way."""
    progress = Progress(catalog=catalog)
    for name in path:
        progress.add_level(name, catalog.classes[name])
    demands = [facts.needs.alignments for facts in (prestige, *progress.classes.values()) if facts.needs.alignments]
    if not set(ALIGNMENTS).intersection(*demands):
        return False
    options = {name for listed in catalog.options.values() for name in listed}
    features = tuple(either for either in prestige.needs.features if options.isdisjoint(either.split("|")))
    needs = structs.replace(prestige.needs, scores={}, ranks={}, feats=(), races=(), languages=(), features=features)
    return not Standing(progress).unmet(needs)


def paths_to(goal: str, most_levels: int, catalog: Catalog, random: Random) -> Iterator[list[str]]:
    """Each is a class name for every level: the shortest first, and of those the most fitting."""
    prestige = catalog.classes[goal]
    alike = {name for style in styles().values() if goal in style.classes for name in style.classes}
    fit = {
        name: _kinship(facts, prestige) + 2 * (name in alike) + random.random()
        for name, facts in catalog.classes.items()
        if facts.kind == "core"
    }
    cores = sorted(fit, key=lambda name: -fit[name])
    pairs = sorted(permutations(cores, 2), key=lambda pair: -2 * fit[pair[0]] - fit[pair[1]])
    needs = prestige.needs
    for length in range(max(1, needs.bab, needs.level, needs.caster_level, *needs.ranks.values()), most_levels + 1):
        yield from ([name] * length for name in cores if _qualifies(catalog, [name] * length, prestige))
        mixed = ([main] * (length - dip) + [other] * dip for main, other in pairs for dip in range(1, length // 2 + 1))
        yield from (path for path in mixed if _qualifies(catalog, path, prestige))
