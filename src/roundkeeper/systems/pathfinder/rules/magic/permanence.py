"""The one spell of a kind that a master of its school keeps for good. (Core, Classes: Arcane Schools)"""

from msgspec import structs

from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.rules.turns.upkeep import end_effects
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import ZoneEnded
from roundkeeper.systems.pathfinder.state.fight import Table

PERMANENT = "permanent"


def perhaps_for_good(table: Table, caster: Creature, cause: Cause) -> Cause:
    """Making it permanent ends the last one that was."""
    question = phrase("How long does {} last?", cause.name)
    if not cause.may_stay or table.ask(caster, "permanence", question, ["as usual", PERMANENT]) != PERMANENT:
        return cause

    def is_the_last(other: Cause | None) -> bool:
        return bool(other and (other.source, other.may_stay, other.lasts) == (caster.id, cause.may_stay, PERMANENT))

    end_effects(table, lambda effect: is_the_last(effect.cause))
    for zone in [each for each in table.state.zones if is_the_last(each.cause)]:
        table.emit(ZoneEnded(zone.id))
    table.say("{} makes {} permanent.", caster, cause.name)
    return structs.replace(cause, lasts=PERMANENT, sustained=False)
