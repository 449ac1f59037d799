"""One task for a whole group, in the open or in secret."""

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.cypher.planning import Approach, plan_for
from roundkeeper.systems.cypher.pools import Stat
from roundkeeper.systems.cypher.resolution import perform
from roundkeeper.systems.cypher.scene import Character, Table
from roundkeeper.systems.cypher.slots import LongLabel, Several, Steps
from roundkeeper.systems.cypher.tasks import Feat

command = Commands("Tasks")


@command("check <who> <stat> difficulty <difficulty> [secret] [skill <skill>]")
def group_check(
    table: Table, who: Several, stat: Stat, difficulty: Steps, skill: LongLabel = "", secret: bool = False
) -> None:
    """One task for each character of a group. With `secret` the dice are generated, and no player is asked or told."""
    able = [each for each in who if isinstance(each, Character) and not each.out]
    if not able:
        raise Refused("Only living characters roll. Try: check party intellect difficulty 3", "Opponents")
    feat, approach = Feat(stat=stat, difficulty=difficulty), Approach(skill=skill)
    with table.in_secret(secret):
        successes = table.each(able, lambda actor: (_in_secret if secret else _openly)(table, actor, feat, approach))
    table.result = {"succeeded": [actor.id for actor, success in zip(able, successes, strict=True) if success]}


def _openly(table: Table, actor: Character, feat: Feat, approach: Approach) -> bool:
    perform(table, actor, feat.task(actor), approach)
    return bool(table.result["success"])


def _in_secret(table: Table, actor: Character, feat: Feat, approach: Approach) -> bool:
    """It leaves the character as it was: a spent task, an effect or a reroll would show on the phone."""
    plan = plan_for(table.state, actor, feat.task(actor), approach)
    if plan.certain or plan.hopeless:
        success = plan.certain
        table.say("In secret, {} needs no roll at difficulty {}: {}.", actor, plan.difficulty, _verdict(success))
        return success
    rolled = table.roll(actor, "secret task", "1d20", plan.bonus)
    success = rolled.value >= plan.target
    sentence = "In secret, {} rolls {} at difficulty {}, target {}: {}."
    table.say(
        sentence,
        actor,
        rolled.total,
        plan.difficulty,
        plan.target,
        _verdict(success),
        tone="good" if success else "bad",
    )
    return success


def _verdict(success: bool) -> str:
    return "a success" if success else "a failure"
