"""What the roll-under game's players see and say."""

from collections.abc import Iterator, Mapping

from msgspec import structs

from roundkeeper.engine.events import PARTY
from roundkeeper.engine.language import quoted
from roundkeeper.engine.muster import shown_name
from roundkeeper.systems.roll_under import obstacles
from roundkeeper.systems.roll_under.checks import stat_for
from roundkeeper.systems.roll_under.creature import Creature, Effect, Scores
from roundkeeper.systems.roll_under.encounter import Encounter
from roundkeeper.systems.roll_under.files import shipped_skills
from roundkeeper.systems.roll_under.sheet import skill_line
from roundkeeper.systems.roll_under.skills import COSTS, Outcome
from roundkeeper.systems.roll_under.triggers import to_reacting
from roundkeeper.systems.roll_under.wording import time_left
from roundkeeper.web.roll_under.panel import needs_of
from roundkeeper.web.seats.rules import DOWN, Deed, Figure, OwnSheet, SeatRules, health_in_words
from roundkeeper.web.seats.sight import SOMEBODY_UNSEEN, party_of


def _is_the_partys(state: Encounter, effect: Effect) -> bool:
    """The GM's own effects have whoever was acting as their source, but are no skill."""
    return effect.source in party_of(state) and state.skill(effect.name) is not None


def _known_creature(state: Encounter, creature: Creature, handles: Mapping[str, str]) -> Creature:
    """What the GM or a foe laid on one of the party shows only as conditions, and in the numbers."""

    def known(effect: Effect) -> Effect:
        if _is_the_partys(state, effect):
            return effect
        gives = effect.gives if creature.side == PARTY else Outcome(condition=effect.gives.condition)
        return structs.replace(effect, name=effect.gives.condition or "an effect", source="", gives=gives)

    effects = tuple(map(known, creature.effects))
    if creature.side == PARTY:
        return structs.replace(creature, id=handles[creature.id], effects=effects)
    return Creature(
        id=handles[creature.id],
        name=shown_name(state, creature.id),
        class_="foe",
        scores=Scores(),
        side="foes",
        hp=int(not creature.out),
        effects=effects,
    )


def _as_known(state: Encounter, handles: Mapping[str, str], turn: str) -> Encounter:
    seen = [_known_creature(state, each, handles) for each in state.creatures.values() if each.id in handles]
    learned = {skill.key for each in seen for skill in state.learned(each)}
    return Encounter(
        creatures={each.id: each for each in seen},
        departed=SOMEBODY_UNSEEN,
        house=state.house,
        own_skills={key: skill for key, skill in state.own_skills.items() if key in learned or key in shipped_skills()},
        deleted_skills=state.deleted_skills,
        engaged=tuple((handles[one], handles[other]) for one, other in state.engaged if {one, other} <= handles.keys()),
        round=state.round,
        turn=turn,
        clock=state.clock,
    )


def _figure(state: Encounter, who: str) -> Figure:
    creature = state.creatures[who]
    if creature.side == PARTY:
        return Figure(f"{creature.hp}/{creature.scores.hp} hp", list(creature.conditions))
    return Figure(DOWN if creature.out else health_in_words(creature.hp, creature.scores.hp), creature.conditions)


def _deeds(state: Encounter, actor: Creature) -> Iterator[Deed]:
    for each in actor.sustaining:
        if not each.paid:
            yield Deed("Now", f"Sustain {each.name}", f"sustain {quoted(each.name)}")
        yield Deed("Now", f"Release {each.name}", f"release {quoted(each.name)}")
    if state.running and state.turn != actor.id:
        return
    if not any(obstacles.to_paying(state, actor, "action")):
        yield Deed("Attack", "Attack", "attack {}", "target")
        yield Deed("Attack", "Shoot", "attack {} ranged", "target")
        if actor.class_ != "fighter":
            yield Deed("Attack", "Spell", "cast {}", "target")
    for skill in state.learned(actor):
        if any(obstacles.to_using(state, actor, skill)) or any(to_reacting(state, actor, skill)):
            continue
        needs = needs_of(skill)
        yield Deed("Skills", skill.name, f"use {quoted(skill.name)}" + (" on {}" if needs else ""), needs, skill.cost)


def _sheet(state: Encounter, who: str) -> OwnSheet:
    actor = state.creatures[who]
    numbers = {
        "hp": f"{actor.hp}/{actor.scores.hp}",
        "Roll under": str(stat_for(actor).value),
        "Armor": str(actor.armor.value),
        "Damage": actor.scores.damage + (f"{bonus:+d}" if (bonus := actor.damage_bonus.value) else ""),
        "Uses": f"{actor.uses_left}/{actor.uses}",
    }
    effects = (effect for effect in actor.effects if _is_the_partys(state, effect))
    facts = {
        "Effects": list(dict.fromkeys(f"{effect.name} ({time_left(effect, state.clock)})" for effect in effects)),
        **{line.name: [line.effect] for line in map(skill_line, state.learned(actor))},
    }
    actions: list[str] = [cost for cost in COSTS if cost not in actor.spent and state.running]
    return OwnSheet(numbers, facts, list(_deeds(state, actor)), actions)


ROLL_UNDER_SEATS = SeatRules[Encounter](
    progress=lambda state: state.round or None,
    seen=lambda state: [creature.id for creature in state.order if not creature.hidden],
    figure=_figure,
    sheet=_sheet,
    as_known=_as_known,
    groups=("Play",),
    words=("actor", "target", "targets", "other", "skill", "ranged"),
)
