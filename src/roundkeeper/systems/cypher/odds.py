"""What each level of Effort would buy, counted over the faces of the d20."""

import msgspec
from msgspec import Struct

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.totals import Total
from roundkeeper.engine.wording import word_part
from roundkeeper.systems.cypher.planning import Approach, Task, plan_for, with_effort
from roundkeeper.systems.cypher.rolls import FACES, not_below_zero
from roundkeeper.systems.cypher.scene import TRACK, Character, Scene, Table


class Prospect(Struct, frozen=True):
    effort: int  # on the roll
    difficulty: Total
    easing: Total  # what skill, assets and Effort take off it
    target: int
    amount: Total  # of a plain hit
    bonus: Total
    cost: Total
    successes: int  # of the 20 faces
    damage: int  # summed over the 20 faces
    warning: str

    @property
    def percent(self) -> int:
        return 100 * self.successes // len(FACES)

    @property
    def expected_damage(self) -> float:
        return self.damage / len(FACES)


class OddsRow(Struct, kw_only=True):
    """A prospect as a command's result gives it."""

    effort: int
    cost: int
    difficulty: int
    eased: int
    target: int
    percent: int
    amount: int
    expected_damage: float
    warning: str
    bonus: int
    parts: dict[str, list[str]]


def prospects(scene: Scene, actor: Character, task: Task, approach: Approach) -> list[Prospect]:
    """One for each level of Effort that is left after what goes on damage."""
    levels = range(approach.retry, actor.effort - approach.damage_effort + 1)
    return [_prospect(scene, actor, task, with_effort(approach, effort)) for effort in levels]


def _prospect(scene: Scene, actor: Character, task: Task, approach: Approach) -> Prospect:
    asked = plan_for(scene, actor, task, approach)
    plan = asked.in_truth
    outcomes = [plan.outcome(face) for face in FACES]
    cost, held = Total(0) if asked.hopeless else plan.cost, actor.pools[plan.stat]
    warning = ""
    if cost.value > held:
        warning = f"{f'Only {held}' if held else 'No'} {plan.stat.title()} left"
    elif cost.value == held > 0:
        warning = f"Empties {plan.stat.title()}: {TRACK[TRACK.index(actor.track) + 1]}"
    return Prospect(
        effort=approach.effort,
        difficulty=plan.difficulty,
        easing=Total.of(asked.steps.parts[len(task.difficulty.parts) :]),
        target=plan.target,
        amount=not_below_zero(plan.amount),
        bonus=plan.bonus,
        cost=cost,
        successes=sum(outcome.success for outcome in outcomes),
        damage=sum(plan.damage(outcome).value for outcome in outcomes),
        warning=warning,
    )


def tell_odds(table: Table, actor: Character, task: Task, approach: Approach) -> None:
    found = prospects(table.state, actor, task, approach)
    if not found:
        raise Refused(f"{actor.name}'s limit is Effort {actor.effort}, on the roll and on damage together.", "Effort")
    for each in found:
        damage = f", expected damage {each.expected_damage:g}" if task.purpose in ("attack", "defense") else ""
        rest = damage + (f". {each.warning}" if each.warning else "")
        numbers = (each.effort, each.cost, each.difficulty, each.target, each.percent)
        table.say("Effort {}: cost {}, difficulty {}, target {}, {}%{}.", *numbers, rest)
    table.result["odds"] = [msgspec.to_builtins(_row(each)) for each in found]


def _row(found: Prospect) -> OddsRow:
    totals = {
        "cost": found.cost,
        "difficulty": found.difficulty,
        "bonus": found.bonus,
        "eased": found.easing,
        "amount": found.amount,
    }
    return OddsRow(
        effort=found.effort,
        cost=found.cost.value,
        difficulty=found.difficulty.value,
        eased=-found.easing.value,
        target=found.target,
        percent=found.percent,
        amount=found.amount.value,
        expected_damage=found.expected_damage,
        warning=found.warning,
        bonus=found.bonus.value,
        parts={key: list(map(word_part, total.parts)) for key, total in totals.items()},
    )
