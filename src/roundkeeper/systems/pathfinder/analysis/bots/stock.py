"""Which of a creature's spells, powers and magic items a bot can weigh."""

from functools import cache

from roundkeeper.systems.pathfinder.analysis.bots.spell_worth import is_weighed
from roundkeeper.systems.pathfinder.content.spells import Automation
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.rules.magic.effects import automation_of, facts_of
from roundkeeper.systems.pathfinder.rules.magic.items import kind_of, own_way, spell_in
from roundkeeper.systems.pathfinder.rules.magic.repertoire import (
    Means,
    repertoire,
    tradable_spells,
    trades_for,
    uses_left,
)
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.gear import Item
from roundkeeper.systems.pathfinder.stats.per_profile import kept_with

_WITHIN_A_ROUND = ("standard", "swift", "move", "full-round", "1 round")


def steps_of(automation: Automation) -> tuple[Step, ...]:
    return automation.does or (automation.zone.does if automation.zone else ())


def _is_usable(fight: Fight, spell: str) -> bool:
    facts, automation = facts_of(spell, fight), automation_of(fight, spell)
    if automation is None or facts.time not in _WITHIN_A_ROUND or facts.lasts == "concentration":
        return False
    if automation.again and automation.again.touch:  # the casting harms nobody
        return False
    area = automation.area or facts.area
    if automation.zone and (area is None or area.on_caster or area.shape in ("line", "wall")):
        return False
    return automation.summons or any(map(is_weighed, steps_of(automation)))


@cache
def _is_usable_as_bundled(spell: str) -> bool:
    return _is_usable(Fight(), spell)


def is_used(fight: Fight, spell: str) -> bool:
    is_own = spell in fight.defined or spell in fight.own_magic.spells
    return _is_usable(fight, spell) if is_own else _is_usable_as_bundled(spell)


def is_item_used(fight: Fight, owner: Creature, item: Item) -> bool:
    """A potion that heals, or a wand of a spell on its owner's list."""
    kind, spell = kind_of(item), spell_in(item)
    automation = automation_of(fight, spell) if kind else None
    if automation is None or automation.summons or not is_used(fight, spell):
        return False
    if kind == "potion":
        return any(step.heal for step in automation.does)
    return kind == "wand" and own_way(owner, spell) is not None


def castable(fight: Fight, actor: Creature) -> list[Means]:
    if not repertoire(actor) or actor.has("no-spells"):
        return []
    listed = [
        means
        for means in repertoire(actor)
        if not means.constant and uses_left(actor, means) != 0 and is_used(fight, means.spell)
    ]
    tradable = kept_with(actor.profile, "bot trades", lambda: tradable_spells(actor))
    listed += [means for spell in tradable if is_used(fight, spell) for means in trades_for(actor, spell, ())[:1]]
    return list({(means.spell, means.metamagic): means for means in reversed(listed)}.values())
