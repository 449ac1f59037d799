"""Starting, keeping, using and escaping a grapple. (Core, Combat: Grapple; Bestiary: Grab, Rake)"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec import structs

from roundkeeper.engine.audience import EVERYBODY, everybody
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.rules.actions import (
    acting,
    actions_left,
    budget,
    is_turn_of,
    mark,
    marked,
    provoke,
    spend,
)
from roundkeeper.systems.pathfinder.rules.asking import filled, need
from roundkeeper.systems.pathfinder.rules.attack.attacks import check_attack_reach, make_swings
from roundkeeper.systems.pathfinder.rules.attack.blow_damage import deal_damage
from roundkeeper.systems.pathfinder.rules.attack.holds import (
    LIMB_HOLD,
    constrict,
    draw_in,
    held_by,
    holders_of,
    take_hold,
)
from roundkeeper.systems.pathfinder.rules.attack.maneuver_rolls import maneuver_check, odds_of
from roundkeeper.systems.pathfinder.rules.attack.on_hit import apply_riders, free_maneuver
from roundkeeper.systems.pathfinder.rules.attack.routines import swings_with
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN, Style, take_stances
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow, Hit
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map, put
from roundkeeper.systems.pathfinder.rules.effects.rolls import (
    Check,
    ability_check,
    check,
    report,
    skill_check,
    with_cause,
)
from roundkeeper.systems.pathfinder.rules.effects.vitals import HOLDS, alter, lay_on, lift
from roundkeeper.systems.pathfinder.rules.gear.wielding import choose_weapon, free_hands
from roundkeeper.systems.pathfinder.rules.maneuvers.weapon_maneuvers import MANEUVER, attempt, check_possible
from roundkeeper.systems.pathfinder.rules.moments import HoldKept, announce, occur
from roundkeeper.systems.pathfinder.rules.movement.moves import check_distance
from roundkeeper.systems.pathfinder.rules.movement.travel import Journey, check_way, plan, speed_of, travel
from roundkeeper.systems.pathfinder.rules.slots import At, One
from roundkeeper.systems.pathfinder.rules.space.space import at_hand, is_open
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.checks import skill_bonus
from roundkeeper.systems.pathfinder.stats.defenses import maneuver_bonus
from roundkeeper.systems.pathfinder.stats.stacking import Bonus
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

command = Commands("Maneuvers")
MAINTAINING, ESCAPING = frozenset({"maintaining"}), frozenset({"escaping"})
KEEP = "[on <target>] [total <total>] [bonus <bonus>]"


def full_hands(actor: Creature) -> Bonus:
    return Bonus("without two free hands", -4 if actor.profile.type == "humanoid" and free_hands(actor) < 2 else 0)


@command(f"<actor> grapple <target> {MANEUVER}")
def grapple(table: Table, actor: One, target: One, style: Style) -> None:
    """Take hold of a foe. Both are then grappled, and the hold must be maintained each round."""
    check_possible(table, actor, target, "grapple")
    if actor.effects_of("holding", target.id) or actor.effects_of("held", target.id):
        verb = "maintain" if actor.effects_of("holding", target.id) else "escape reverse"
        raise Refused(
            f"{actor.name} and {target.name} are already grappling.", "grapple", hint=f"Try: {actor.id} {verb}"
        )
    with acting(table, actor, "standard"):
        take_stances(table, actor, style)
        check_attack_reach(table, actor, target, style)
        if attempt(table, actor, target, "grapple", style, full_hands(actor), safe=actor.has("grab")).success:
            take_hold(table, actor, target)


@command("<actor> grab <how>")
def choose_grab(table: Table, actor: One, how: Literal["one-limb", "bodily"]) -> None:
    """How it holds from now on. With one limb it takes -20 to start and keep a hold, but is not grappled itself."""
    if not actor.has("grab"):
        raise Refused(f"{actor.name} has no grab attack.", "grab")
    if held_by(table.state, actor):
        table.breach(f"{actor.name} chooses how to hold before it grabs.", "grab", hint=f"First: {actor.id} release")
    lift(table, actor, actor.effects_of(LIMB_HOLD))
    if how == "one-limb":
        penalty = Modifier(to="cmb", value=-20, when=("maneuver:grapple", "!escaping"))
        lay_on(table, actor, Effect(name="holds with one limb", kind=LIMB_HOLD, modifiers=(penalty,)))
    table.say(
        "{} will hold with {}.", actor, "one limb, at -20" if how == "one-limb" else "its whole body", topic="grab"
    )


def victim_of(fight: Fight, actor: Creature, target: Creature | None) -> Creature:
    victims = [each for each in held_by(fight, actor) if target is None or each is target]
    if not victims:
        raise Refused(f"{actor.name} does not hold {target.name if target else 'anybody'}.", "grapple")
    return victims[0]


def held_since_earlier(fight: Fight, actor: Creature, victim: Creature) -> bool:
    return actor.effects_of("holding", victim.id)[0].began < fight.turns or not fight.running


def keeping_bonuses(fight: Fight, actor: Creature, victim: Creature) -> tuple[Bonus, ...]:
    settled = Bonus("already holding", 5 if held_since_earlier(fight, actor, victim) else 0, "circumstance")
    return settled, full_hands(actor)


def tying_penalty(victim: Creature) -> Bonus:
    return Bonus("tying up", 0 if victim.has("pinned") or victim.has("helpless") else -10)


@contextmanager
def maintaining(
    table: Table,
    actor: Creature,
    victim: Creature,
    style: Style,
    *extra: Bonus,
    wounds: bool = False,
    free: bool = False,
) -> Iterator[bool]:
    """The check that keeps a hold. With Greater Grapple it is a move action, and one success of two is enough.

    A hold made by grab deals its attack's damage with each success, unless the block itself `wounds` the victim.
    """
    fight, quick = table.state, actor.has("holds-as-move")
    limb = actor.effects_of("holding", victim.id)[0].limb
    is_secure = marked(actor, f"kept {victim.id}") or (quick and not held_since_earlier(fight, actor, victim))
    with acting(table, actor, "free" if free else "move" if quick else "standard"):
        occur(table, "struggle", actor, victim)
        if not actor.effects_of("holding", victim.id):  # that has ended the hold
            yield False
            return
        bonuses = (*keeping_bonuses(fight, actor, victim), *extra)
        outcome = maneuver_check(table, actor, victim, "grapple", style, bonuses, MAINTAINING)
        report(table, outcome)
        if outcome.success:
            mark(table, actor, f"kept {victim.id}")
        elif not is_secure and not (quick and fight.running and "move" in actions_left(fight, actor)):
            let_go(table, actor, victim, "loses hold of")
        yield outcome.success
        if outcome.success and actor.effects_of("holding", victim.id) and not victim.effects_of("swallowed"):
            for weapon in actor.arsenal.named(limb)[:1] if limb and actor.has("grab") and not wounds else ():
                crush(table, actor, victim, weapon, PLAIN)
            if not victim.dead:
                constrict(table, actor, victim)
            announce(table, HoldKept(actor, victim))


def let_go(table: Table, holder: Creature, victim: Creature, verb: str) -> None:
    table.say("{} {} {}.", holder, verb, victim, topic="grapple")
    lift(table, holder, holder.effects_of("holding", victim.id))


def squeezing_weapon(table: Table, actor: Creature, victim: Creature, name: str) -> Weapon:
    """Unless one is named: the attack that made the hold, or else a natural attack, or bare hands."""
    arsenal, limb = actor.arsenal, actor.effects_of("holding", victim.id)[0].limb
    if name:
        weapon = choose_weapon(table.state, actor, victim, name)
    else:
        naturals = [weapon for weapon in arsenal.weapons if weapon.natural and not weapon.ranged]
        naturals = [weapon for weapon in naturals if at_hand(table.state, actor, weapon)]
        choices = [
            *(arsenal.named(limb) if limb else ()),
            *naturals,
            *arsenal.named("unarmed strike"),
            *arsenal.weapons,
        ]
        weapon = min(choices, key=lambda each: not each.harms)
    if weapon.hands == 2 or weapon.ranged or not at_hand(table.state, actor, weapon):
        table.breach(
            "In a grapple, only an unarmed strike, a natural attack or a one-hand weapon deals damage.", "grapple"
        )
    return weapon


def crush(table: Table, actor: Creature, victim: Creature, weapon: Weapon, style: Style) -> None:
    """A weapon's damage, with its poison and the like but none of its free maneuvers."""
    blow = Blow(weapon, Style(nonlethal=style.nonlethal, lethal=True, damage=style.damage))
    dealt = deal_damage(table, actor, victim, blow, Hit(True))
    riders = tuple(rider for rider in weapon.riders if not free_maneuver(actor, rider))
    apply_riders(table, actor, victim, structs.replace(weapon, riders=riders), Hit(True, dealt=dealt))


@command(f"<actor> maintain damage [with <weapon>] [nonlethal] [damage <damage>] {KEEP}")
def maintain_damage(table: Table, actor: One, style: Style, target: One | None = None) -> None:
    """Keep the hold, and deal the damage of an unarmed strike, a natural attack or a one-hand weapon."""
    victim = victim_of(table.state, actor, target)
    weapon = squeezing_weapon(table, actor, victim, style.weapon)
    with maintaining(table, actor, victim, style, wounds=True) as kept:
        if kept:
            crush(table, actor, victim, weapon, style)


@command(f"<actor> maintain pin {KEEP}")
def maintain_pin(table: Table, actor: One, style: Style, target: One | None = None) -> None:
    """Keep the hold, and pin the foe. The one who pins loses its Dexterity bonus to AC."""
    victim = victim_of(table.state, actor, target)
    with maintaining(table, actor, victim, style) as kept:
        if kept:
            table.say("{} pins {}.", actor, victim, topic="pinned", heard=EVERYBODY)
            alter(table, victim, victim.effects_of("held", actor.id)[0], conditions=("pinned",))
            alter(table, actor, actor.effects_of("holding", victim.id)[0], grants=("denied-dex",))


@command(f"<actor> maintain move [<squares>...] [placing <spot>] {KEEP}")
def maintain_move(
    table: Table,
    actor: One,
    style: Style,
    squares: tuple[At, ...] = (),
    spot: At | None = None,
    target: One | None = None,
) -> None:
    """Keep the hold, and go up to half speed to the square named. `placing` says where the foe ends up."""
    fight = table.state
    victim = victim_of(fight, actor, target)
    if actor.at and not (squares or spot):
        raise Refused(f"Say where {actor.name} goes, as X,Y.", "grapple")
    strides = [
        stride._replace(through=tuple(each for each in stride.through if each is not victim))
        for stride in plan(fight, actor, squares)
    ]
    journey = Journey(mover=actor, strides=strides, verb="drags its foe", dragging=True, toward=victim.id)
    check_way(table, journey)
    check_distance(table, journey, speed_of(fight, actor) // 10 * 5, "grapple")
    with maintaining(table, actor, victim, style) as kept:
        if kept:
            mark(table, actor, f"passed {victim.id}")
            arrived = travel(table, journey) if strides or not actor.at else True
            _set_down(table, actor, victim, spot if arrived else None)


def _set_down(table: Table, actor: Creature, victim: Creature, spot: Square | None) -> None:
    fight = table.state
    if spot:
        here = on_map(fight, actor)
        there = on_map(fight, victim).moved_to(spot)
        if max(here.gaps(there)) > 1 or not is_open(fight, victim, there):
            table.breach(f"{spot[0]},{spot[1]} is no open space beside {actor.name}.", "grapple")
        put(table, victim, there)
    elif not draw_in(table, actor, victim):
        let_go(table, actor, victim, "has no room to keep hold of")
    if victim.at:
        table.say("{} is now at {},{}.", victim, *victim.at)


@command(f"<actor> maintain tie-up {KEEP}")
def maintain_tie_up(table: Table, actor: One, style: Style, target: One | None = None) -> None:
    """Keep the hold and bind the foe, at -10 unless it is pinned. The bonds hold at DC 20 + CMB."""
    victim = victim_of(table.state, actor, target)
    with maintaining(table, actor, victim, style, tying_penalty(victim)) as kept:
        if kept:
            lift(table, actor, actor.effects_of("holding", victim.id))
            _bind(table, actor, victim)


def _bind(table: Table, actor: Creature, victim: Creature) -> None:
    bonus = maneuver_bonus(actor.sheet, frozenset({"maneuver:grapple"}))
    dc = 20 + (filled(table, actor, bonus).value if bonus else 0)
    table.say(
        "{} ties {} up; the bonds hold at DC {}.",
        actor,
        victim,
        dc,
        topic="grapple",
        heard=everybody("{0} ties {1} up."),
    )
    lay_on(table, victim, Effect(name="tied up", kind="bound", conditions=("pinned",), amount=dc))


@command("<actor> tie-up <target>")
def tie_up(table: Table, actor: One, target: One) -> None:
    """Bind a creature that is helpless, or pinned by somebody else."""
    if not (target.has("helpless") or target.has("pinned")):
        table.breach(f"{target.name} is neither helpless nor pinned.", "grapple")
    with acting(table, actor, "standard"):
        check_attack_reach(table, actor, target, PLAIN)
        _bind(table, actor, target)


@command("<actor> rake [<target>]")
def rake(table: Table, actor: One, target: One | None = None) -> None:
    """The free claw attacks of a creature that began its turn holding a foe."""
    victim = victim_of(table.state, actor, target)
    if not actor.arsenal.rakes:
        raise Refused(f"{actor.name} has no rake attack.", "rake")
    if marked(actor, "raked") or not held_since_earlier(table.state, actor, victim):
        table.breach("It rakes once a turn, and only a foe that it held as the turn began.", "rake")
    spend(table, actor, "free")
    mark(table, actor, "raked")
    make_swings(table, actor, [victim], swings_with(actor, actor.arsenal.rakes[0]), PLAIN)


@command("<actor> release [<target>]")
def release(table: Table, actor: One, target: One | None = None) -> None:
    """Let go: a free action."""
    victim = victim_of(table.state, actor, target)
    spend(table, actor, "free")
    let_go(table, actor, victim, "releases")


def escape_odds(fight: Fight, actor: Creature, holder: Creature) -> tuple[Total, Total, bool]:
    """The better bonus, the CMD to meet, and whether that bonus is Escape Artist."""
    bonus, needed = odds_of(fight, actor, holder, "grapple", PLAIN, tags=ESCAPING)
    wriggling = skill_bonus(actor.sheet, "escape artist", frozenset({"maneuver:grapple"}))
    return (wriggling, needed, True) if wriggling.value > bonus.value else (bonus, needed, False)


@command("<actor> escape [reverse] [from <target>] [total <total>] [bonus <bonus>]")
def escape(table: Table, actor: One, style: Style, reverse: bool = False, target: One | None = None) -> None:
    """Get out of a grapple, bonds, a net or a web, by the best means. `reverse` takes control of the grapple."""
    fight = table.state
    holders = [each for each in holders_of(fight, actor) if target is None or each is target]
    if style.total is None and (holders or restraint_on(actor)):
        need(table, actor, "cmb", "escape artist")
    if not holders:
        _slip_restraint(table, actor, style)
        return
    holder = holders[0]
    with acting(table, actor, "standard"):
        occur(table, "struggle", actor, holder)
        if not any(each is holder for each in holders_of(fight, actor)):
            return
        if actor.has("freedom of movement"):
            table.say("{} slips free of {}.", actor, holder, topic="freedom of movement")
            table.result["success"] = True
            lift(table, actor, actor.effects_of("held", holder.id))
            return
        bonus, needed, wriggles = escape_odds(fight, actor, holder)
        if wriggles:
            bonus = bonus.plus("the GM's ruling", style.bonus)
            outcome = check(
                table, actor, phrase("Escape Artist"), bonus, filled(table, holder, needed), style.total, "grapple"
            )
        else:
            outcome = maneuver_check(table, actor, holder, "grapple", style, tags=ESCAPING)
        report(table, outcome)
        if not outcome.success:
            return
        was_swallowed = bool(actor.effects_of("swallowed", holder.id))
        lift(table, actor, [effect for effect in actor.effects if effect.kind in HOLDS and effect.source == holder.id])
        if was_swallowed:
            table.say("{} struggles back up into the mouth of {}.", actor, holder, topic="swallow whole")
            take_hold(table, holder, actor, "bite" if holder.arsenal.named("bite") else "")
        elif reverse:
            take_hold(table, actor, holder)
        else:
            table.say("{} breaks free of {}.", actor, holder, tone="good", topic="grapple", heard=EVERYBODY)


def restraint_on(actor: Creature) -> Effect | None:
    """Bonds, a net, a web, or a spell that grapples or entangles at a DC."""
    holding = [effect for effect in actor.effects if {"grappled", "entangled", "pinned"} & set(effect.conditions)]
    holding = [effect for effect in holding if "sticky" not in effect.grants or "immobile" in effect.grants]
    return next((effect for effect in holding if effect.kind == "bound" or (effect.cause and effect.cause.dc)), None)


def _slip_restraint(table: Table, actor: Creature, style: Style) -> None:
    restraint = restraint_on(actor)
    if restraint is None:
        raise Refused(f"Nothing holds {actor.name} that it could escape from.", "grapple")
    dc = restraint.cause.dc if restraint.cause else restraint.amount
    if "encased" in restraint.grants:
        _break_out(table, actor, restraint, dc)
        return
    if "sticky" in restraint.grants:
        _tear_loose(table, actor, restraint)
        return
    is_net = restraint.kind == "net"
    with acting(table, actor, "full-round" if is_net else "standard", divisible=True):
        if is_net and not provoke(table, actor, "struggles with the net"):
            return
        outcome: Check
        wriggling = skill_bonus(actor.sheet, "escape artist").value
        heaving = maneuver_bonus(actor.sheet, ESCAPING | {"maneuver:grapple"})
        toughness = 5 if is_net else 0
        if "entangled" in restraint.conditions and actor.sheet.modifier("str") - toughness > wriggling:
            outcome = ability_check(table, actor, "str", dc + toughness, f"to burst {restraint.name}")
        elif "entangled" not in restraint.conditions and heaving and heaving.value > wriggling:
            outcome = check(table, actor, with_cause("CMB", f"against {restraint.name}"), heaving, dc, style.total)
        else:
            outcome = skill_check(table, actor, "escape artist", dc, f"against {restraint.name}", called=style.total)
        report(table, outcome)
        if outcome.success:
            table.say("{} is free of {}.", actor, restraint.name, tone="good", heard=everybody("{0} breaks free."))
            lift(table, actor, [restraint])


def _tear_loose(table: Table, actor: Creature, goo: Effect) -> None:
    """It can move again, and stays entangled. (Core, Equipment: Tanglefoot Bag)"""
    with acting(table, actor, "standard"):
        outcome = ability_check(table, actor, "str", goo.amount, f"to tear loose from {goo.name}")
        report(table, outcome)
        if outcome.success:
            table.say("{} tears loose, and is still entangled.", actor, tone="good", heard=EVERYBODY)
            alter(table, actor, goo, grants=tuple(each for each in goo.grants if each != "immobile"))


def _break_out(table: Table, actor: Creature, casing: Effect, dc: int) -> None:
    """It is all that one who is helpless in it can do, and it is 5 harder then. (Bestiary: Entrap)"""
    fight, layers = table.state, [each for each in actor.effects if "encased" in each.grants]
    is_helpless = any("helpless" in each.conditions for each in layers)
    has_its_turn = not fight.running or (is_turn_of(fight, actor) and not (actor.budget.standard or actor.budget.move))
    if actor.can_act or actor.is_down or not (is_helpless and has_its_turn):
        spend(table, actor, "full-round")
    elif fight.running:
        budget(table, actor, standard=True, move=True)
    outcome = ability_check(table, actor, "str", dc + 5 * is_helpless, f"to break out of {casing.name}")
    report(table, outcome)
    if outcome.success:
        table.say("{} is free of {}.", actor, casing.name, tone="good")
        lift(table, actor, layers)
