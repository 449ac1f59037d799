"""What a hit brings with it: a printed rider, a monster's power, or a feat."""

from collections.abc import Callable

from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.abilities import FreeManeuver
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES
from roundkeeper.systems.pathfinder.rules.actions import mark, marked
from roundkeeper.systems.pathfinder.rules.asking import filled
from roundkeeper.systems.pathfinder.rules.attack.extra_dice import is_in_the_blow
from roundkeeper.systems.pathfinder.rules.attack.holds import take_hold
from roundkeeper.systems.pathfinder.rules.attack.maneuver_rolls import maneuver_check, obstacle_to, shove, topple
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow, Hit
from roundkeeper.systems.pathfinder.rules.effects.vitals import knock_prone
from roundkeeper.systems.pathfinder.rules.harm.damage import hurt
from roundkeeper.systems.pathfinder.rules.moments import occur, set_off
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.defenses import maneuver_defense
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.innate import first_number
from roundkeeper.systems.pathfinder.stats.printed_abilities import records_with
from roundkeeper.systems.pathfinder.stats.stacking import NO_TAGS, Tags
from roundkeeper.systems.pathfinder.stats.training import name_behind
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, strength_damage


def _wants_to(table: Table, attacker: Creature, target: Creature, maneuver: str, verb: str) -> bool:
    if target.dead or not attacker.can_act or obstacle_to(attacker, target, maneuver):
        return False
    return table.ask(attacker, verb, phrase("Does {} try to {} {}?", attacker, verb, target), ("yes", "no")) == "yes"


def _grab(table: Table, attacker: Creature, target: Creature, weapon: Weapon, brackets: str) -> None:
    named = [
        index
        for index, size in enumerate(SIZE_NAMES)
        if size in brackets.lower() or attacker.has(f"grabs-up-to:{size}")
    ]
    if attacker.effects_of("holding", target.id):
        return
    if target.sheet.size > max(named, default=attacker.sheet.size):
        table.say("{} is too large for {} to grab.", target, attacker, topic="grab")
    elif (
        _wants_to(table, attacker, target, "grapple", "grab")
        and maneuver_check(table, attacker, target, "grapple").success
    ):
        take_hold(table, attacker, target, weapon.name)


def _trip(table: Table, attacker: Creature, target: Creature, weapon: Weapon, brackets: str) -> None:
    """It costs nothing and risks nothing, so nobody is asked."""
    able = attacker.can_act and not (target.dead or target.has("prone") or obstacle_to(attacker, target, "trip"))
    if able and maneuver_check(table, attacker, target, "trip").success:
        topple(table, attacker, target, "trip")


def _attach(table: Table, attacker: Creature, target: Creature, weapon: Weapon, brackets: str) -> None:
    if not target.dead and not attacker.effects_of("holding"):
        take_hold(table, attacker, target, weapon.name, attached=True)


def _shift(verb: str) -> Callable[[Table, Creature, Creature, Weapon, str], None]:
    def shift(table: Table, attacker: Creature, target: Creature, weapon: Weapon, brackets: str) -> None:
        small_enough = target.sheet.size <= attacker.sheet.size
        if (
            small_enough
            and _wants_to(table, attacker, target, "bull rush", verb)
            and maneuver_check(table, attacker, target, verb).success
        ):
            shove(table, attacker, target, first_number(brackets, 5), pull=verb == "pull")
            occur(table, "maneuvered", attacker, target, frozenset({f"maneuver:{verb}"}))

    return shift


_MANEUVERS = {"grab": _grab, "trip": _trip, "attach": _attach, "pull": _shift("pull"), "push": _shift("push")}


def free_maneuver(attacker: Creature, rider: str) -> FreeManeuver | None:
    """By the record of that name. The attack may be that of a form or a found weapon, so no sheet need hold it."""
    records = records_with(attacker.profile.homebrew)
    key = records.maneuvers.get(rider)
    return records.by_key[key].maneuver if key and key not in attacker.profile.withheld else None


def riders_on(attacker: Creature, weapon: Weapon) -> list[str]:
    """Those that are not among its dice. A swarm's powers ride on its one attack, named or not."""
    named = dict.fromkeys((*weapon.riders, *(attacker.sheet.riders if weapon.automatic else ())))
    if attacker.has("snatches") and weapon.natural and weapon.base in ("bite", "claw"):
        named["grab"] = None
    apart = (each for each in named if not is_in_the_blow(each, weapon))
    return sorted(apart, key=lambda rider: bool(free_maneuver(attacker, rider)))


def rider_tags(weapon: Weapon, hit: Hit) -> Tags:
    flags = {"wounding": bool(hit.dealt or weapon.touch or not weapon.harms), "critical": hit.critical}
    return hit.tags | weapon.tags | {tag for tag in flags if flags[tag]}


def apply_rider(table: Table, attacker: Creature, target: Creature, weapon: Weapon, hit: Hit, holding: Holding) -> None:
    """Damage reduction that stops the whole blow also stops what needs a wound."""
    tags = rider_tags(weapon, hit)
    triggers = [(holding, each) for each in holding.ability.triggers if each.on == "hit"]
    if "wounding" not in tags and any("wounding" in each.when for _, each in triggers):
        table.say("No wound, so no {}.", holding.name, topic="damage reduction")
    if triggers:
        set_off(table, attacker, triggers, target, tags, {"multiplier": weapon.multiplier})


def apply_riders(table: Table, attacker: Creature, target: Creature, weapon: Weapon, hit: Hit) -> None:
    for rider in riders_on(attacker, weapon):
        if holding := attacker.sheet.riders.get(rider):
            apply_rider(table, attacker, target, weapon, hit, holding)
        if maneuver := free_maneuver(attacker, rider):
            _MANEUVERS[maneuver](table, attacker, target, weapon, attacker.trait(rider) or "")
        elif not holding and not (rider == "rend" and "rend" in attacker.sheet.triggers):
            table.remind("The {} of {} also brings: {}.", weapon.name, attacker, rider)


def after_hit(table: Table, attacker: Creature, target: Creature, blow: Blow, hit: Hit) -> None:
    weapon = blow.weapon
    apply_riders(table, attacker, target, weapon, hit)
    if target.dead:
        return
    _rend(table, attacker, target, weapon)
    if weapon.has("shield") and attacker.has("bash-pushes"):
        _shield_slam(table, attacker, target, hit)


def _rend(table: Table, attacker: Creature, target: Creature, weapon: Weapon) -> None:
    rends = attacker.sheet.triggers.get("rend", ())
    if weapon.ranged or not (rends or attacker.has("rends-with-two")):
        return
    hand = "natural" if weapon.natural else "off" if weapon.off_hand else "main"
    mark(table, attacker, f"hit {target.id} {hand} {weapon.name}")
    hits = [
        each.removeprefix(f"hit {target.id} ") for each in attacker.budget.marks if each.startswith(f"hit {target.id} ")
    ]
    for holding, rend in rends:
        done = f"rent with {holding.key}" if rend.cued else "rent"  # a card does not use up its rend
        count = sum(
            (rend.cued or each.startswith("natural")) and rend.attack.removesuffix("s") in each for each in hits
        )
        if count >= rend.hits and not marked(attacker, done):
            mark(table, attacker, done)
            if not rend.cued:
                table.say("{} rends {}.", attacker, target, topic="rend")
            set_off(table, attacker, [(holding, rend)], target)
    is_able = attacker.has("rends-with-two") and not marked(attacker, "rent")
    if is_able and {"main", "off"} <= {each.split()[0] for each in hits}:
        mark(table, attacker, "rent")
        strength = Total.flat("1½ × Strength", strength_damage(attacker.sheet.modifier("str"), 3))
        table.say("{} rends {} with both weapons.", attacker, target)
        why = phrase("{}", name_behind(attacker.sheet, "rends-with-two"))
        hurt(table, target, table.roll(attacker, why, "1d10", strength).total, weapon.words)


def _shield_slam(table: Table, attacker: Creature, target: Creature, hit: Hit) -> None:
    needed = maneuver_defense(target.sheet, NO_TAGS | {"maneuver:bull rush"})
    needed = needed and filled(table, target, needed)
    if needed and hit.total >= needed.value and not obstacle_to(attacker, target, "bull rush"):
        feet = 5 + (hit.total - needed.value) // 5 * 5
        shove(table, attacker, target, feet, at_wall=lambda: knock_prone(table, target))
