"""The tasks that a character can try, and the odds of each."""

from msgspec import Struct

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.slots import Amount
from roundkeeper.engine.totals import Total
from roundkeeper.systems.cypher.actions import require_able, require_alive, require_turn, take_turn
from roundkeeper.systems.cypher.events import BudgetSet, RetrySet
from roundkeeper.systems.cypher.kit import Weapon
from roundkeeper.systems.cypher.odds import tell_odds
from roundkeeper.systems.cypher.planning import OPTIONS, Approach, Task, armor_of, attack_on, level_of
from roundkeeper.systems.cypher.pools import Stat
from roundkeeper.systems.cypher.resolution import perform, report
from roundkeeper.systems.cypher.rolls import Outcome, Plan
from roundkeeper.systems.cypher.scene import Character, Opponent, Table
from roundkeeper.systems.cypher.slots import Anyone, DamageKind, Foe, Player, Steps, WeaponName

FREE_FEET, WALK_FEET, RUN_FEET = 10, 50, 100
RUN_DIFFICULTY = 4
command = Commands("Tasks")


class Feat(Struct, frozen=True, kw_only=True):
    """Any task that the GM sets."""

    stat: Stat
    difficulty: Steps
    against: Anyone | None = None

    def task(self, actor: Character) -> Task:
        difficulty, other = Total.flat("difficulty", self.difficulty), self.against.id if self.against else ""
        return Task(purpose="task", stat=self.stat, difficulty=difficulty, other=other)


class Attack(Struct, frozen=True, kw_only=True):
    foe: Foe
    weapon: WeaponName = ""
    stat: Stat = "might"
    damage: Amount = 0
    light: bool = False
    kind: DamageKind = ""

    def task(self, actor: Character) -> Task:
        if self.weapon:
            return attack_on(self.foe, actor.kit.weapons[self.weapon], self.weapon)
        return attack_on(self.foe, Weapon(damage=self.damage, stat=self.stat, light=self.light, kind=self.kind))


class Defense(Struct, frozen=True, kw_only=True):
    foe: Foe
    stat: Stat
    damage: Amount | None = None
    kind: DamageKind = ""
    pool: Stat | None = None

    def task(self, actor: Character) -> Task:
        damage = Total.flat(self.foe.name, self.foe.damage if self.damage is None else self.damage)
        aimed = actor.announced.pool if actor.announced and actor.announced.foe == self.foe.id else None
        return Task(
            purpose="defense",
            stat=self.stat,
            difficulty=level_of(self.foe),
            skill=f"{self.stat} defense",
            amount=damage + armor_of(actor, self.kind or self.foe.kind),
            other=self.foe.id,
            pool=self.pool or aimed,
        )


class Treatment(Struct, frozen=True, kw_only=True):
    patient: Player
    pool: Stat
    difficulty: Steps

    def task(self, actor: Character) -> Task:
        points = Total.flat("difficulty", self.difficulty)
        return Task(
            purpose="healing",
            stat="intellect",
            difficulty=points,
            skill="healing",
            amount=points,
            other=self.patient.id,
            pool=self.pool,
        )


_TASK = f"task <stat> difficulty <difficulty> [against <against>] {OPTIONS}"
_ATTACK = f"attack <foe> <stat> damage <damage> [light] [kind <kind>] [damage-effort <damage_effort>] {OPTIONS}"
_ARMED = f"attack <foe> with <weapon> [damage-effort <damage_effort>] {OPTIONS}"
_TREAT = f"treat <patient> <pool> difficulty <difficulty> {OPTIONS}"
_DEFEND = f"defend <foe> <stat> [damage <damage>] [kind <kind>] [to <pool>] {OPTIONS}"


@command(f"<actor> {_TASK}")
def try_task(table: Table, actor: Player, deed: Feat, approach: Approach) -> None:
    """Try a task: roll a d20 against three times the difficulty that is left after skill, assets and Effort."""
    perform(table, actor, deed.task(actor), approach)


@command(f"<actor> {_ATTACK}", f"<actor> {_ARMED}")
def attack(table: Table, actor: Player, deed: Attack, approach: Approach) -> None:
    """Attack an opponent, whose level is the difficulty. Each level of `damage-effort` adds 3 damage."""
    _require_standing(table, deed.foe)
    perform(table, actor, deed.task(actor), approach)


@command(f"<actor> {_DEFEND}")
def defend(table: Table, actor: Player, deed: Defense, approach: Approach) -> None:
    """An opponent attacks, and the player rolls to avoid its damage. This is not the round's task."""
    _require_standing(table, deed.foe)
    if deed.foe.loses_turn:
        table.breach(f"{deed.foe.name} is too impressed to attack: it loses its next turn.", "Effects")
    perform(table, actor, deed.task(actor), approach)


@command(f"<actor> {_TREAT}")
def treat(table: Table, actor: Player, deed: Treatment, approach: Approach) -> None:
    """Heal by skill: an Intellect task that restores as many points as the difficulty chosen, once a day."""
    patient = deed.patient
    require_alive(table, patient)
    if patient.treated == "healed":
        table.breach(f"{patient.name} has been treated today, and can be again on a new day.", "Healing")
    if patient.treated == "failed" and not approach.retry:
        table.breach(f"Treating {patient.name} has failed today, so another try is a retry, with Effort.", "Healing")
    perform(table, actor, deed.task(actor), approach)


@command(f"<actor> move <feet> [difficulty <difficulty>] {OPTIONS}")
def move(table: Table, actor: Player, feet: Amount, approach: Approach, difficulty: Steps | None = None) -> None:
    """Move: 10 feet is part of another task, 50 is a task, and 100 is a Speed task of difficulty 4."""
    if feet > RUN_FEET:
        table.breach(f"A character moves {RUN_FEET} feet in a round at most.", "Movement")
    if difficulty is None and feet <= WALK_FEET:
        if not (approach.cost or approach.using):
            _walk(table, actor, feet)
            return
        difficulty = 0  # an ability makes it a task to pay for, though it needs no roll
    perform(table, actor, _run(difficulty), approach)
    if table.result["success"]:
        table.say("{} moves {} feet.", actor, feet, topic="Movement", heard=ITS_PARTY)


def _run(difficulty: int | None = None) -> Task:
    steps = Total.flat("long move", RUN_DIFFICULTY) if difficulty is None else Total.flat("difficulty", difficulty)
    return Task(purpose="move", stat="speed", difficulty=steps, skill="running")


def _walk(table: Table, actor: Character, feet: int) -> None:
    if actor.feet_moved + feet <= FREE_FEET:
        require_alive(table, actor)
        require_turn(table, actor)
        if table.state.running:
            table.emit(BudgetSet(actor.id, actor.tasks_left, actor.feet_moved + feet))
        table.say("{} moves {} feet, as part of another task.", actor, feet, topic="Movement", heard=ITS_PARTY)
    else:
        require_able(table, actor)
        take_turn(table, actor)
        table.say("{} moves {} feet, which is a task.", actor, feet, topic="Movement", heard=ITS_PARTY)
    report(table, Plan(purpose="move", stat="speed", steps=Total(0)), Outcome(True), 0)


@command("no-retry <who>")
def forbid_retry(table: Table, who: Player) -> None:
    """Rule that a character's last task cannot be tried again. A reroll is still allowed."""
    table.emit(RetrySet(who.id, False))
    table.say("{} cannot retry that task.", who, topic="Retries", heard=ITS_PARTY)


@command(f"<actor> odds {_TASK}", reads_only=True)
def task_odds(table: Table, actor: Player, deed: Feat, approach: Approach) -> None:
    """For each level of Effort on a task: the cost after Edge and the exact chance."""
    tell_odds(table, actor, deed.task(actor), approach)


@command(f"<actor> odds {_ATTACK}", f"<actor> odds {_ARMED}", reads_only=True)
def attack_odds(table: Table, actor: Player, deed: Attack, approach: Approach) -> None:
    """Likewise for an attack, with the damage to expect."""
    tell_odds(table, actor, deed.task(actor), approach)


@command(f"<actor> odds {_DEFEND}", reads_only=True)
def defense_odds(table: Table, actor: Player, deed: Defense, approach: Approach) -> None:
    """Likewise for a defense."""
    tell_odds(table, actor, deed.task(actor), approach)


@command(f"<actor> odds {_TREAT}", reads_only=True)
def treatment_odds(table: Table, actor: Player, deed: Treatment, approach: Approach) -> None:
    """Likewise for healing by skill."""
    tell_odds(table, actor, deed.task(actor), approach)


@command(f"<actor> odds move {RUN_FEET} {OPTIONS}", reads_only=True)
def run_odds(table: Table, actor: Player, approach: Approach) -> None:
    """Likewise for a long move."""
    tell_odds(table, actor, _run(), approach)


def _require_standing(table: Table, foe: Opponent) -> None:
    if foe.out:
        table.breach(f"{foe.name} is already defeated.", "Opponents")
