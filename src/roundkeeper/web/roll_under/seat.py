"""What the roll-under game's players see and say."""

from collections.abc import Iterable, Mapping
from typing import cast

from msgspec import structs

from roundkeeper.engine.clock import word_span
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.house import SHOWN_ODDS
from roundkeeper.engine.muster import shown_name
from roundkeeper.engine.slots import plain
from roundkeeper.engine.wording import percent
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.roll_under.aiming import chance_of_roll
from roundkeeper.systems.roll_under.conditions import CONDITIONS
from roundkeeper.systems.roll_under.creature import Creature, Effect, Scores
from roundkeeper.systems.roll_under.encounter import Encounter
from roundkeeper.systems.roll_under.files import shipped_skills
from roundkeeper.systems.roll_under.skills import Outcome, Skill
from roundkeeper.web.roll_under.order import effect_lines
from roundkeeper.web.roll_under.panel import Panel, panel
from roundkeeper.web.seats.rules import DOWN, Figure, OwnSheet, SeatRules, health_in_words
from roundkeeper.web.seats.sight import SOMEBODY_UNSEEN, Sight, party_of

_SCORES = ("Strength", "Intelligence", "Wisdom", "Attack")


def _is_the_partys(state: Encounter, effect: Effect) -> bool:
    """The GM's own effects have whoever was acting as their source, but are no skill."""
    return effect.source in party_of(state) and state.skill(effect.name) is not None


def _known_creature(state: Encounter, creature: Creature, handles: Mapping[str, str]) -> Creature:
    """What the GM or a foe laid on one of the party shows only as conditions, and in the numbers."""

    def known(effect: Effect) -> Effect:
        if _is_the_partys(state, effect):
            return effect
        felt = structs.replace(effect.gives, counter=False)  # a counter that waits would show as a chance of 0%
        gives = felt if creature.side == PARTY else Outcome(condition=effect.gives.condition)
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


def _known_skills(state: Encounter, seen: Iterable[Creature]) -> dict[str, Skill]:
    """Of the table's own skills, players know those that they have learned, and what became of the shipped ones."""
    known = {*shipped_skills(), *(skill.key for each in seen for skill in state.learned(each))}
    return {
        key: structs.replace(skill, no_stack=tuple(name for name in skill.no_stack if plain(name) in known))
        for key, skill in state.own_skills.items()
        if key in known
    }


def _as_known(state: Encounter, handles: Mapping[str, str], turn: str) -> Encounter:
    seen = [_known_creature(state, each, handles) for each in state.creatures.values() if each.id in handles]
    return Encounter(
        creatures={each.id: each for each in seen},
        departed=SOMEBODY_UNSEEN,
        house=state.house,
        own_skills=_known_skills(state, seen),
        deleted_skills=state.deleted_skills,
        engaged=tuple((handles[one], handles[other]) for one, other in state.engaged if {one, other} <= handles.keys()),
        round=state.round,
        turn=turn,
        clock=state.clock,
    )


def _figure(state: Encounter, who: str) -> Figure:
    creature = state.creatures[who]
    if creature.side == PARTY:
        return Figure(f"{creature.hp}/{creature.scores.hp} hp", list(creature.conditions), down=creature.out)
    health = DOWN if creature.out else health_in_words(creature.hp, creature.scores.hp)
    return Figure(health, creature.conditions, down=creature.out)


def _sheet(state: Encounter, who: str) -> OwnSheet:
    actor, shown = state.creatures[who], panel(state, state.creatures[who], is_gm=False)
    numbers = {
        "hp": f"{actor.hp}/{actor.scores.hp}",
        "Armor": str(actor.armor.value),
        "Damage": actor.scores.damage + (f"{bonus:+d}" if (bonus := actor.damage_bonus.value) else ""),
        "Level": str(actor.scores.level),
    }
    effects = effect_lines((effect for effect in actor.effects if _is_the_partys(state, effect)), state.clock)
    scores = (f"{name} {value}" for name, value in shown.sheet.figures.items() if name in _SCORES)
    facts = {
        "Effects": [f"{each.name} ({each.lasts})" for each in effects],
        "Scores": list(scores),
        "Engaged with": [each.name for each in state.engaged_with(actor)],
        **{f"From {each.name}": [each.text] for each in effects if each.text},
        **{name.title(): [CONDITIONS[name].summary] for name in actor.conditions},
        "Still to learn": shown.sheet.later,
    }
    return OwnSheet(numbers, facts, panel=shown)


def opposed_chances(campaign: Campaign, sight: Sight, who: str, spell: bool) -> dict[str, str]:
    """By handle. They give a foe's score away, so a player has them only where the GM shows odds."""
    if who not in sight.own or not SHOWN_ODDS.on(sight.state):
        return {}
    actor = cast(Encounter, sight.known).creatures[who]
    return {
        handle: percent(chance_of_roll(actor, None, spell=spell, opposed_by=sight.state.creatures[other]))
        for other, handle in sight.handles.items()
    }


def _wish(state: Encounter, words: list[str]) -> str:
    who, verb, *options = map(str.lower, words)
    if verb == "level-up":
        gained = f", with {options[-1]} more hit points" if options else ""
        return f"level {state.creatures[who].scores.level + 1} for {state.name_of(who)}{gained}."
    return "a night's rest for the party." if verb == "camp" else ""


ROLL_UNDER_SEATS = SeatRules[Encounter](
    progress=lambda state: state.round or None,
    seen=lambda state: [creature.id for creature in state.order if not creature.hidden],
    figure=_figure,
    sheet=_sheet,
    panel_type=Panel,
    as_known=_as_known,
    wish=_wish,
    clock=lambda state: word_span(state.clock, 2),
    requests={"opposed-chances": opposed_chances},
    groups=("Play",),
    words=("actor", "target", "targets", "other", "skill", "ranged"),
)
