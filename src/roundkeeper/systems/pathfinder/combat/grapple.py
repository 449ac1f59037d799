"""Starting, keeping, using and escaping a grapple. (Core, Combat: Grapple; Bestiary: Grab, Rake, Swallow Whole)"""

from collections.abc import Iterator
from contextlib import contextmanager

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.combat.actions import acting, actions_left, mark, marked, provoke, spend
from roundkeeper.systems.pathfinder.combat.attacks import check_attack_reach, make_swings
from roundkeeper.systems.pathfinder.combat.blow_damage import deal_damage
from roundkeeper.systems.pathfinder.combat.holds import constrict, draw_in, held_by, holders_of, take_hold
from roundkeeper.systems.pathfinder.combat.maneuver_rolls import maneuver_check, odds_of
from roundkeeper.systems.pathfinder.combat.maneuvers import MANEUVER, attempt, check_possible
from roundkeeper.systems.pathfinder.combat.movement import check_distance
from roundkeeper.systems.pathfinder.combat.positions import put
from roundkeeper.systems.pathfinder.combat.powers import cause_from, powers_for
from roundkeeper.systems.pathfinder.combat.riders import apply_riders
from roundkeeper.systems.pathfinder.combat.rolls import Check, ability_check, check, report, skill_check
from roundkeeper.systems.pathfinder.combat.routines import swings_with
from roundkeeper.systems.pathfinder.combat.style import PLAIN, Style, take_stances
from roundkeeper.systems.pathfinder.combat.to_hit import Blow, Hit
from roundkeeper.systems.pathfinder.combat.travel import Journey, check_way, plan, speed_of, travel
from roundkeeper.systems.pathfinder.combat.vitals import HOLDS, alter, lay_on, lift
from roundkeeper.systems.pathfinder.combat.wielding import choose_weapon, free_hands
from roundkeeper.systems.pathfinder.content.steps import Step
from roundkeeper.systems.pathfinder.creatures.checks import skill_bonus
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.defenses import maneuver_bonus
from roundkeeper.systems.pathfinder.creatures.effects import Effect
from roundkeeper.systems.pathfinder.creatures.stacking import Bonus
from roundkeeper.systems.pathfinder.creatures.weapons import Weapon
from roundkeeper.systems.pathfinder.fight import Fight, Table
from roundkeeper.systems.pathfinder.grid.space import box_of
from roundkeeper.systems.pathfinder.slots import At, One

command = Commands("Maneuvers")
MAINTAINING, ESCAPING = frozenset({"maintaining"}), frozenset({"escaping"})
_KEEP = "[on <target>] [total <total>] [bonus <bonus>]"


def full_hands(actor: Creature) -> Bonus:
    return Bonus("without two free hands", -4 * (actor.profile.type == "humanoid" and free_hands(actor) < 2))


@command(f"<actor> grapple <target> {MANEUVER}")
def grapple(table: Table, actor: One, target: One, style: Style) -> None:
    """Take hold of a foe. Both are then grappled, and the hold must be maintained each round."""
    check_possible(table, actor, target, "grapple")
    if actor.effects_of("holding", target.id) or actor.effects_of("held", target.id):
        verb = "maintain" if actor.effects_of("holding", target.id) else "escape reverse"
        raise Refused(f"{actor.name} and {target.name} are already grappling. Try: {actor.id} {verb}", "grapple")
    with acting(table, actor, "standard"):
        take_stances(table, actor, style)
        check_attack_reach(table, actor, target, style)
        if attempt(table, actor, target, "grapple", style, full_hands(actor), safe=actor.has("grab")).success:
            take_hold(table, actor, target)


def _victim(fight: Fight, actor: Creature, target: Creature | None) -> Creature:
    victims = [each for each in held_by(fight, actor) if target is None or each is target]
    if not victims:
        raise Refused(
            f"{actor.name} holds {target.name if target else 'nobody'}{' in no grapple' * bool(target)}.", "grapple"
        )
    return victims[0]


def keeping_bonuses(fight: Fight, actor: Creature, victim: Creature) -> tuple[Bonus, ...]:
    since_earlier = actor.effects_of("holding", victim.id)[0].began < fight.turns or not fight.running
    return Bonus("already holding", 5 * since_earlier, "circumstance"), full_hands(actor)


@contextmanager
def _maintaining(table: Table, actor: Creature, victim: Creature, style: Style, *extra: Bonus) -> Iterator[bool]:
    """The check that keeps a hold. With Greater Grapple it is a move action, and one success of two is enough."""
    fight, quick = table.state, actor.has("greater grapple")
    with acting(table, actor, "move" if quick else "standard"):
        outcome = maneuver_check(
            table, actor, victim, "grapple", style, (*keeping_bonuses(fight, actor, victim), *extra), MAINTAINING
        )
        report(table, outcome)
        if outcome.success:
            mark(table, actor, f"kept {victim.id}")
        elif not marked(actor, f"kept {victim.id}") and not (quick and "move" in actions_left(fight, actor)):
            let_go(table, actor, victim, "loses hold of")
        yield outcome.success
        if (
            outcome.success
            and actor.effects_of("holding", victim.id)
            and not victim.dead
            and not victim.effects_of("swallowed")
        ):
            constrict(table, actor, victim)


def let_go(table: Table, holder: Creature, victim: Creature, verb: str) -> None:
    table.say("{} {} {}.", holder, verb, victim, topic="grapple")
    lift(table, holder, holder.effects_of("holding", victim.id))


def _squeezing_weapon(table: Table, actor: Creature, victim: Creature, name: str) -> Weapon:
    """The attack that made the hold; or else a natural attack, or bare hands."""
    name = name or actor.effects_of("holding", victim.id)[0].limb
    naturals = [weapon for weapon in actor.arsenal.weapons if weapon.natural and not weapon.ranged]
    fallback = next(iter(naturals or actor.arsenal.named("unarmed strike") or actor.arsenal.weapons))
    weapon = choose_weapon(table.state, actor, victim, name) if name else fallback
    if weapon.hands == 2 or weapon.ranged:
        table.breach(
            "In a grapple, only an unarmed strike, a natural attack or a one-hand weapon deals damage.", "grapple"
        )
    return weapon


def _crush(table: Table, actor: Creature, victim: Creature, weapon: Weapon, style: Style) -> None:
    blow = Blow(weapon, Style(nonlethal=style.nonlethal, lethal=True, damage=style.damage))
    dealt = deal_damage(table, actor, victim, blow, Hit(True))
    apply_riders(table, actor, victim, weapon, Hit(True, dealt=dealt))


@command(f"<actor> maintain damage [with <weapon>] [nonlethal] [damage <damage>] {_KEEP}")
def maintain_damage(table: Table, actor: One, style: Style, target: One | None = None) -> None:
    """Keep the hold, and deal the damage of an unarmed strike, a natural attack or a one-hand weapon."""
    victim = _victim(table.state, actor, target)
    weapon = _squeezing_weapon(table, actor, victim, style.weapon)
    with _maintaining(table, actor, victim, style) as kept:
        if kept:
            _crush(table, actor, victim, weapon, style)


@command(f"<actor> maintain pin {_KEEP}")
def maintain_pin(table: Table, actor: One, style: Style, target: One | None = None) -> None:
    """Keep the hold, and pin the foe. The one who pins loses its Dexterity bonus to AC."""
    victim = _victim(table.state, actor, target)
    with _maintaining(table, actor, victim, style) as kept:
        if kept:
            table.say("{} pins {}.", actor, victim, topic="pinned")
            alter(table, victim, victim.effects_of("held", actor.id)[0], conditions=("pinned",))
            alter(table, actor, actor.effects_of("holding", victim.id)[0], grants=("denied-dex",))


@command(f"<actor> maintain move [<squares>...] {_KEEP}")
def maintain_move(
    table: Table, actor: One, style: Style, squares: tuple[At, ...] = (), target: One | None = None
) -> None:
    """Keep the hold, and go up to half speed to the square named, with the foe dragged along."""
    fight = table.state
    victim = _victim(fight, actor, target)
    strides = [
        stride._replace(through=tuple(each for each in stride.through if each is not victim))
        for stride in plan(fight, actor, squares)
    ]
    journey = Journey(mover=actor, strides=strides, verb="drags")
    check_way(table, journey)
    check_distance(table, journey, speed_of(fight, actor) // 2, "grapple")
    with _maintaining(table, actor, victim, style) as kept:
        if kept:
            journey.verb = f"drags {victim.name}"
            travel(table, journey)
            draw_in(table, actor, victim)


@command(f"<actor> maintain tie-up {_KEEP}")
def maintain_tie_up(table: Table, actor: One, style: Style, target: One | None = None) -> None:
    """Keep the hold and bind the foe, at -10 unless it is pinned. The bonds hold at DC 20 + CMB."""
    victim = _victim(table.state, actor, target)
    with _maintaining(table, actor, victim, style, Bonus("tying up", -10 * (not victim.has("pinned")))) as kept:
        if kept:
            lift(table, actor, actor.effects_of("holding", victim.id))
            _bind(table, actor, victim)


def _bind(table: Table, actor: Creature, victim: Creature) -> None:
    bonus = maneuver_bonus(actor.sheet, frozenset({"maneuver:grapple"}))
    dc = 20 + (bonus.value if bonus else 0)
    table.say("{} ties {} up; the bonds hold at DC {}.", actor, victim, dc, topic="grapple")
    lay_on(table, victim, Effect(name="tied up", kind="bound", conditions=("pinned",), amount=dc))


@command("<actor> tie-up <target>")
def tie_up(table: Table, actor: One, target: One) -> None:
    """Bind a creature that is helpless, or pinned by somebody else."""
    if not (target.has("helpless") or target.has("pinned")):
        table.breach(f"{target.name} is neither helpless nor pinned.", "grapple")
    with acting(table, actor, "standard"):
        check_attack_reach(table, actor, target, PLAIN)
        _bind(table, actor, target)


@command(f"<actor> maintain swallow {_KEEP}")
def maintain_swallow(table: Table, actor: One, style: Style, target: One | None = None) -> None:
    """Swallow a smaller foe that it has held since an earlier turn."""
    fight = table.state
    victim = _victim(fight, actor, target)
    if not (powers := powers_for(actor, "swallow")):
        raise Refused(f"{actor.name} cannot swallow a creature whole.", "swallow whole")
    if victim.sheet.size >= actor.sheet.size or not (
        keeping_bonuses(fight, actor, victim)[0].value or actor.has("fast swallow")
    ):
        table.breach("It swallows only a smaller creature that it held as its turn began.", "swallow whole")
    bite = _squeezing_weapon(table, actor, victim, "bite" if actor.arsenal.named("bite") else "")
    with _maintaining(table, actor, victim, style) as kept:
        if kept:
            _crush(table, actor, victim, bite, style)
        if kept and not victim.dead:
            lift(table, actor, actor.effects_of("holding", victim.id))
            table.say("{} swallows {}.", actor, victim, tone="bad", topic="swallow whole")
            table.remind(
                "To cut a way out: {} ({}).",
                "a light slashing or piercing weapon",
                actor.trait("swallow whole") or "see its entry",
                topic="swallow whole",
            )
            lay_on(table, actor, Effect(name="swallowing", kind="holding", source=victim.id))
            digest = tuple(
                Step(on="always", damage=step.damage, kind=step.kind) for step in powers[0].does if step.damage
            )
            swallowed = Effect(
                name="swallowed",
                kind="swallowed",
                source=actor.id,
                conditions=("grappled",),
                cause=cause_from(actor, powers[0]),
                each_turn=digest,
            )
            lay_on(table, victim, swallowed)
            if box := box_of(fight, actor):
                put(table, actor, box)


@command("<actor> rake [<target>]")
def rake(table: Table, actor: One, target: One | None = None) -> None:
    """The free claw attacks of a creature that began its turn holding a foe."""
    victim = _victim(table.state, actor, target)
    if not actor.arsenal.rakes:
        raise Refused(f"{actor.name} has no rake attack.", "rake")
    if marked(actor, "raked") or not keeping_bonuses(table.state, actor, victim)[0].value:
        table.breach("It rakes once a turn, and only a foe that it held as the turn began.", "rake")
    spend(table, actor, "free")
    mark(table, actor, "raked")
    make_swings(table, actor, [victim], swings_with(actor, actor.arsenal.rakes[0]), PLAIN)


@command("<actor> release [<target>]")
def release(table: Table, actor: One, target: One | None = None) -> None:
    """Let go: a free action."""
    victim = _victim(table.state, actor, target)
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
    if not holders:
        _slip_restraint(table, actor, style)
        return
    holder = holders[0]
    with acting(table, actor, "standard"):
        bonus, needed, wriggles = escape_odds(fight, actor, holder)
        if wriggles:
            outcome = check(
                table,
                actor,
                "Escape Artist",
                bonus.plus("the GM's ruling", style.bonus),
                needed,
                style.total,
                "grapple",
            )
        else:
            outcome = maneuver_check(
                table, actor, holder, "grapple", style, (Bonus("the GM's ruling", style.bonus),), ESCAPING
            )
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
            table.say("{} breaks free of {}.", actor, holder, tone="good", topic="grapple")


def restraint_on(actor: Creature) -> Effect | None:
    """Bonds, a net, a web, or a spell that grapples or entangles at a DC."""
    holding = [effect for effect in actor.effects if {"grappled", "entangled", "pinned"} & set(effect.conditions)]
    return next((effect for effect in holding if effect.kind == "bound" or (effect.cause and effect.cause.dc)), None)


def _slip_restraint(table: Table, actor: Creature, style: Style) -> None:
    restraint = restraint_on(actor)
    if restraint is None:
        raise Refused(f"Nothing holds {actor.name} that it could escape from.", "grapple")
    dc = restraint.cause.dc if restraint.cause else restraint.amount
    is_net = restraint.kind == "net"
    with acting(table, actor, "full-round" if is_net else "standard", divisible=True):
        if is_net and not provoke(table, actor, "struggles with the net"):
            return
        outcome: Check
        wriggling = skill_bonus(actor.sheet, "escape artist").value
        heaving = maneuver_bonus(actor.sheet, ESCAPING | {"maneuver:grapple"})
        if "entangled" in restraint.conditions and actor.sheet.modifier("str") - 5 * is_net > wriggling:
            outcome = ability_check(table, actor, "str", dc + 5 * is_net, f"to burst {restraint.name}")
        elif "entangled" not in restraint.conditions and heaving and heaving.value > wriggling:
            outcome = check(table, actor, f"CMB (against {restraint.name})", heaving, dc, style.total)
        else:
            outcome = skill_check(table, actor, "escape artist", dc, f"against {restraint.name}", called=style.total)
        report(table, outcome)
        if outcome.success:
            table.say("{} is free of {}.", actor, restraint.name, tone="good")
            lift(table, actor, [restraint])
