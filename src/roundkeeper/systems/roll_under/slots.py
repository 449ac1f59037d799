"""The kinds of value in the roll-under game's commands."""

from typing import Annotated

from roundkeeper.engine.gathering import SEVERAL
from roundkeeper.engine.slots import Context, Slot, plain
from roundkeeper.systems.roll_under.creature import Creature
from roundkeeper.systems.roll_under.encounter import Encounter
from roundkeeper.systems.roll_under.files import shipped_skills
from roundkeeper.systems.roll_under.skills import Skill


def _read_creature(text: str, context: Context) -> Creature | None:
    state: Encounter = context.state
    return state.creatures.get(text.lower())


def _skill_names(context: Context) -> list[str]:
    state: Encounter = context.state
    actor = context.given.get("actor")
    return [skill.name for skill in (state.learned(actor) if actor else state.skills.values())]


def _read_even_deleted(text: str, context: Context) -> Skill | None:
    state: Encounter = context.state
    return state.skill(text) or shipped_skills().get(plain(text))


def _changed_skills(context: Context) -> list[str]:
    state: Encounter = context.state
    deleted = (skill for key, skill in shipped_skills().items() if key in state.deleted_skills)
    return [skill.name for skill in (*state.own_skills.values(), *deleted)]


One = Annotated[Creature, Slot("a creature here", _read_creature, lambda context: context.state.creatures)]
Several = Annotated[tuple[Creature, ...], SEVERAL]
# Any skill is read, learned or not, so that the refusal can name the rule.
AnySkill = Annotated[Skill, Slot("a skill", lambda text, context: context.state.skill(text), _skill_names, 8)]
SkillOrDeleted = Annotated[Skill, Slot("a skill", _read_even_deleted, _changed_skills, 8)]
TomlFile = Annotated[str, Slot("a .toml file", lambda text, context: text if text.lower().endswith(".toml") else None)]
