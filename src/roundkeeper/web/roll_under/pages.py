"""The roll-under game's data for the GM screen, and its demo."""

from pathlib import Path
from typing import Any

from roundkeeper.engine.clock import word_span
from roundkeeper.engine.language import quoted
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.roll_under.conditions import CONDITIONS
from roundkeeper.systems.roll_under.creature import Creature
from roundkeeper.systems.roll_under.encounter import Encounter
from roundkeeper.systems.roll_under.sheet import sheet_of
from roundkeeper.systems.roll_under.view import away_rows
from roundkeeper.systems.roll_under.wording import lasting_words, time_left
from roundkeeper.web.pages import Pages, play_demo
from roundkeeper.web.roll_under.panel import panel
from roundkeeper.web.roll_under.pasting import read_pasted
from roundkeeper.web.roll_under.seat import ROLL_UNDER_SEATS
from roundkeeper.web.roll_under.skill_editor import draft_skill, list_skills


def _effects(state: Encounter, creature: Creature) -> list[dict[str, Any]]:
    """One entry a name, since a rider is an effect beside its skill's."""
    words: dict[str, list[str]] = {}
    for effect in creature.effects:
        words.setdefault(effect.name, []).extend(lasting_words(effect.gives))
    lasts = {effect.name: time_left(effect, state.clock) for effect in creature.effects}
    return [
        {
            "name": name,
            "text": CONDITIONS[name].summary if name in CONDITIONS else "; ".join(said),
            "lasts": lasts[name],
            "clear": f"clear {quoted(creature.id)} {quoted(name)}",
        }
        for name, said in words.items()
    ]


def _row(state: Encounter, creature: Creature) -> dict[str, Any]:
    return {
        "id": creature.id,
        "word": quoted(creature.id),
        "name": creature.name,
        "side": creature.side,
        "initiative": creature.initiative,
        "acting": creature.id == state.turn,
        "out": creature.out,
        "hidden": creature.hidden,
        "hp": creature.hp,
        "maxHp": creature.scores.hp,
        "uses": creature.uses,
        "usesLeft": creature.uses_left,
        "conditions": creature.conditions,
        "effects": _effects(state, creature),
        "engaged": [other.name for other in state.engaged_with(creature)],
    }


def _data(campaign: Campaign, state: Encounter, selected: str) -> dict[str, Any]:
    order = state.order
    shown = state.creatures.get(selected) or state.creatures.get(state.turn) or next(iter(order), None)
    return {
        "running": state.running,
        "round": state.round,
        "clock": word_span(state.clock, 2),
        "order": [_row(state, creature) for creature in order],
        "away": away_rows(state),
        "panel": shown and panel(state, shown),
        "conditions": {name: each.summary for name, each in CONDITIONS.items()},
        "sheets": [sheet_of(state, creature) for creature in order if creature.class_ != "foe"],
    }


ROLL_UNDER_PAGES = Pages[Encounter](
    title="Roll-under skills",
    turn=lambda state: state.turn,
    data=_data,
    requests={"read-pasted": read_pasted, "skills": list_skills, "draft-skill": draft_skill},
    seats=ROLL_UNDER_SEATS,
    set_up_demo=lambda campaign: play_demo(campaign, Path(__file__).with_name("demo.rk")),
)
