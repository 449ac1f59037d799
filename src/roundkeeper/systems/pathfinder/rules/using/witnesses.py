"""Who sees and hears a use, and whom it reaches as it goes on."""

from collections.abc import Sequence

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.model.abilities import Use
from roundkeeper.systems.pathfinder.model.effects import Aim, Cause, Effect
from roundkeeper.systems.pathfinder.model.steps import Power
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lift
from roundkeeper.systems.pathfinder.rules.magic.aiming import named_in, within_area
from roundkeeper.systems.pathfinder.rules.outcomes.deeds import worked_out
from roundkeeper.systems.pathfinder.rules.outcomes.powers import inure, is_inured
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.rules.space.space import distance, within
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding

_FALTERING = {"heard": ("deafened", 20), "seen": ("blinded", 50)}  # (Core, Classes: Bardic Performance)


def witnesses(fight: Fight, creature: Creature, holder: Creature, perceived: Sequence[str], feet: int = 0) -> bool:
    if creature is holder:
        return True
    is_near = not feet or within(fight, holder, creature, feet)
    is_deaf = "heard" in perceived and creature.has("deafened")
    return is_near and not is_deaf and ("seen" not in perceived or sees(fight, creature, holder))


def check_witnesses(table: Table, actor: Creature, holding: Holding, use: Use, targets: list[Creature]) -> None:
    senses = " and ".join({"heard": "hear", "seen": "see"}[each] for each in use.perceived)
    for target in targets:
        if not witnesses(table.state, target, actor, use.perceived):
            table.breach(f"{target.name} must {senses} {actor.name} for {holding.name} to work.", holding.name)


def open_to(working: Working, actor: Creature, use: Use, power: Power, caught: list[Creature]) -> list[Creature]:
    """Of those in its area. One who is safe from it is passed over, where a named target would be refused."""
    fight = working.table.state
    caught = [each for each in caught if witnesses(fight, each, actor, use.perceived)]
    if use.safe_within:
        apart = ((each, distance(fight, actor, each)) for each in caught if each is not actor)
        caught = [each for each, feet in apart if feet is None or feet > use.safe_within]
    if not use.cost.once_per.startswith("target"):
        return caught
    return [each for each in caught if working.steps_for(power.does, each) and not is_inured(each, actor, power)]


def falters(table: Table, actor: Creature, holding: Holding, use: Use) -> bool:
    """One who cannot hear or see its own doing may fail at it."""
    for condition, chance in (_FALTERING[each] for each in use.perceived):
        if actor.has(condition):
            rolled = table.roll(actor, phrase("{} while {} (over {})", holding.name, condition, chance), "1d100")
            if rolled.value <= chance:
                table.say("{} is {}, and fails: {} on d%.", actor, condition, rolled.total, heard=ITS_PARTY)
                return True
    return False


def spare_those_who_saved(
    table: Table, actor: Creature, use: Use, power: Power, targets: list[Creature], saved: dict[str, bool]
) -> None:
    for target in targets if use.cost.once_per == "target-saved" else ():
        if saved.get(target.id, True):
            inure(table, target, actor, power)


def _is_under(creature: Creature, cause: Cause) -> bool:
    return any(effect.cause == cause for effect in creature.effects)


def builds_up(use: Use) -> bool:
    """Nobody need attend to it: it is paid for once, and befalls whoever is there at its end."""
    return bool(use.takes_rounds and not use.perceived)


def go_on(table: Table, actor: Creature, holding: Holding, use: Use, kept: Effect) -> bool:
    """A round of a use that is kept up has gone by. Return whether that completes it."""
    fight, cause = table.state, kept.cause
    if cause is None or not (use.perceived or use.takes_rounds):
        return False
    for creature in fight.order:
        if _is_under(creature, cause) and not witnesses(fight, creature, actor, use.perceived):
            table.say("{}: {} ends.", creature, kept.name)
            lift(table, creature, [effect for effect in creature.effects if effect.cause == cause])
    holding = holding.choosing(cause.choice)
    power, working = worked_out(holding, use, Figures(actor.sheet, holding)), Working(table, cause)
    aim = kept.aim or Aim()
    is_around_it = use.takes_rounds and not (builds_up(use) and power.area and not (actor.at and power.area.on_caster))
    caught = (
        within_area(fight, actor, power.area, cause, Aim() if is_around_it else aim)
        if power.area
        else named_in(fight, aim)
    )
    present = [each for each in open_to(working, actor, use, power, caught) if not each.dead]
    if not use.takes_rounds:
        reached = [each for each in present if power.area and not _is_under(each, cause)]
    elif builds_up(use):
        if kept.amount < use.takes_rounds:
            return False
        reached = [each for each in present if power.area or witnesses(fight, each, actor, (), power.feet)]
    else:
        reached = [each for each in present if each.id in aim.targets and witnesses(fight, each, actor, (), power.feet)]
        if kept.amount < use.takes_rounds:
            alter(table, actor, kept, aim=Aim(targets=tuple(each.id for each in reached)))
            return False
    if use.takes_rounds:
        table.say("{} completes {}.", actor, kept.name, topic=kept.name, heard=ITS_PARTY)
    # What a completed use leaves behind outlasts it, so that has a cause of its own.
    working = Working(table, structs.replace(cause, key="")) if use.takes_rounds else working
    spare_those_who_saved(table, actor, use, power, reached, resolve(working, power.does, reached))
    return bool(use.takes_rounds)
