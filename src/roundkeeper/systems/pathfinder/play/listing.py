"""The fight as the terminal lists it."""

from typing import Any

from roundkeeper.engine.listing import Listing
from roundkeeper.systems.pathfinder.play.view import shown_view, view
from roundkeeper.systems.pathfinder.state.fight import Fight

_HEADINGS = ("", "Init", "Id", "Name", "HP", "AC", "At", "Conditions")


def listing(fight: Fight) -> Listing:
    state = view(fight)
    creatures, turn = {who: shown_view(fight, each) for who, each in fight.creatures.items()}, state["turn"] or ""
    rows = [_row(who, creatures[who], who == turn) for who in dict.fromkeys([*state["order"], *creatures])]
    if turn not in creatures:
        return Listing("No encounter", _HEADINGS, rows)
    acting = creatures[turn]
    title = f"Round {state['round']}" if state["round"] else "Surprise round"
    actions = ", ".join(acting["actions"]) or "no actions"
    return Listing(title, _HEADINGS, rows, turn, f"{acting['name']}, {acting['hp']} hp | {actions}")


def _row(who: str, creature: dict[str, Any], acting: bool) -> list[object]:
    return [
        ">" if acting else "",
        "" if creature["initiative"] is None else creature["initiative"],
        who,
        creature["name"],
        _hit_points(creature),
        "{normal}/{touch}/{flat_footed}".format(**creature["ac"]),
        ",".join(map(str, creature["at"] or ())),
        _conditions(creature),
    ]


def _hit_points(creature: dict[str, Any]) -> str:
    text = f"{creature['hp']}/{creature['max_hp']}"
    if creature["temp_hp"]:
        text += f", +{creature['temp_hp']} temp"
    if creature["nonlethal"]:
        text += f", {creature['nonlethal']} nonlethal"
    return text


def _conditions(creature: dict[str, Any]) -> str:
    """A condition that an effect names is shown once, with the rounds that it has left."""
    effects = creature["effects"]
    named = {each["name"] for each in effects}
    timed = [f"{each['name']} ({each['rounds']})" if each["rounds"] else each["name"] for each in effects]
    return ", ".join([*(name for name in creature["conditions"] if name not in named), *timed])
