"""Earning XP and spending it."""

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Amount
from roundkeeper.systems.cypher.actions import require_alive
from roundkeeper.systems.cypher.advancement import XP_PER_ADVANCE, Advance, advanced, objection
from roundkeeper.systems.cypher.events import Advanced, XpSet
from roundkeeper.systems.cypher.pools import Pools, Stat
from roundkeeper.systems.cypher.scene import Character, Table
from roundkeeper.systems.cypher.slots import LongLabel, Player, Share

command = Commands("Advancement")


@command("xp <points> [to <who>...]")
def award(table: Table, points: Amount, who: tuple[Player, ...] = ()) -> None:
    """Give XP to each character, or to those named."""
    earners = {each.id: each for each in who or table.state.characters}
    if not earners:
        raise Refused("No character is here to earn XP.")
    for character in earners.values():
        table.emit(XpSet(character.id, character.xp + points))
        table.say("{} gains {} XP, and has {}.", character, points, character.xp, topic="Advancement", heard=ITS_PARTY)


@command("<actor> advance pools <shares>...")
def advance_pools(table: Table, actor: Player, shares: tuple[Share, ...]) -> None:
    """For 4 XP, add 4 points to the pools: `might 3 speed 1`."""
    _buy(table, actor, Advance(pools=Pools.of(shares)), Pools.of(shares).worded())


@command("<actor> advance edge <stat>")
def advance_edge(table: Table, actor: Player, stat: Stat) -> None:
    """For 4 XP, add 1 to an Edge."""
    _buy(table, actor, Advance(edge=stat), f"1 {stat.title()} Edge")


@command("<actor> advance effort")
def advance_effort(table: Table, actor: Player) -> None:
    """For 4 XP, add 1 to Effort."""
    _buy(table, actor, Advance(effort=True), "a level of Effort")


@command("<actor> advance skill <skill>")
def advance_skill(table: Table, actor: Player, skill: LongLabel) -> None:
    """For 4 XP, become trained in a non-combat skill, or specialized if already trained."""
    _buy(
        table,
        actor,
        Advance(skill=skill),
        f"{'specialization' if actor.kit.training(skill) else 'training'} in {skill}",
    )


def _buy(table: Table, actor: Character, advance: Advance, gain: str) -> None:
    require_alive(table, actor)
    if reason := objection(actor, advance):
        table.breach(reason, "Advancement")
    if actor.xp < XP_PER_ADVANCE:
        table.breach(f"An advance costs {XP_PER_ADVANCE} XP, and {actor.name} has {actor.xp}.", "Advancement")
    after, tier = advanced(actor, advance), actor.tier
    table.emit(XpSet(actor.id, max(0, actor.xp - XP_PER_ADVANCE)))
    table.emit(
        Advanced(
            actor.id, after.pools, after.max_pools, after.edge, after.effort, after.kit, after.tier, after.advances
        )
    )
    table.say("{} gains {} ({} XP left).", actor, gain, actor.xp, tone="good", topic="Advancement", heard=ITS_PARTY)
    if actor.tier > tier:
        table.say("{} reaches tier {}.", actor, actor.tier, tone="good", topic="Advancement", heard=ITS_PARTY)
