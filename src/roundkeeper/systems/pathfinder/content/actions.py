"""The book's table of actions in combat."""

from functools import cache

from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.model.spell_facts import Facts
from roundkeeper.systems.pathfinder.model.steps import Action


class ActionFacts(Facts, frozen=True, kw_only=True):
    type: Action
    provokes: bool = False
    uses: str = ""  # the key of an ability that plays it, for one who has that
    command: str = ""  # the verb that plays it; without one, `ID do NAME` does


@cache
def actions() -> dict[str, ActionFacts]:
    return load("actions", ActionFacts)
