"""Attacks of opportunity. (Core, Combat: Attacks of Opportunity)"""

from roundkeeper.engine.audience import EVERYBODY, everybody
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.rules.actions import budget, mark, marked
from roundkeeper.systems.pathfinder.rules.attack.attacks import report_hit
from roundkeeper.systems.pathfinder.rules.attack.maneuver_rolls import maneuver_check, obstacle_to
from roundkeeper.systems.pathfinder.rules.attack.strike import check_attack, strike
from roundkeeper.systems.pathfinder.rules.attack.style import STYLE, Style
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow
from roundkeeper.systems.pathfinder.rules.gear.wielding import choose_weapon, in_grip
from roundkeeper.systems.pathfinder.rules.maneuvers.weapon_maneuvers import disarm_with, trip_with
from roundkeeper.systems.pathfinder.rules.moments import Order, Provoking, listens
from roundkeeper.systems.pathfinder.rules.slots import One, Several
from roundkeeper.systems.pathfinder.rules.space.cover import cover_from
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.rules.space.space import adjacent, distance, threatens_with
from roundkeeper.systems.pathfinder.state.creature import Creature, Standing
from roundkeeper.systems.pathfinder.state.events import StandingAnswerSet
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.training import name_behind
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

command = Commands("Timing")
TOPIC = "attack of opportunity"


_HALT = "stand-still"  # the answer that halts a mover


def opportunities_left(creature: Creature) -> int:
    return 1 + creature.sheet.sum("opportunities") - creature.budget.opportunities


def why_no_opportunity(fight: Fight, foe: Creature, target: Creature) -> str:
    if not foe.can_act or foe.has("no-opportunities") or foe.has("confused"):
        return f"{foe.name} is in no state to make an attack of opportunity."
    if foe.has("flat-footed") and not foe.has("opportunities-flat-footed"):
        return f"{foe.name} is flat-footed, and has no Combat Reflexes."
    if opportunities_left(foe) <= 0:
        return f"{foe.name} has no attack of opportunity left this round."
    if not threatens_with(fight, foe, target):
        return f"{foe.name} does not threaten {target.name}."
    if cover_from(fight, foe, target, True) or not sees(fight, foe, target) or target.effects_of("swallowed"):
        return f"{target.name} has cover or total concealment from {foe.name}."
    return ""


def opportunists(fight: Fight, actor: Creature, moving: bool, among: list[Creature] | None = None) -> list[Creature]:
    """In initiative order. All of one round's movement is a single opportunity for each foe."""
    if not fight.running or actor.has("never-provokes"):
        return []
    return [
        foe
        for foe in (fight.foes_of(actor) if among is None else among)
        if foe.opportunities != "never" and not (moving and marked(actor, f"passed {foe.id}"))
        if not why_no_opportunity(fight, foe, actor)
    ]


def _options(fight: Fight, foe: Creature, actor: Creature, weapons: list[Weapon], moving: bool) -> list[str]:
    options = ["yes", "no", "always", "never"]
    if not actor.has("prone") and not obstacle_to(foe, actor, "trip"):
        options.append("trip")
    if in_grip(actor) and not obstacle_to(foe, actor, "disarm"):
        options.append("disarm")
    if moving and foe.has("halts-movers") and adjacent(fight, foe, actor) and not obstacle_to(foe, actor, "halt"):
        options.append(_HALT)
    others = dict.fromkeys(weapon.name for weapon in weapons if weapon.name != weapons[0].name)
    return [*options, *(f"with {name}" for name in others)]


def take_opportunity(table: Table, foe: Creature, actor: Creature, doing: str, moving: bool, choice: str = "") -> None:
    weapons = threatens_with(table.state, foe, actor)
    if moving:
        mark(table, actor, f"passed {foe.id}")
    if not choice and foe.opportunities == "ask":
        question = phrase(
            "{} {}. Does {} take an attack of opportunity?",
            actor,
            doing,
            foe,
            told="{0} provokes. Does {2} take an attack of opportunity?",
        )
        choice = table.ask(
            foe, f"opportunity on {actor.id}", question, _options(table.state, foe, actor, weapons, moving)
        )
    if choice in ("always", "never"):
        band = [each for each in table.state.order if each is foe or (foe.group and each.group == foe.group)]
        _set_standing_answer(table, band, "always" if choice == "always" else "never")
    if choice in ("no", "never"):
        return
    budget(table, foe, opportunities=foe.budget.opportunities + 1)
    table.say(
        "{} {}, and {} takes an attack of opportunity.",
        actor,
        doing,
        foe,
        topic=TOPIC,
        heard=everybody("{2} takes an attack of opportunity on {0}."),
    )
    weapon = next((each for each in weapons if choice == f"with {each.name}"), weapons[0])
    blow = Blow(weapon, tags=frozenset({"moving"} if moving else ()))
    with table.about(actor):
        if choice == "trip":
            trip_with(table, foe, actor, blow)
        elif choice == "disarm":
            disarm_with(table, foe, actor, blow)
        elif choice != _HALT:
            strike(table, foe, actor, blow)
        elif maneuver_check(table, foe, actor, "halt").success:
            mark(table, actor, "halted")
            table.say("{} can move no more this turn.", actor, topic=name_behind(foe.sheet, "halts-movers").lower())


@listens(Provoking, Order.OPPORTUNITY)
def offer_opportunities(table: Table, moment: Provoking) -> None:
    fight, actor = table.state, moment.actor
    was_standing = not actor.is_down
    result = dict(table.result)
    unplaced = []
    for foe in opportunists(fight, actor, moment.moving, moment.only):
        sure = moment.only is not None or (foe.opportunities == "always" and foe.id in actor.engaged)
        if table.played_by_bots and not (sure or foe.id in actor.engaged) and distance(fight, foe, actor) is None:
            continue
        if table.attended and not sure and distance(fight, foe, actor) is None:
            unplaced.append(foe)
        elif not (was_standing and actor.is_down) and not why_no_opportunity(fight, foe, actor):
            take_opportunity(table, foe, actor, moment.doing, moment.moving)
    _offer_without_map(table, moment, unplaced)
    table.result = result


def _offer_without_map(table: Table, moment: Provoking, foes: list[Creature]) -> None:
    """Only the GM knows who is near. One question serves for all, and none is asked of one who is out of melee."""
    actor = moment.actor
    if foes and not moment.likely and not any(foe.id in actor.engaged for foe in foes):
        table.remind(
            "{} {}, which provokes if a foe is in reach: FOE opportunity {}", actor, moment.doing, actor.id, topic=TOPIC
        )
        mark(table, actor, "provoked")
        return
    foes = sorted(foes, key=lambda foe: foe.id not in actor.engaged)
    while foes and not actor.is_down:
        question = f"{actor.name} {moment.doing}, which provokes. Who takes an attack of opportunity?"
        chosen = table.ask(actor, "who is in reach", question, ["nobody", *(foe.id for foe in foes)])
        if chosen == "nobody":
            return
        take_opportunity(table, table.state.creatures[chosen], actor, moment.doing, moment.moving, "yes")
        foes = [foe for foe in foes if foe.id != chosen and not why_no_opportunity(table.state, foe, actor)]


@command(f"<actor> opportunity <target> {STYLE}")
def opportunity(table: Table, actor: One, target: One, style: Style) -> None:
    """An attack of opportunity that the GM calls, for a provocation that the rules did not see."""
    obstacle = why_no_opportunity(table.state, actor, target)
    if obstacle and not (actor.profile.on_paper and "threaten" in obstacle):
        table.breach(obstacle, TOPIC)
    in_reach = threatens_with(table.state, actor, target)
    weapon = in_reach[0] if in_reach and not style.weapon else choose_weapon(table.state, actor, target, style.weapon)
    if weapon.ranged:
        table.breach("An attack of opportunity is a melee attack.", TOPIC)
    check_attack(table, actor, target, weapon, style)
    budget(table, actor, opportunities=actor.budget.opportunities + 1)
    table.say("{} takes an attack of opportunity.", actor, topic=TOPIC, heard=EVERYBODY)
    report_hit(table, strike(table, actor, target, Blow(weapon, style)))


def _set_standing_answer(table: Table, creatures: list[Creature], answer: Standing) -> None:
    for creature in creatures:
        table.emit(StandingAnswerSet(creature.id, answer))
    table.say("Attacks of opportunity by {}: {}.", ", ".join(creature.name for creature in creatures), answer)


@command("opportunities <who> <answer>")
def set_standing_answer(table: Table, who: Several, answer: Standing) -> None:
    """A standing answer to attacks of opportunity, for a creature, a group or a side."""
    _set_standing_answer(table, list(who), answer)
