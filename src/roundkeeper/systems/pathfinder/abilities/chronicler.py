"""A new save, and an ally's action out of turn. (Core, Prestige Classes: Pathfinder Chronicler)"""

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.rules.actions import ONLY_A_MOVE, mark
from roundkeeper.systems.pathfinder.rules.costs import pay
from roundkeeper.systems.pathfinder.rules.effects.vitals import lift
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import saves_against
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special
from roundkeeper.systems.pathfinder.rules.telling_uses import tell_use
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table

_STANDARD_FROM = 9  # the class level


@procedure("save anew")
def save_anew(using: Using) -> None:
    """It takes no action, so it also serves one who cannot act."""
    table, actor, name = using.table, using.actor, using.holding.name
    causes = {each.name: each.cause for each in actor.effects if each.cause and each.cause.save and each.cause.dc}
    causes = {label: cause for label, cause in causes.items() if not cause.harmless}
    if not causes:
        raise Refused(f"{actor.name} is under nothing that allows a save.", name)
    numbered = [f"effect {number}" for number, _ in enumerate(causes, 1)]  # their names are the GM's to know
    question = phrase("Against which does {} save anew?", actor)
    cause = causes[table.ask(actor, "effect", question, list(causes), numbered)]
    tell_use(table, actor, using.holding)
    pay(table, actor, using.holding, using.use.cost, [])
    if saves_against(table, cause, actor):
        table.say("{} shakes off {}.", actor, cause.name, tone="good")
        lift(table, actor, [each for each in actor.effects if each.cause == cause])


@special("act at once")
def act_at_once(table: Table, cause: Cause, target: Creature) -> None:
    mark(table, target, "readied", *[ONLY_A_MOVE] * (cause.caster_level < _STANDARD_FROM))
