"""Readied actions. (Core, Combat: Ready)"""

from typing import Literal

from roundkeeper.engine.audience import EVERYBODY, Audience
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.slots import Words
from roundkeeper.systems.pathfinder.rules.actions import acting, budget, mark
from roundkeeper.systems.pathfinder.rules.attack.strike import out_of_range, strike
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow
from roundkeeper.systems.pathfinder.rules.gear.wielding import choose_weapon, has_shots, needs_loading, wield
from roundkeeper.systems.pathfinder.rules.moments import Arrived, Attacking, Casting, Leaving, Order, listens
from roundkeeper.systems.pathfinder.rules.slots import AttackName, One
from roundkeeper.systems.pathfinder.rules.space.space import at_hand, box_of, reaches, reaches_from
from roundkeeper.systems.pathfinder.rules.turns.initiative import move_before_now
from roundkeeper.systems.pathfinder.rules.turns.rounds import require_encounter
from roundkeeper.systems.pathfinder.state.creature import Creature, Readied
from roundkeeper.systems.pathfinder.state.events import WaitSet
from roundkeeper.systems.pathfinder.state.fight import Fight, Table, in_order
from roundkeeper.systems.pathfinder.stats.arsenal import touch_attack
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

command = Commands("Timing")
Trigger = Literal["approaches", "attacks", "casts", "moves"]


def word_readied(fight: Fight, readied: Readied) -> str:
    what = {"attack": "an attack", "brace": "a braced weapon", "counterspell": "a counterspell", "other": "an action"}
    who = "" if readied.action == "other" else f"{fight.name_of(readied.watching) or 'a foe'} "
    return f"{what[readied.action]}, for when {who}{readied.trigger}"


def ready(table: Table, actor: Creature, readied: Readied) -> None:
    require_encounter(table.state)
    with acting(table, actor, "standard"):
        table.emit(WaitSet(actor.id, readied=readied))
        table.say(
            "{} readies {}.",
            actor,
            word_readied(table.state, readied),
            topic="ready",
            heard=Audience("{0} readies an action."),
        )


@command(
    "<actor> ready attack <target> when <watched> <trigger> [with <weapon>]",
    "<actor> ready attack <target> with <weapon> when <watched> <trigger>",
    "<actor> ready attack when anyone <trigger> [with <weapon>]",
)
def ready_attack(
    table: Table,
    actor: One,
    trigger: Trigger,
    target: One | None = None,
    watched: One | None = None,
    weapon: AttackName = "",
) -> None:
    """Ready an attack. It goes off just before its trigger, and moves the initiative count there."""
    chosen = choose_weapon(table.state, actor, None, weapon)
    if target is actor or watched is actor:
        raise Refused(f"{actor.name} cannot ready an attack against itself.", "ready")
    if needs_loading(actor, chosen):
        table.breach(f"{actor.name}'s {chosen.name} is not loaded.", "loading", hint=f"First: {actor.id} load")
    wield(table, actor, chosen)
    watching, aimed = watched.id if watched else "", target.id if target else ""
    ready(table, actor, Readied(action="attack", trigger=trigger, watching=watching, target=aimed, weapon=weapon))


@command("<actor> brace [with <weapon>]", "<actor> ready brace [with <weapon>]")
def brace(table: Table, actor: One, weapon: AttackName = "") -> None:
    """Set a weapon against a charge, for double damage."""
    chosen = choose_weapon(table.state, actor, None, weapon)
    if not chosen.has("brace"):
        table.breach(f"{chosen.name} is not a weapon that can be braced.", "brace")
    wield(table, actor, chosen)
    ready(table, actor, Readied(action="brace", trigger="charges", weapon=weapon))


@command("<actor> ready when <words>")
def ready_other(table: Table, actor: One, words: Words) -> None:
    """Ready any action, with a trigger in the GM's own words. `ID trigger` sets it off."""
    ready(table, actor, Readied(action="other", trigger=words))


@command("<actor> trigger")
def trigger(table: Table, actor: One) -> None:
    """Set off a readied action. The creature's next command is then taken out of turn."""
    if actor.readied is None:
        raise Refused(f"{actor.name} has nothing readied.", "ready")
    go_off(table, actor)
    budget(table, actor, swings=())
    mark(table, actor, "readied")


def go_off(table: Table, actor: Creature) -> None:
    table.say("{} takes its readied action.", actor, topic="ready", heard=EVERYBODY)
    table.emit(WaitSet(actor.id))
    if table.state.turn != actor.id:
        move_before_now(table, actor)


def watchers(fight: Fight, actor: Creature, *triggers: str) -> list[tuple[Creature, Readied]]:
    return [
        (each, readied)
        for each in in_order([each for each in fight.creatures.values() if each.readied])
        if (readied := each.readied) and readied.trigger in triggers and readied.action != "other" and each is not actor
        if readied.watching == actor.id or (not readied.watching and each.opposes(actor))
    ]


def _is_usable(fight: Fight, watcher: Creature, weapon: Weapon) -> bool:
    if weapon.hands == 2 and watcher.has("one-hand"):
        return False
    return at_hand(fight, watcher, weapon) and has_shots(watcher, weapon) and not needs_loading(watcher, weapon)


def _spring(table: Table, watcher: Creature, readied: Readied, actor: Creature, charging: bool = False) -> None:
    fight = table.state
    target = fight.creatures.get(readied.target, actor)
    if watcher.readied is None or readied.action == "counterspell" or watcher.has("no-attacks") or target is watcher:
        return
    weapon = choose_weapon(fight, watcher, target, readied.weapon)
    strikes_back = readied.trigger == "attacks" and watcher.has("readies-beyond-reach") and not weapon.ranged
    if not _is_usable(fight, watcher, weapon):
        return
    if out_of_range(fight, watcher, target, weapon, PLAIN) and not strikes_back:
        return
    question = phrase("{} {}. Does {} take its readied attack?", actor, readied.trigger, watcher)
    if table.ask(watcher, "readied attack", question, ("yes", "no")) == "yes":
        go_off(table, watcher)
        result = dict(table.result)
        multiplier = "braced", 2 if charging and weapon.has("brace") else 1
        with table.about(target):
            strike(table, watcher, target, Blow(weapon, multiplier=multiplier))
        table.result = result


@listens(Arrived, Order.READIED)
def on_approach(table: Table, moment: Arrived) -> None:
    fight, mover = table.state, moment.actor
    triggers = ("approaches", "charges") if moment.charging else ("approaches",)
    for watcher, readied in watchers(fight, mover, *triggers):
        weapon = choose_weapon(fight, watcher, None, readied.weapon)
        arm = touch_attack(watcher.sheet, "reach", False) if weapon.ranged else weapon
        here = box_of(fight, watcher)
        was_in_reach = here and moment.came_from and reaches_from(fight, watcher, arm, here, moment.came_from)
        if reaches(fight, watcher, arm, mover) and not was_in_reach:
            _spring(table, watcher, readied, mover, moment.charging)


def _on(kind: type[Leaving | Attacking | Casting], trigger: str) -> None:
    @listens(kind, Order.READIED)
    def on_trigger(table: Table, moment: Leaving | Attacking | Casting) -> None:
        for watcher, readied in watchers(table.state, moment.actor, trigger):
            _spring(table, watcher, readied, moment.actor)


_on(Leaving, "moves")
_on(Attacking, "attacks")
_on(Casting, "casts")
