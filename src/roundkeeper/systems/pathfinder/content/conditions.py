"""Conditions, and the feats and traits that the rules know."""

from functools import cache
from typing import Literal

from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.model.spell_facts import Facts
from roundkeeper.systems.pathfinder.model.steps import Modifier, Step


class Feature(Facts, frozen=True, kw_only=True):
    """A feat, trait or creature type. One with neither modifiers nor grants is asked for by name in a rule."""

    modifiers: tuple[Modifier, ...] = ()
    grants: tuple[str, ...] = ()
    status: Literal["automated", "printed"] = "automated"  # "printed": a block's totals already hold it


class Condition(Facts, frozen=True, kw_only=True):
    summary: str
    modifiers: tuple[Modifier, ...] = ()
    grants: tuple[str, ...] = ()
    implies: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    immunity: str = ""  # the word under which stat blocks list immunity to it
    reminder: str = ""  # what is left to the GM


@cache
def features() -> dict[str, Feature]:
    return load("features", Feature)


@cache
def conditions() -> dict[str, Condition]:
    return load("conditions", Condition, lambda condition: _check_grants(condition.grants))


def _check_grants(grants: tuple[str, ...]) -> None:
    for grant in grants:
        if grant not in features() and not grant.startswith(("immune:", "vulnerable:", "absorbs:", "strikes-as:")):
            raise ValueError(f'"{grant}" is not a feature')


def check_steps(steps: tuple[Step, ...]) -> None:
    for step in steps:
        _check_grants(step.grants)
        if unknown := set(step.conditions) - conditions().keys():
            raise ValueError(f'"{min(unknown)}" is not a condition')
        check_steps(step.each_turn + step.afterwards)
        if step.affliction:
            check_steps(step.affliction.does + step.affliction.later)


def as_adjective(condition: str) -> str:
    """What a creature with it is said to be."""
    return "bleeding" if condition == "bleed" else condition
