"""Telling the players what to roll, so that each can choose how to go about it."""

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.cypher.events import AnnouncedSet
from roundkeeper.systems.cypher.pools import Stat
from roundkeeper.systems.cypher.rolls import Plan
from roundkeeper.systems.cypher.scene import Announcement, Character, Table
from roundkeeper.systems.cypher.slots import Foe, Player, Several, SkillName, Steps

command = Commands("Tasks")


@command("announce <who> <stat> difficulty <difficulty> [skill <skill>]")
def announce_task(table: Table, who: Several, stat: Stat, difficulty: Steps, skill: SkillName = "") -> None:
    """Tell the players a task and its difficulty. Their phones show it with its odds, until they succeed."""
    able = [each for each in who if isinstance(each, Character) and not each.out]
    if not able:
        raise Refused("Only living characters roll.", "Opponents")
    for each in able:
        table.emit(AnnouncedSet(each.id, Announcement(stat=stat, difficulty=difficulty, skill=skill)))
        task = f"{stat.title()} task" + (f" ({skill})" if skill else "")
        table.say("{} is set a difficulty {} {}.", each, difficulty, task, topic="Difficulty", heard=ITS_PARTY)


@command("announce <defender> defend <foe> <stat> [to <pool>]")
def announce_attack(table: Table, defender: Player, foe: Foe, stat: Stat, pool: Stat | None = None) -> None:
    """Tell a player to defend. If that defense fails, the damage goes to the pool named. The level stays secret."""
    if foe.hidden:
        raise Refused(f"{foe.name} is hidden. Reveal it, or roll the defense for the player.", "Secrets")
    table.emit(AnnouncedSet(defender.id, Announcement(stat=stat, foe=foe.id, pool=pool)))
    aim = f", or lose {pool.title()}" if pool else ""
    table.say("{} must defend against {} with {}{}.", defender, foe, stat.title(), aim, heard=ITS_PARTY)


@command("announce nothing")
def take_back(table: Table) -> None:
    """Take back every task and attack that was announced."""
    withdraw(table)
    table.say("Nothing is announced now.")


def withdraw(table: Table, *, only_attacks: bool = False) -> None:
    for each in table.state.characters:
        if each.announced and (each.announced.foe or not only_attacks):
            table.emit(AnnouncedSet(each.id, None))


def is_announced(actor: Character, plan: Plan) -> bool:
    return actor.announced is not None and actor.announced.covers(plan)


def settle(table: Table, actor: Character, plan: Plan, success: bool, skill: str = "") -> None:
    """A task that has failed stays, for a retry with the same skill."""
    if actor.announced and actor.announced.covers(plan):
        again = structs.replace(actor.announced, failed=True, skill=skill or actor.announced.skill)
        table.emit(AnnouncedSet(actor.id, None if success or again.foe else again))
