"""The rows of the initiative order."""

from typing import Literal

from msgspec import Struct

from roundkeeper.engine.language import quoted
from roundkeeper.systems.pathfinder.content.conditions import conditions
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.formulas import word_rounds
from roundkeeper.systems.pathfinder.play.menu import out_of_turn
from roundkeeper.systems.pathfinder.play.view import rounds_left, shown_effects, shown_view
from roundkeeper.systems.pathfinder.rules.turns.readied import word_readied
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight


class Chip(Struct, omit_defaults=True):
    text: str
    kind: Literal["condition", "effect", "manual"]
    name: str = ""  # by which it is cleared, if not by its text
    left: str = ""
    tip: str = ""
    topic: str = ""
    clears: bool = False
    deed: str = ""  # the label of a button, which runs `command`
    command: str = ""


class RowOffer(Struct):
    label: str
    command: str


class Row(Struct, kw_only=True):
    """A figure that nobody has given is "?"."""

    id: str
    word: str
    name: str
    side: str
    hp: int
    max_hp: int
    temp_hp: int
    nonlethal: int
    ac: dict[str, int | str]
    saves: dict[str, int | str]
    cmd: int | str | None
    initiative: float | None
    acting: bool
    down: bool
    dead: bool
    chips: list[Chip]
    offers: list[RowOffer]


def time_left(fight: Fight, effects: list[Effect]) -> str:
    rounds = [rounds_left(fight, effect) for effect in effects]
    if not rounds or None in rounds:
        return ""
    longest = max(each or 0 for each in rounds)
    return f"{longest} rd" if longest < 30 else word_rounds(longest).replace("minute", "min").replace("mins", "min")


def chips(fight: Fight, creature: Creature) -> list[Chip]:
    """Its conditions, then its other effects, each name once."""
    effects = shown_effects(creature)
    present = creature.sheet.conditions
    implied = {name for each in present for name in conditions()[each].implies}
    found = [
        Chip(
            text=name,
            left=time_left(fight, giving),
            kind="condition",
            tip=conditions()[name].summary,
            topic=name,
            clears=bool(giving) or name == "dead",
        )
        for name in present
        if name not in implied
        for giving in [[effect for effect in creature.effects if name in effect.conditions]]
    ]
    by_name: dict[str, list[Effect]] = {}
    for effect in effects:
        if effect.name not in conditions() and not creature.dead:
            by_name.setdefault(effect.name, []).append(effect)
    for name, named in by_name.items():
        first = named[0]
        amount = sum(effect.amount for effect in named)
        text = f"{name} {amount}" if amount > 0 else name
        topic = f"{first.cause.name} (spell)" if first.cause and first.kind == "spell" else name if first.course else ""
        found.append(
            Chip(
                text=text,
                name=name,
                left=time_left(fight, named),
                kind="manual" if "reminder" in first.grants else "effect",
                tip=first.reminder,
                topic=topic,
                clears=True,
            )
        )
    waits = {
        "delaying": creature.delaying,
        f"rides {fight.name_of(creature.mount)}": creature.mount,
    }
    waits |= {f"readied {word_readied(fight, creature.readied)}": True} if creature.readied else {}
    waits |= {f"{creature.height} ft up": creature.height}
    found += [Chip(text, "effect") for text, holds in waits.items() if holds]
    return found + _settings(creature)


def _settings(creature: Creature) -> list[Chip]:
    """What the GM has set and may forget, each with the button that takes it back."""
    word, found = quoted(creature.id), []
    if creature.hidden:
        found.append(("hidden", "reveal", f"reveal {word}"))
    if creature.opportunities != "ask" and not creature.dead:
        found.append((f"opportunities: {creature.opportunities}", "ask again", f"opportunities {word} ask"))
    return [Chip(text, "effect", deed=deed, command=command) for text, deed, command in found]


def rows(fight: Fight) -> list[Row]:
    shown = ("name", "side", "hp", "max_hp", "temp_hp", "nonlethal", "ac", "saves", "cmd", "initiative")
    return [
        Row(
            **{key: view[key] for key in shown},
            id=creature.id,
            word=quoted(creature.id),
            acting=fight.turn == creature.id,
            down=creature.is_down,
            dead=creature.dead,
            chips=chips(fight, creature),
            offers=[
                RowOffer(offer.label, f"{quoted(creature.id)} {offer.command}")
                for offer in out_of_turn(fight, creature)
            ],
        )
        for creature in fight.order
        for view in [shown_view(fight, creature)]
    ]
