"""All that can change a roll-under table. Each event does its bookkeeping and holds no rule."""

from typing import Literal, TypeVar

from msgspec import structs

from roundkeeper.engine.events import Event, Said, joining
from roundkeeper.engine.slots import plain
from roundkeeper.systems.roll_under.creature import Creature, Effect, Scores, Sustained
from roundkeeper.systems.roll_under.encounter import Encounter, Opening
from roundkeeper.systems.roll_under.files import shipped_skills
from roundkeeper.systems.roll_under.skills import ClassName, Cost, Skill

Running = TypeVar("Running", Effect, Sustained)


class EncounterEvent(Event, frozen=True):
    """Unless it says otherwise, an event sets the encounter's fields of the same names as its own."""

    def apply(self, state: Encounter) -> None:
        self.copy_onto(state)


class CreatureEvent(EncounterEvent, frozen=True):
    """Likewise for one creature's fields."""

    who: str

    def apply(self, state: Encounter) -> None:
        self.copy_onto(state.creatures[self.who], leaving_out="who")


class TurnSet(EncounterEvent, frozen=True, tag="turn-set"):
    round: int
    turn: str


class EngagementsSet(EncounterEvent, frozen=True, tag="engagements-set"):
    engaged: tuple[tuple[str, str], ...]


class OpeningsSet(EncounterEvent, frozen=True, tag="openings-set"):
    openings: tuple[Opening, ...]


class EndedAway(EncounterEvent, frozen=True, tag="ended-away"):
    """The encounter is over for those who left it too."""

    def apply(self, state: Encounter) -> None:
        state.away = {key: structs.replace(each, initiative=None) for key, each in state.away.items()}


class SkillDefined(EncounterEvent, frozen=True, tag="skill-defined"):
    skill: Skill

    def apply(self, state: Encounter) -> None:
        state.own_skills = {**state.own_skills, self.skill.key: self.skill}
        state.deleted_skills = tuple(key for key in state.deleted_skills if key != self.skill.key)


class SkillForgotten(EncounterEvent, frozen=True, tag="skill-forgotten"):
    key: str

    def apply(self, state: Encounter) -> None:
        state.own_skills = {key: skill for key, skill in state.own_skills.items() if key != self.key}
        state.deleted_skills = tuple(key for key in state.deleted_skills if key != self.key)


class SkillDeleted(EncounterEvent, frozen=True, tag="skill-deleted"):
    key: str

    def apply(self, state: Encounter) -> None:
        SkillForgotten(self.key).apply(state)
        if self.key in shipped_skills():
            state.deleted_skills = (*state.deleted_skills, self.key)


class SkillRenamed(EncounterEvent, frozen=True, tag="skill-renamed"):
    """What a skill has running or cooling down, on those who are away too, moves to its new name."""

    old: str
    new: str

    def apply(self, state: Encounter) -> None:
        state.away = {key: each.fork() for key, each in state.away.items()}
        keys = {plain(self.old): plain(self.new)}
        for each in (*state.creatures.values(), *state.away.values()):
            each.cooldowns = {keys.get(key, key): left for key, left in each.cooldowns.items()}
            each.used_once = tuple(keys.get(key, key) for key in each.used_once)
            each.effects = tuple(map(self._renamed, each.effects))
            each.sustaining = tuple(map(self._renamed, each.sustaining))

    def _renamed(self, running: Running) -> Running:
        return structs.replace(running, name=self.new) if running.name == self.old else running


class Joined(CreatureEvent, frozen=True, tag="joined"):
    name: str
    class_: ClassName | Literal["foe"]
    scores: Scores
    side: str
    group: str = ""

    def apply(self, state: Encounter) -> None:
        state.creatures[self.who] = Creature(
            id=self.who,
            name=self.name,
            class_=self.class_,
            scores=self.scores,
            side=self.side,
            group=self.group,
            hp=self.scores.hp,
        )

    def tell(self) -> Said:
        return joining(self.who, self.name, self.side)


class ScoresSet(CreatureEvent, frozen=True, tag="scores-set"):
    scores: Scores


class SideSet(CreatureEvent, frozen=True, tag="side-set"):
    side: str


class InitiativeSet(CreatureEvent, frozen=True, tag="initiative-set"):
    initiative: int | None


class HitPointsSet(CreatureEvent, frozen=True, tag="hit-points-set"):
    hp: int


class ActionsSpent(CreatureEvent, frozen=True, tag="actions-spent"):
    spent: tuple[Cost, ...]


class UsesSet(CreatureEvent, frozen=True, tag="uses-set"):
    uses: int
    uses_left: int
    cooldowns: dict[str, int]
    used_once: tuple[str, ...]


class SustainingSet(CreatureEvent, frozen=True, tag="sustaining-set"):
    sustaining: tuple[Sustained, ...]


class EffectsSet(CreatureEvent, frozen=True, tag="effects-set"):
    effects: tuple[Effect, ...]
