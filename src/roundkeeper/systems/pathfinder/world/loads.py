"""Carrying capacity. (Core, Additional Rules: Carrying Capacity)"""

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.slots import Amount
from roundkeeper.systems.pathfinder.combat.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.content.sizes import MEDIUM, SIZES
from roundkeeper.systems.pathfinder.content.steps import Modifier
from roundkeeper.systems.pathfinder.creatures.effects import Effect
from roundkeeper.systems.pathfinder.fight import Table
from roundkeeper.systems.pathfinder.slots import One

command = Commands("World")
_HEAVY_FROM_10 = (100, 115, 130, 150, 175, 200, 230, 260, 300, 350)  # four times as much for each 10 more
_ON_FOUR_LEGS = (1 / 4, 1 / 2, 3 / 4, 1, 1.5, 3, 6, 12, 24)  # by size


def load_limits(strength: int, size: int = MEDIUM, quadruped: bool = False) -> tuple[int, int, int]:
    """The most pounds in a light, a medium and a heavy load."""
    heavy = 10 * strength if strength < 10 else _HEAVY_FROM_10[strength % 10] * 4 ** (strength // 10 - 1)
    times = _ON_FOUR_LEGS[size] if quadruped else SIZES[size].carrying
    return int(heavy // 3 * times), int(heavy * 2 // 3 * times), int(heavy * times)


@command("carry <creature> <pounds> [quadruped]")
def carry(table: Table, creature: One, pounds: Amount, quadruped: bool = False) -> None:
    """Say what a creature carries in all. A medium or heavy load slows it, and limits Dexterity and skills."""
    light, medium, heavy = load_limits(creature.sheet.score("str") or 0, creature.sheet.size, quadruped)
    if pounds > 2 * heavy:
        table.breach(f"{creature.name} can lift {2 * heavy} pounds at most, and drag {5 * heavy}.", "carrying capacity")
    lift(table, creature, creature.effects_of("load"))
    load = (
        "light" if pounds <= light else "medium" if pounds <= medium else "heavy" if pounds <= heavy else "staggering"
    )
    table.say(
        "{} pounds is a {} load for {} (light to {}, medium to {}, heavy to {}).",
        pounds,
        load,
        creature,
        light,
        medium,
        heavy,
        topic="carrying capacity",
    )
    table.result |= {"load": load, "limits": [light, medium, heavy]}
    if load == "staggering":
        crawling = Modifier(
            to="speed", value=-((creature.sheet.form or creature.profile).speed or 0)
        )  # a turn buys one square
        lay_on(
            table,
            creature,
            Effect(name="overloaded", kind="load", grants=("heavy load", "denied-dex"), modifiers=(crawling,)),
        )
    elif load != "light":
        lay_on(table, creature, Effect(name=f"{load} load", kind="load", grants=(f"{load} load",)))
