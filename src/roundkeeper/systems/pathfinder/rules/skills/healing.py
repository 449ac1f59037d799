"""Treating wounds, poison and disease. (Core, Skills: Heal)"""

from typing import Literal

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.rules.actions import acting, spend_use
from roundkeeper.systems.pathfinder.rules.asking import need
from roundkeeper.systems.pathfinder.rules.effects.rolls import report, skill_check
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.harm.damage import heal
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.space.space import within
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table

command = Commands("Checks")
TOPIC = "heal"


@command("<actor> treat <patient> <ailment> [bonus <bonus>]")
def treat(
    table: Table, actor: One, patient: One, ailment: Literal["wounds", "poison", "disease"], bonus: int = 0
) -> None:
    """Treat deadly wounds, once a day; or tend a poison or disease, with a Heal check beside each save against it."""
    if not within(table.state, actor, patient, max(5, actor.sheet.reach)):
        table.breach(f"{patient.name} is out of reach.", TOPIC)
    if ailment == "wounds":
        _treat_wounds(table, actor, patient, Total(0).plus("the GM's ruling", bonus))
        return
    with acting(table, actor, "standard"):
        kind = f"treated for {ailment}"
        table.say("{} tends {} against {}.", actor, patient, ailment, topic=TOPIC, heard=ITS_PARTY)
        if not patient.effects_of(ailment):  # a refusal would tell a player so
            table.remind("{} suffers no {}.", patient, ailment, topic=TOPIC)
        lift(table, patient, patient.effects_of(kind))
        lay_on(table, patient, Effect(name=kind, kind=kind, source=actor.id))


def _treat_wounds(table: Table, healer: Creature, patient: Creature, bonus: Total) -> None:
    if table.state.running:
        table.breach("Treating deadly wounds takes an hour, so it waits for the encounter's end.", TOPIC)
    spend_use(table, patient, "wounds treated", 1, "a healer's care")
    with acting(table, healer, "standard"):
        outcome = skill_check(table, healer, "heal", 20, "deadly wounds", bonus)
    report(table, outcome)
    if outcome.success:
        need(table, patient, "level", moves_odds=False)
        points = Total.flat("1 for each Hit Die", patient.profile.level)
        if outcome.margin >= 5:
            need(table, healer, "wis", moves_odds=False)
            points = points.plus("the healer's Wisdom", max(0, healer.sheet.modifier("wis")))
        heal(table, patient, points)
