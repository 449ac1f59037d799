"""The class features that a creature may use now, for the menu, each with its uses left."""

from collections.abc import Iterator

from roundkeeper.engine.language import quoted
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.abilities.performance import (
    PERFORMANCES,
    performance_of,
    performance_pool,
    performances_of,
    starting_action,
)
from roundkeeper.systems.pathfinder.abilities.rage import rage_of, rage_pool, rage_powers
from roundkeeper.systems.pathfinder.abilities.rage_powers import USED_POWERS, pool_of
from roundkeeper.systems.pathfinder.model.offer import Needs, Offer
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.class_traits import Pool

GROUP = "Class"


def feature_offers(actor: Creature) -> Iterator[Offer]:
    for chapter in (_barbarian, _bard):
        yield from chapter(actor)


def _counted(
    actor: Creature, pool: Pool | None, label: str, command: str, needs: Needs = "", detail: str = "", cost: int = 1
) -> Offer:
    left = None if pool is None else actor.left_of(pool) // cost
    detail = ", ".join(filter(None, ("" if left is None else f"×{left}", detail)))
    return Offer(GROUP, label, command, needs, detail, left == 0)


def _rounds_left(actor: Creature, pool: Pool) -> str:
    return f"{counted(actor.left_of(pool), 'round')} left"


def _barbarian(actor: Creature) -> Iterator[Offer]:
    if (pool := rage_pool(actor.profile)) is None:
        return
    if not rage_of(actor):
        yield _counted(actor, pool, "Rage", "rage")
        return
    yield Offer(GROUP, "End rage", "end-rage", detail=_rounds_left(actor, pool))
    for name in (each for each in USED_POWERS if each in rage_powers(actor.profile)):
        needs: Needs = "target" if name == "intimidating glare" else ""
        command = f"rage-power {quoted(name)}{' {}' if needs else ''}"
        yield _counted(actor, pool_of(name), name.capitalize(), command, needs, USED_POWERS[name].action)


def _bard(actor: Creature) -> Iterator[Offer]:
    if (pool := performance_pool(actor.profile)) is None:
        return
    if performance_of(actor):
        yield Offer(GROUP, "End performance", "end-performance", detail=_rounds_left(actor, pool))
    for name in performances_of(actor.profile):
        facts, command = PERFORMANCES[name], f"perform {quoted(name)}"
        detail = "by hand" if facts.reminder else starting_action(actor.profile)
        if name == "inspire competence":
            yield _counted(actor, pool, "Inspire competence…", "perform", "form", detail)
        elif facts.aimed:
            yield _counted(actor, pool, name.capitalize(), f"{command} on {{}}", "targets", detail)
        else:
            yield _counted(actor, pool, name.capitalize(), command, detail=detail)
