"""The part of a character that is not its player's to say: the house rules set it, or the GM has.

Its dice are drawn from the character's id, so that asking again never rolls again.
"""

from collections import Counter
from random import Random
from typing import cast

from msgspec import structs

from roundkeeper import dice
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.builder.characters.advancement import wealth_at
from roundkeeper.systems.pathfinder.builder.characters.build import Build, Level, Method, Scores
from roundkeeper.systems.pathfinder.builder.characters.scores import DICE, roll_faces
from roundkeeper.systems.pathfinder.content.catalog import Catalog
from roundkeeper.systems.pathfinder.model.house import (
    ABILITY_SCORES,
    HIT_POINTS,
    POINT_BUY,
    STARTING_GOLD,
    STARTING_LEVEL,
)
from roundkeeper.systems.pathfinder.model.steps import ABILITIES
from roundkeeper.systems.pathfinder.play.rewards.experience import track_of
from roundkeeper.systems.pathfinder.state.fight import Fight

_THE_GMS = {
    "waived": "Only the GM waives a rule.",
    "homebrew": "The GM says which homebrew a character may use.",
    "npc": "Only the GM makes NPCs.",
    "magic_allowed": "Whether starting gold buys magic items is the GM's to say.",
    "gold": "Its starting gold is the GM's to say.",
    "xp": "Only the GM gives XP.",
    "track": "The XP track is the GM's to say.",
}


def _luck(build: Build, what: str) -> Random:
    return Random(f"{build.id or build.name} {what}")


def _draw(build: Build, what: str) -> dice.Draw:
    luck = _luck(build, what)
    return lambda sides: 1 + int(luck.random() * sides)


def starting_level(fight: Fight) -> int:
    return int(STARTING_LEVEL.value(fight))


def hit_die_shows(fight: Fight, build: Build, number: int, die: int) -> int | None:
    """At that level. Nothing for the average. A lucky level is as lucky in any class."""
    return {"maximum": die, "rolled": _draw(build, f"level {number}")(die)}.get(HIT_POINTS.value(fight))


def _first_scores(fight: Fight, filed: Build, chosen: Scores) -> Scores:
    method = cast(Method, ABILITY_SCORES.value(fight))
    assigned = chosen.assigned if chosen.method == method else {}
    if method == "purchase":
        return Scores(points=int(POINT_BUY.value(fight)), assigned=assigned)
    rolls = roll_faces([DICE[method]] * len(ABILITIES), _draw(filed, "scores"))
    return Scores(
        method=method, rolls=(filed.scores.method == method and filed.scores.rolls) or rolls, assigned=assigned
    )


def _first_gold(fight: Fight, filed: Build, levels: list[Level], catalog: Catalog) -> int | None:
    rule, first = STARTING_GOLD.value(fight), levels and catalog.classes.get(levels[0].class_name.lower())
    if rule.isdecimal():
        return int(rule)
    if starting_level(fight) > 1:
        return wealth_at(starting_level(fight))
    return dice.roll(first.gold, _draw(filed, "gold")).total if rule == "rolled" and first and first.gold else None


def on_the_terms(fight: Fight, build: Build, filed: Build, played: int, catalog: Catalog) -> Build:
    """`filed` is the character as its file has it, and `played` its level at the table: 0 for a new one."""

    def with_hit_points(number: int, level: Level) -> Level:
        old = filed.levels[number - 1] if number <= len(filed.levels) else None
        if old and old.class_name.lower() == level.class_name.lower() and (number <= played or old.hp is not None):
            return structs.replace(level, hp=old.hp)
        facts = catalog.classes.get(level.class_name.lower())
        return structs.replace(
            level, hp=hit_die_shows(fight, filed, number, facts.die) if facts and number > 1 else None
        )

    ruled = structs.replace(
        build.with_marks_of(filed),
        levels=[with_hit_points(*each) for each in enumerate(build.levels, 1)],
        **{name: getattr(filed, name) for name in _THE_GMS},
    )
    if played:
        return structs.replace(ruled, scores=structs.replace(filed.scores, assigned=build.scores.assigned))
    scores, gold = _first_scores(fight, filed, build.scores), _first_gold(fight, filed, build.levels, catalog)
    return structs.replace(ruled, scores=scores, gold=gold, track=track_of(fight))


def _found(build: Build) -> Counter[str]:
    return Counter(each.name for each in build.gear if each.found for _ in range(each.count))


def check_terms(sent: Build, shown: Build, ruled: Build, filed: Build) -> None:
    """Refuses an edit of what is not the player's. `shown` is what was edited, and `ruled` is `sent` on the terms."""
    for name, refusal in _THE_GMS.items():
        if getattr(sent, name) not in (getattr(shown, name), getattr(ruled, name)):
            raise Refused(refusal)
    method, *allowed = (structs.replace(each.scores, assigned={}) for each in (sent, shown, ruled))
    if method not in allowed:
        raise Refused("How ability scores are made, and what their dice show, is the GM's to say.")
    for at, level in enumerate(sent.levels):
        if level.hp not in (None, ruled.levels[at].hp, *(each.hp for each in shown.levels[at : at + 1])):
            raise Refused("A level's hit points come by the GM's rules.")
    if _found(sent) - _found(filed):
        raise Refused("Only the GM gives things for nothing.")
