"""The state of a roll-under table."""

from collections.abc import Iterable

from msgspec import Struct, structs

from roundkeeper.engine.absence import Company
from roundkeeper.engine.slots import plain
from roundkeeper.engine.table import Table as AnyTable
from roundkeeper.systems.roll_under.creature import Creature
from roundkeeper.systems.roll_under.files import shipped_skills
from roundkeeper.systems.roll_under.skills import Skill, Trigger


def _in_order(creatures: Iterable[Creature]) -> list[Creature]:
    """Highest first, and a tie in the order added. Those without a count come last."""
    return sorted(creatures, key=lambda each: (each.initiative is None, -(each.initiative or 0)))


class Opening(Struct, frozen=True):
    """A trigger that has just happened, and that a Reaction can still answer."""

    trigger: Trigger
    subject: str  # who suffered it
    cause: str = ""


class Encounter(Company[Creature], kw_only=True):
    own_skills: dict[str, Skill] = {}  # by key; one replaces a shipped skill of its name
    deleted_skills: tuple[str, ...] = ()  # the keys of shipped ones
    engaged: tuple[tuple[str, str], ...] = ()  # all other pairs are apart
    openings: tuple[Opening, ...] = ()  # since the last Action or Bonus of this turn
    round: int = 0  # 0 between encounters
    turn: str = ""
    clock: int = 0  # rounds since the table began

    def sides(self) -> dict[str, str]:
        return {who: creature.side for who, creature in self.creatures.items()}

    def keeps(self, who: str) -> bool:
        """Also a character that has gone off on a side of its own."""
        creature = self.creatures[who]
        return super().keeps(who) or (creature.class_ != "foe" and creature.side != "foes")

    def refile(self, old: str, new: str) -> None:
        super().refile(old, new)
        for each in self.creatures.values():
            each.effects = tuple(
                structs.replace(effect, source=new) if effect.source == old else effect for effect in each.effects
            )
            each.sustaining = tuple(
                structs.replace(skill, targets=tuple(new if who == old else who for who in skill.targets))
                for skill in each.sustaining
            )

    @property
    def running(self) -> bool:
        return self.round > 0

    @property
    def order(self) -> list[Creature]:
        return _in_order(self.creatures.values())

    @property
    def skills(self) -> dict[str, Skill]:
        skills = shipped_skills() | self.own_skills
        for key in self.deleted_skills:
            skills.pop(key, None)
        return skills

    def skill(self, name: str) -> Skill | None:
        key = plain(name)
        return None if key in self.deleted_skills else self.own_skills.get(key) or shipped_skills().get(key)

    def class_skills(self, creature: Creature) -> list[Skill]:
        of_class = (skill for skill in self.skills.values() if skill.class_ == creature.class_)
        return sorted(of_class, key=lambda skill: skill.level)

    def learned(self, creature: Creature) -> list[Skill]:
        return [skill for skill in self.class_skills(creature) if skill.level <= creature.scores.level]

    def are_engaged(self, one: Creature, other: Creature) -> bool:
        return (one.id, other.id) in self.engaged or (other.id, one.id) in self.engaged

    def engaged_with(self, creature: Creature) -> list[Creature]:
        partners = {pair[pair[0] == creature.id] for pair in self.engaged if creature.id in pair}
        return _in_order(other for who, other in self.creatures.items() if who in partners) if partners else []


Table = AnyTable[Encounter]
