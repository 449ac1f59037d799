"""What the party has recalled of a creature, for its stat block."""

from msgspec import Struct

from roundkeeper.systems.pathfinder.content.skills import skill_title
from roundkeeper.systems.pathfinder.rules.skills.knowledge import dc_for, lore_on, recalled, verdict_on
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.useful_facts import skill_for, useful_facts


class Knower(Struct):
    name: str
    total: int
    verdict: str
    facts: int


class Fact(Struct):
    text: str
    told: bool


class Recollection(Struct):
    skill: str
    dc: int
    rarity: str
    knowers: list[Knower]
    facts: list[Fact]


def recollection(fight: Fight, creature: Creature) -> Recollection:
    lore, profile = lore_on(fight, creature), creature.profile
    knowers = [Knower(each.knower.name, each.total, verdict_on(each), each.facts) for each in recalled(fight, creature)]
    facts = [Fact(text, text in lore.told) for text in useful_facts(profile)] if knowers else []
    return Recollection(skill_title(skill_for(profile)), dc_for(profile, lore.rarity), lore.rarity, knowers, facts)
