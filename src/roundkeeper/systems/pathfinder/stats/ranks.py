"""A creature's ranks in a skill, which a stat block does not print."""

from roundkeeper.systems.pathfinder.content.skills import family_of, skills
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import ABILITIES

CLASS_SKILL_BONUS = 3


def ranks_in(profile: Profile, skill: str, given: int = 0) -> int:
    """A block's are its total, less the score, the bonus of a class skill and what a feat has `given`."""
    if profile.ranks:
        return dict(profile.ranks).get(skill, 0)
    total = next((each.total for each in profile.skills if each.name.lower() == skill), None)
    if total is None or (facts := skills().get(family_of(skill))) is None:
        return 0
    score = profile.scores[ABILITIES.index(facts.ability)] or 10
    return max(0, min(profile.level, total - (score - 10) // 2 - CLASS_SKILL_BONUS - given))
