"""The GM's list of skills, and a skill as it is being written."""

from typing import Any, Literal, cast

import msgspec
from msgspec import Struct

from roundkeeper.engine.errors import Refused
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.roll_under.encounter import Encounter
from roundkeeper.systems.roll_under.files import shipped_skills
from roundkeeper.systems.roll_under.sheet import SkillLine, skill_line
from roundkeeper.systems.roll_under.skills import Skill, check_skill
from roundkeeper.web.roll_under.spelling import skill_command

Origin = Literal["shipped", "changed", "deleted", "own"]


class ListedSkill(Struct):
    skill: Skill
    line: SkillLine
    origin: Origin


class Draft(Struct):
    """How it would read and the command that saves it, or what is wrong with it."""

    line: SkillLine | None = None
    command: str = ""
    error: str = ""


def list_skills(campaign: Campaign) -> list[ListedSkill]:
    state = cast(Encounter, campaign.state)

    def origin(key: str) -> Origin:
        if key not in shipped_skills():
            return "own"
        return "deleted" if key in state.deleted_skills else "changed" if key in state.own_skills else "shipped"

    skills = sorted((shipped_skills() | state.own_skills).values(), key=lambda skill: skill.level)
    return [ListedSkill(skill, skill_line(skill), origin(skill.key)) for skill in skills]


def draft_skill(campaign: Campaign, fields: dict[str, Any], earlier_name: str) -> Draft:
    """`fields` are the keys of a skill in a file. A new skill has no earlier name."""
    state = cast(Encounter, campaign.state)
    try:
        skill = msgspec.convert(fields, Skill)
        check_skill(skill)
    except msgspec.ValidationError:
        return Draft(error="A level is a whole number from 1 to 99, and a bonus one from −99 to 99.")
    except Refused as refusal:
        return Draft(error=str(refusal))
    earlier, namesake = state.skill(earlier_name), state.skill(skill.name)
    if namesake and namesake is not earlier:
        return Draft(error=f"There is a skill called {namesake.name} already. Give this one another name.")
    return Draft(skill_line(skill), skill_command(skill, earlier.name if earlier else ""))
