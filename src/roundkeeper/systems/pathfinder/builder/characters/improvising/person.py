"""Race, alignment, name, ability scores and languages."""

from collections import Counter
from itertools import cycle

from roundkeeper.systems.pathfinder.builder.characters.build import Scores
from roundkeeper.systems.pathfinder.builder.characters.career import LEVELS_AN_INCREASE
from roundkeeper.systems.pathfinder.builder.characters.character import ALIGNMENTS, Character
from roundkeeper.systems.pathfinder.builder.characters.improvising.plan import Plan
from roundkeeper.systems.pathfinder.builder.characters.progress import Progress
from roundkeeper.systems.pathfinder.builder.characters.scores import (
    COSTS,
    DICE,
    IN_ORDER,
    LEAST_IN_POOL,
    points_spent,
    total_of,
)
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Score

# (Core, Creating NPCs: Determine Ability Scores)
_BASIC, _HEROIC = (13, 12, 11, 10, 9, 8), (15, 14, 13, 12, 10, 8)
BASIC_POINTS = sum(COSTS[score] for score in _BASIC)
_STARTS = "Al Bel Bran Cor Dar Ed Fen Gar Hal Is Jor Kes Lor Mar Nor Os Per Ros Sel Tam Ul Ves Wen Yar".split()  # noqa: SIM905
_ENDS = ("a", "an", "en", "eth", "ia", "ic", "in", "is", "o", "ra", "ric", "wyn")
_TONGUES = ("Elven", "Dwarven", "Draconic", "Goblin", "Orc", "Giant", "Gnome", "Halfling", "Sylvan", "Undercommon")
_RARE_TONGUES = ("Celestial", "Abyssal", "Infernal", "Aquan", "Auran", "Ignan", "Terran", "Gnoll", "Aklo")


def fill_person(plan: Plan) -> None:
    build, random = plan.build, plan.random
    if not build.race:
        races = _fitting(list(plan.catalog.races), [facts.needs.races for facts in plan.classes])
        apt = [name for name in races if plan.catalog.races[name].scores.get(plan.scores[0], 0) >= 0]
        build.race = random.choice(apt or races)
    if not build.alignment:
        build.alignment = random.choice(_fitting(list(ALIGNMENTS), [facts.needs.alignments for facts in plan.classes]))
    if not build.name.strip():
        build.name = random.choice(_STARTS) + random.choice(_ENDS)
    if not build.favored and (race := plan.catalog.races.get(build.race.lower())):
        counts = Counter(level.class_name.lower() for level in build.levels)
        ordinary = [name for name, facts in plan.catalog.classes.items() if facts.kind != "prestige"]
        build.favored = [name for name in counts if name in ordinary][: race.favored_classes]
    _fill_scores(plan)
    raised = cycle(dict.fromkeys((*plan.casting, plan.scores[0])))
    for level in build.levels[LEVELS_AN_INCREASE - 1 :: LEVELS_AN_INCREASE]:
        level.increase = level.increase or next(raised)


def _fitting(names: list[str], demands: list[tuple[str, ...]]) -> list[str]:
    return [name for name in names if all(name in demand for demand in demands if demand)] or names


def _fill_scores(plan: Plan) -> None:
    scores = plan.build.scores
    shape = dict(zip(plan.scores, _BASIC if scores.points <= BASIC_POINTS else _HEROIC, strict=True))
    if scores.method == "purchase":
        _buy(scores, shape)
    elif scores.method == "given":
        scores.assigned = shape | scores.assigned
    else:
        _roll(plan)
    scores.assigned = {ability: scores.assigned[ability] for ability in ABILITIES if ability in scores.assigned}


def _buy(scores: Scores, shape: dict[Score, int]) -> None:
    """Each point goes to the score that lags furthest behind its aim. A chosen score rises only last."""
    if points_spent(scores) >= scores.points and scores.assigned:
        return
    unchosen = [ability for ability in shape if ability not in scores.assigned]
    scores.assigned |= dict.fromkeys(unchosen, min(COSTS))

    def is_affordable(ability: Score) -> bool:
        score = scores.assigned[ability]
        return {score, score + 1} <= COSTS.keys() and COSTS[score + 1] - COSTS[score] <= scores.points - points_spent(
            scores
        )

    for abilities in (unchosen, list(shape)):
        while rising := list(filter(is_affordable, abilities)):
            scores.assigned[min(rising, key=lambda ability: scores.assigned[ability] - shape[ability])] += 1


def _roll(plan: Plan) -> None:
    scores = plan.build.scores
    scores.rolls += [[] for _ in range(len(ABILITIES) - len(scores.rolls))]
    unrolled = [ability for ability in plan.scores if not scores.rolls[ABILITIES.index(ability)]]
    for done, ability in enumerate(unrolled):
        share = -(-(scores.pool - sum(map(len, scores.rolls))) // (len(unrolled) - done))
        count = DICE.get(scores.method, max(LEAST_IN_POOL, share))
        scores.rolls[ABILITIES.index(ability)] = [plan.random.randint(1, 6) for _ in range(count)]
    if scores.method not in IN_ORDER:
        left = Counter(total_of(scores.method, faces) for faces in scores.rolls) - Counter(scores.assigned.values())
        unassigned = [ability for ability in plan.scores if ability not in scores.assigned]
        scores.assigned |= dict(zip(unassigned, sorted(left.elements(), reverse=True), strict=False))


def learn_needed(plan: Plan, progress: Progress) -> None:
    """The languages that a prestige class asks for."""
    spoken = {name.lower() for name in progress.languages}
    needed = (name for facts in plan.classes for name in facts.needs.languages)
    plan.build.languages += [name.capitalize() for name in needed if name.lower() not in spoken]


def fill_languages(plan: Plan, character: Character) -> None:
    """The race's own list comes first, since each language outside it takes a rank of Linguistics."""
    build, offered = plan.build, character.bonus_languages
    spoken = {name.lower() for name in character.profile.languages}
    groups = (offered, _TONGUES, _RARE_TONGUES)
    liked = dict.fromkeys(name for group in groups for name in plan.random.sample(group, len(group)))
    unknown = [name for name in liked if name.lower() not in spoken]
    if offered:
        outside = character.progress.ranks["linguistics"] - sum(name not in offered for name in build.languages)
        unknown = unknown[: sum(name in offered for name in unknown) + max(0, outside)]
    build.languages += unknown[: max(0, character.languages_allowed - len(build.languages))]
