"""A monster's summons and its crush, which named functions carry out."""

from collections.abc import Iterator
from functools import partial

from roundkeeper.systems.pathfinder.abilities.monsters.crush import LANDING
from roundkeeper.systems.pathfinder.abilities.monsters.summon import CALLING, creature_called
from roundkeeper.systems.pathfinder.analysis.bots.routes import step_clear
from roundkeeper.systems.pathfinder.analysis.bots.spell_worth import Option, Scales, mean_of
from roundkeeper.systems.pathfinder.analysis.bots.summons import worth_of_ally
from roundkeeper.systems.pathfinder.analysis.bots.trying import Bench, attempt
from roundkeeper.systems.pathfinder.model.abilities import Use
from roundkeeper.systems.pathfinder.model.calls import calls_of
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN, Style
from roundkeeper.systems.pathfinder.rules.costs import uses_left
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming
from roundkeeper.systems.pathfinder.rules.outcomes.deeds import cause_behind, worked_out
from roundkeeper.systems.pathfinder.rules.space.space import within
from roundkeeper.systems.pathfinder.rules.using.uses import use_ability
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding


def _is_plain(use: Use) -> bool:
    """A choice among all of a kind is the GM's."""
    return use.procedure == LANDING or (use.procedure == CALLING and not any(each.up_to_cr for each in calls_of(use)))


def monster_powers(actor: Creature) -> list[Holding]:
    def chosen() -> list[Holding]:
        return [each for each in actor.sheet.active.values() if each.ability.use and _is_plain(each.ability.use)]

    return actor.sheet.remember("bot monster powers", chosen)


def _summon(table: Bench, actor: Creature, holding: Holding, name: str) -> bool:
    is_safe = step_clear(table, actor)
    return actor.can_act and attempt(table, use_ability, actor, holding, Aiming(), Style(defensively=not is_safe), name)


def _summons(scales: Scales, holding: Holding, use: Use) -> Iterator[Option]:
    table, actor = scales.table, scales.actor
    for call in () if actor.has("summoned") else calls_of(use):
        if profile := creature_called(table, actor, call.creature):
            worth = worth_of_ally(scales, profile, scales.rounds_left - 1) * mean_of(str(call.count))
            yield Option(worth * call.chance / 100, partial(_summon, table, actor, holding, call.creature))


def _crushes(scales: Scales, holding: Holding, use: Use) -> Iterator[Option]:
    actor, figures = scales.actor, Figures(scales.actor.sheet, holding)
    power = worked_out(holding, use, figures)
    cause = cause_behind(actor, holding, power, figures)
    for foe in (each for each in scales.foes if within(scales.fight, actor, each, actor.sheet.reach)):
        crush = partial(attempt, scales.table, use_ability, actor, holding, Aiming(targets=((foe,),)), PLAIN)
        yield Option(scales.worth(cause, power.does, foe), crush)


def monster_options(scales: Scales) -> Iterator[Option]:
    for holding in monster_powers(scales.actor) if scales.foes else ():
        if (use := holding.ability.use) and uses_left(scales.actor, holding, use.cost) != 0:
            yield from (_summons if use.procedure == CALLING else _crushes)(scales, holding, use)
