"""The skills, with their tables of DCs and modifiers."""

from functools import cache

from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.model.spell_facts import Facts
from roundkeeper.systems.pathfinder.model.steps import Score


class SkillFacts(Facts, frozen=True, kw_only=True):
    ability: Score
    trained_only: bool = False
    untrained_up_to: int = 0  # the highest DC that needs no training after all
    opposed_by: str = ""
    retry_harms: bool = False  # a failure has a price, so nobody takes 20
    fails_badly: tuple[int, str] | None = None  # by this much or more, and what happens then
    fields: tuple[str, ...] = ()  # "arcana", of Knowledge
    tasks: dict[str, int] = {}  # DCs
    rounds: dict[str, str] = {}  # that a task takes, by the start of its name
    modifiers: dict[str, int] = {}  # on the DC

    @property
    def armor_hinders(self) -> bool:
        return self.ability in ("str", "dex")


@cache
def skills() -> dict[str, SkillFacts]:
    return load("skills", SkillFacts)


def family_of(skill: str) -> str:
    """ "knowledge (arcana)" is of the family "knowledge"."""
    return skill.partition(" (")[0]


def skill_title(skill: str) -> str:
    """As the book spells it: Sleight of Hand, Knowledge (arcana)."""
    family, bracket, field = skill.partition(" (")
    return family.title().replace(" Of ", " of ") + bracket + field
