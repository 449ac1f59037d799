"""A character's sheet, as the screen, the printed page and the terminal show it."""

from msgspec import Struct

from roundkeeper.engine.wording import percent
from roundkeeper.systems.roll_under.checks import chance_under
from roundkeeper.systems.roll_under.creature import CORE_STATS, Creature
from roundkeeper.systems.roll_under.encounter import Encounter
from roundkeeper.systems.roll_under.files import read_character
from roundkeeper.systems.roll_under.skills import Skill
from roundkeeper.systems.roll_under.wording import criticals_text, effect_text, tags


class SkillLine(Struct):
    name: str
    level: int
    cost: str
    tags: list[str]
    effect: str
    criticals: str
    notes: str


class Sheet(Struct):
    name: str
    subtitle: str
    figures: dict[str, int | str]
    uses: int
    skills: list[SkillLine]
    later: list[str]  # skills of higher levels


def skill_line(skill: Skill) -> SkillLine:
    return SkillLine(
        skill.name, skill.level, skill.cost.title(), tags(skill), effect_text(skill), criticals_text(skill), skill.notes
    )


def sheet_of(state: Encounter, creature: Creature) -> Sheet:
    """Without the effects of the moment."""
    scores, core = creature.scores, CORE_STATS[creature.class_]
    stats = [core] if creature.class_ == "foe" else ["strength", "intelligence", "wisdom"]
    figures: dict[str, int | str] = {stat.title(): getattr(scores, stat) for stat in stats}
    figures |= {"Hit points": scores.hp, "Armor": scores.armor, "Damage": scores.damage}
    figures["Chance"] = percent(chance_under(creature.core.value))
    return Sheet(
        creature.name,
        "Foe" if creature.class_ == "foe" else f"Level {scores.level} {creature.class_}, on {core.title()}",
        figures,
        creature.allotment,
        list(map(skill_line, state.learned(creature))),
        [f"{skill.name} ({skill.level})" for skill in state.class_skills(creature) if skill.level > scores.level],
    )


def sheet_of_file(text: str, place: str) -> Sheet:
    character, skills = read_character(text, place)
    creature = Creature(
        id="", name=character.name, class_=character.class_, scores=character.scores, side="", hp=character.hp
    )
    return sheet_of(Encounter(own_skills={skill.key: skill for skill in skills}), creature)
