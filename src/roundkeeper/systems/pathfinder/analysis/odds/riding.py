"""The damage that triggers and a monster's riders add to a hit."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from msgspec import structs

from roundkeeper.engine.loaded import weigh
from roundkeeper.engine.table import Library
from roundkeeper.systems.pathfinder.analysis.odds.loaded import Loaded
from roundkeeper.systems.pathfinder.analysis.odds.rehearsal import Planned
from roundkeeper.systems.pathfinder.model.abilities import Trigger
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.rules.attack.blow_damage import extras_on, tags_of
from roundkeeper.systems.pathfinder.rules.attack.on_hit import rider_tags, riders_on
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Hit
from roundkeeper.systems.pathfinder.rules.costs import uses_left
from roundkeeper.systems.pathfinder.rules.effects.situations import Situation
from roundkeeper.systems.pathfinder.rules.moments import set_off
from roundkeeper.systems.pathfinder.state.events import Damaged
from roundkeeper.systems.pathfinder.stats.holdings import Holding

Harm = tuple[int, int]  # lethal, nonlethal
_UNSURE = ("critical", "natural-20", "wounding", "sneak-attack", "exposed", "toggled", "charge")  # until it lands


def _on_a_hit(planned: Planned) -> Iterator[tuple[Holding, Trigger]]:
    attacker, weapon = planned.fight.creatures[planned.attacker], planned.blow.weapon
    if weapon.has("splash"):
        return
    riding = (attacker.sheet.riders.get(rider) for rider in riders_on(attacker, weapon))
    for holding in (*filter(None, riding), *weapon.holdings):
        yield from ((holding, each) for each in holding.ability.triggers if each.on == "hit")
    yield from attacker.sheet.triggers.get("hit", ())


def _harms_alone(trigger: Trigger) -> Trigger:
    does = (
        Step(on=each.on, only=each.only, choice=each.choice, damage=each.damage, kind=each.kind)
        for each in trigger.does
    )
    return structs.replace(trigger, does=tuple(each for each in does if each.damage), to_self=())


def _is_counted(planned: Planned, holding: Holding, trigger: Trigger, several: bool) -> bool:
    """What can run out is counted only for a single blow, and never if its holder may choose to keep it."""
    cost, spends = trigger.cost, uses_left(planned.fight.creatures[planned.attacker], holding, trigger.cost) is not None
    runs_out = spends or cost.action or cost.once_per or cost.recharge or trigger.ends_mark
    is_open = trigger.one_of or (trigger.optional and spends)
    return any(step.damage for step in trigger.does) and not (is_open or (several and runs_out))


def riding_on(planned: Planned, library: Library, hit: Hit, several: bool) -> list[dict[Harm, Fraction]]:
    """For each trigger that is counted, in the order that they come."""

    def harm_of(holding: Holding, trigger: Trigger, table: Loaded) -> Harm:
        attacker, target = table.state.creatures[planned.attacker], table.state.creatures[planned.target]
        weapon = planned.blow.weapon
        tags = rider_tags(weapon, hit) if holding.riders else tags_of(target, planned.blow, hit)
        extras = extras_on(table.state, attacker, target, planned.blow, hit)
        if hit.dealt and any("precision" in each.kind for each in extras):
            tags |= {"sneak-attack"}
        set_off(table, attacker, [(holding, trigger)], target, tags, {"multiplier": weapon.multiplier})
        wounds = [each for each in table.events if isinstance(each, Damaged) and each.who == target.id]
        nonlethal = sum(each.amount.value for each in wounds if "nonlethal" in each.kind)
        return sum(each.amount.value for each in wounds) - nonlethal, nonlethal

    counted = [each for each in _on_a_hit(planned) if hit.landed and _is_counted(planned, *each, several)]
    tables = partial(Loaded, planned.fight, library)
    return [weigh(tables, partial(harm_of, holding, _harms_alone(trigger))) for holding, trigger in counted]


def not_counted(planned: Planned, several: bool) -> Iterator[str]:
    """What a hit may bring beyond that."""
    fight, weapon = planned.fight, planned.blow.weapon
    attacker, target = fight.creatures[planned.attacker], fight.creatures[planned.target]
    yield from (rider for rider in riders_on(attacker, weapon) if rider not in attacker.sheet.riders)
    situation = Situation(fight, attacker, target, weapon.tags)
    for holding, trigger in _on_a_hit(planned):
        sure = [tag for tag in trigger.when if not any(word in tag for word in _UNSURE)]
        if not situation.suits(holding, sure) or (
            "toggled" in trigger.when and holding.key not in planned.blow.style.toggles
        ):
            continue
        if not _is_counted(planned, holding, trigger, several):
            yield holding.name
        elif trigger != _harms_alone(trigger):
            yield f"{holding.name}, but for its damage"
