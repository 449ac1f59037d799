"""The toggles that only make an attack better, which a bot switches on whenever it can pay for them."""

from roundkeeper.systems.pathfinder.rules.attack.toggles import is_on, toggles_of
from roundkeeper.systems.pathfinder.rules.costs import has_time_for, obstacles_to
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.sheet import Sheet
from roundkeeper.systems.pathfinder.stats.stacking import Tags
from roundkeeper.systems.pathfinder.stats.training import numbers_of


def is_boost(sheet: Sheet, holding: Holding) -> bool:
    ability, toggle = holding.ability, holding.ability.toggle
    if toggle is None or toggle.goes_with or toggle.cost.action not in (None, "free", "swift"):
        return False
    numbers = numbers_of(sheet, holding)
    harms = any("toggled" in each.when and any(step.damage for step in each.does) for each in ability.triggers)
    helps = numbers["attack"] or numbers["damage"] or harms or any("toggled" in each.when for each in ability.dice)
    return bool(helps) and min(numbers.values(), default=0) >= 0


def boosts_for(fight: Fight, actor: Creature, weapon: Tags, is_several: bool) -> tuple[str, ...]:
    """One that is paid for by the blow is kept for single attacks. Only one can take the swift action."""
    sheet, chosen, is_swift_free = actor.sheet, [], True
    for each in sheet.remember("bot boosts", lambda: [own for own in toggles_of(actor) if is_boost(sheet, own)]):
        toggle = each.ability.toggle
        if toggle is None or toggle.needs not in ("", *weapon) or is_on(actor, each.key):
            continue
        cost = toggle.cost
        is_limited = cost.action or cost.pool or cost.once_per or cost.recharge or each.ability.pool
        if (toggle.lasts == "blow" and is_several and is_limited) or any(obstacles_to(actor, each, cost, [])):
            continue
        if cost.action != "swift" or (is_swift_free and has_time_for(fight, actor, cost)):
            chosen.append(each.key)
            is_swift_free = is_swift_free and cost.action != "swift"
    return tuple(chosen)
