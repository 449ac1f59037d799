"""Falls, weather, fire, acid, smoke, water and lack of air. (Core, Environment: Environmental Rules)"""

from typing import Annotated, Literal

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.slots import Amount
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.world import hazards
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.house import FLY_CHECKS
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.rules.asking import need
from roundkeeper.systems.pathfinder.rules.effects.positions import put
from roundkeeper.systems.pathfinder.rules.effects.rolls import ability_check, skill_check
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, kill, knock_prone, lay_on, lift
from roundkeeper.systems.pathfinder.rules.harm.damage import hurt, lose_hit_point
from roundkeeper.systems.pathfinder.rules.movement.wings import can_fly, fly_check
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, special
from roundkeeper.systems.pathfinder.rules.slots import One, Several, listed
from roundkeeper.systems.pathfinder.rules.space.space import box_of
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import Damaged, UsesSet, WaterSet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.burden import worn
from roundkeeper.systems.pathfinder.stats.checks import skill_bonus

command = Commands("World")
_MOST_FALL_DICE = 20
_SMOTHERED = "out of air"


@command("fall <creature> <feet> [jumping] [soft] [water] [by-wall]")
def fall(
    table: Table,
    creature: One,
    feet: Amount,
    jumping: bool = False,
    soft: bool = False,
    water: bool = False,
    by_wall: bool = False,
) -> None:
    """1d6 for each 10 feet. A deliberate jump, soft ground or deep water takes some away, as a wall does for a monk."""
    can_pull_out = can_fly(creature) and FLY_CHECKS.on(table.state) and feet >= 10
    if can_pull_out and fly_check(table, creature, 10, "to break its fall").success:
        table.say("{} breaks its fall of {} feet by flying.", creature, feet, topic="falling")
        if box := box_of(table.state, creature):
            put(table, creature, box._replace(z=max(0, box.z - feet // 5)))
    else:
        drop(table, creature, feet, jumping, soft, water, by_wall)


def drop(
    table: Table,
    creature: Creature,
    feet: int,
    jumping: bool = False,
    soft: bool = False,
    water: bool = False,
    by_wall: bool = False,
) -> None:
    table.say("{} {} {} feet.", creature, "jumps down" if jumping else "falls", feet, topic="falling")
    if box := box_of(table.state, creature):
        put(table, creature, box._replace(z=max(0, box.z - feet // 5)))
    if by_wall and (slowed := min(feet, creature.sheet.sum("more:feet fallen beside a wall"))):
        feet -= slowed
        table.say("The wall slows {}, so that it counts as {} feet.", creature, feet, topic="falling")
    dice, nonlethal, bruise = feet // 10, sum((jumping, soft)), 6
    if creature.dead or creature.has("feather fall") or creature.has("incorporeal"):
        dice = 0
    elif water:
        skill = max(("acrobatics", "swim"), key=lambda each: skill_bonus(creature.sheet, each).value)
        dives = jumping and skill_check(table, creature, skill, 15 + 5 * (feet // 50), "to dive").success
        dice, nonlethal, bruise = 0 if dives else max(0, dice - 2), 2, 3
    elif jumping and dice and skill_check(table, creature, "acrobatics", 15, "to land").success:
        dice -= 1
    dice = min(dice, _MOST_FALL_DICE)
    nonlethal = min(nonlethal, dice)
    if not (dice or creature.dead):
        table.say("{} is unhurt.", creature)
    if nonlethal:
        bruises = table.roll(creature, phrase("the fall, nonlethal"), f"{nonlethal}d{bruise}").total
        hurt(table, creature, bruises, frozenset({"nonlethal"}))
    if dice > nonlethal:
        amount = table.roll(creature, phrase("the fall"), f"{dice - nonlethal}d6").total
        if creature.has("blinking"):
            amount = amount.plus("blinking", amount.value // 2 - amount.value)
        dealt = hurt(table, creature, amount)
        if dealt and not water:
            knock_prone(table, creature)


@command("hazard <who> <name>")
def hazard(table: Table, who: Several, name: Annotated[str, listed("a hazard", lambda context: hazards(), 3)]) -> None:
    """One exposure to fire, lava, acid, cold, heat, smoke, deep water or a falling object. A rising DC is counted."""
    facts = hazards()[name]
    title = name.replace("-", " ")
    table.say("{}{}.", title.capitalize(), f", for {facts.every}" if facts.every else "", topic=title)

    def expose(creature: Creature) -> None:
        earlier = creature.used.get(name, 0) if facts.rises else 0
        cause = Cause(
            name=title,
            kind="hazard",
            save=facts.save,
            dc=facts.dc + earlier,
            on_save=facts.on_save,
            against=facts.against,
        )
        armored = any(item.kind == "armor" for item, _ in worn(creature.sheet))
        penalty = Total(0).plus("armor", facts.armor_penalty if armored else 0)
        resolve(Working(table, cause), facts.does, [creature], lambda target: penalty)
        if facts.rises:
            table.emit(UsesSet(creature.id, {**creature.used, name: earlier + 1}))

    table.each([each for each in who if not each.dead], expose)


@command("underwater <state>")
def underwater(table: Table, state: Literal["on", "off"]) -> None:
    """Fight under water: swings that do not pierce are at -2 and half damage, and shots at -2 for each 5 feet."""
    table.emit(WaterSet(state == "on"))
    table.say("The fight is {} water.", "under" if state == "on" else "out of the", topic="underwater combat")
    if state == "on":
        table.remind("Swim checks are the GM's to call. To count breath: air WHO off", topic="underwater combat")


@command("air <who> <state>")
def air(table: Table, who: Several, state: Literal["on", "off"]) -> None:
    """Cut off a creature's air, or give it back. It holds its breath, then checks each round, then dies."""
    for creature in who:
        lift(table, creature, creature.effects_of("breath"))
        if state == "on":
            table.say("{} can breathe.", creature)
        elif creature.has("no breath") or (table.state.underwater and creature.has("water breathing")):
            table.say("{} needs no air.", creature)
        else:
            need(table, creature, "con")
            rounds = (creature.sheet.score("con") or 10) * (60 if creature.has("hold breath") else 2)
            if creature.is_down:
                rounds = 0
            table.say("{} can hold its breath for {} rounds.", creature, rounds, topic="drowning")
            lay_on(
                table,
                creature,
                Effect(
                    name="holding its breath",
                    kind="breath",
                    amount=rounds,
                    each_turn=(Step(on="always", special="breath"),),
                ),
            )


@special("breath")
def run_out_of_air(table: Table, cause: Cause, creature: Creature) -> None:
    """The amount counts down the breath left, and below 0 it counts the checks made."""
    breath = creature.effects_of("breath")[0]
    if breath.name == _SMOTHERED:
        if creature.hp < 0:
            kill(table, creature)
        else:
            lose_hit_point(table, creature, _SMOTHERED)
    elif breath.amount > 0 or _holds_on(table, creature, 10 - breath.amount):
        alter(table, creature, breath, amount=breath.amount - 1)
    else:
        table.say("{} runs out of air.", creature, tone="bad", topic="drowning")
        was_down = creature.is_down
        if creature.hp > 0:
            table.emit(Damaged(creature.id, Total.flat(_SMOTHERED, creature.hp), "", creature.hp, 0, 0))
        alter(table, creature, breath, name=_SMOTHERED, conditions=("unconscious",))
        if was_down:
            lose_hit_point(table, creature, _SMOTHERED)


def _holds_on(table: Table, creature: Creature, dc: int) -> bool:
    tags = frozenset({"against:environment"})
    return ability_check(table, creature, "con", dc, "to hold its breath", tags=tags).success
