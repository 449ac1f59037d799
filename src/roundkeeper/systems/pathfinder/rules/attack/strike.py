"""One whole attack: whether it can be made, what it provokes, the roll, the damage and the riders."""

from msgspec import structs

from roundkeeper import dice
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.totals import NOTHING, Part, Total
from roundkeeper.systems.pathfinder.model.abilities import name_in, title_of
from roundkeeper.systems.pathfinder.model.house import SAFE_TOUCH
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.rules.actions import forbid, provoke
from roundkeeper.systems.pathfinder.rules.attack.blow_damage import deal_damage, extras_on, ki_tags, roll_extra, tags_of
from roundkeeper.systems.pathfinder.rules.attack.circumstances import cover_of, feet_to
from roundkeeper.systems.pathfinder.rules.attack.extra_dice import Extra
from roundkeeper.systems.pathfinder.rules.attack.on_hit import after_hit
from roundkeeper.systems.pathfinder.rules.attack.proficiency import remind_if_unfamiliar
from roundkeeper.systems.pathfinder.rules.attack.shields import catcher_of
from roundkeeper.systems.pathfinder.rules.attack.splash import after_throw, ensnare, is_harmed_by
from roundkeeper.systems.pathfinder.rules.attack.style import Style
from roundkeeper.systems.pathfinder.rules.attack.to_hit import MISSED, Blow, Hit, roll_to_hit
from roundkeeper.systems.pathfinder.rules.attack.toggles import switch_on, toggle_of
from roundkeeper.systems.pathfinder.rules.effects.barring import is_barred
from roundkeeper.systems.pathfinder.rules.effects.rolls import use_up
from roundkeeper.systems.pathfinder.rules.effects.vitals import HOLDS, take_stance
from roundkeeper.systems.pathfinder.rules.gear.wielding import (
    expend,
    free_hands,
    has_shots,
    is_in_both_hands,
    loaded_with,
    shield_in_the_way,
    wield,
)
from roundkeeper.systems.pathfinder.rules.moments import Attacking, Moment, announce, occur, set_off
from roundkeeper.systems.pathfinder.rules.outcomes.deeds import deeds_on
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve, use_touch
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.rules.space.space import at_hand, distance, is_armed_with, reaches
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.arsenal import touch_attack
from roundkeeper.systems.pathfinder.stats.stacking import Bonus, stack
from roundkeeper.systems.pathfinder.stats.training import name_behind
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, bonuses_to_energy, damage_bonus, reach_of


class Striking(Moment):
    """Nothing can stop the blow now, and its roll comes next."""

    target: Creature
    blow: Blow


def out_of_range(
    fight: Fight, attacker: Creature, target: Creature, weapon: Weapon, style: Style
) -> tuple[str, str] | None:
    """Why the weapon cannot get at the target, and the rule that says so."""
    if any(attacker.effects_of(hold, target.id) for hold in HOLDS):
        return None
    if target.effects_of("swallowed"):
        return f"{target.name} has been swallowed.", "swallow whole"
    if weapon.ranged:
        feet = feet_to(fight, attacker, target, style)
        most = weapon.increment * (1 if weapon.has("net") else 5 if weapon.thrown else 10)
        if most and feet > most:
            return f"{target.name} is {feet} feet away, and {weapon.name} carries {most} feet at most.", "range"
    elif not reaches(fight, attacker, weapon, target):
        nearest, farthest = reach_of(attacker.sheet, weapon)
        span = f"beyond {nearest} and up to {farthest}" if nearest > 0 else f"up to {farthest}"
        gap = distance(fight, attacker, target)
        hint = " For a shot, add: with ranged" if attacker.profile.on_paper and weapon.base != "spell" else ""
        return f"{target.name} is {gap} feet away, and {weapon.name} strikes {span} feet.{hint}", "reach"
    if cover_of(fight, attacker, target, weapon, style) == "total cover":
        return f"{target.name} has total cover from {attacker.name}.", "cover"
    return None


def check_attack(table: Table, attacker: Creature, target: Creature, weapon: Weapon, style: Style) -> None:
    if attacker is target:
        raise Refused(f"{attacker.name} cannot attack itself.", hint=f"To harm it: damage {attacker.id} N")
    forbid(table, attacker, "no-attacks", "attack")
    if obstacle := out_of_range(table.state, attacker, target, weapon, style):
        table.breach(*obstacle)
    shoots_lying_down = weapon.has("prone") or weapon.natural or weapon.on_paper or weapon.base == "spell"
    if weapon.ranged and attacker.has("prone") and not shoots_lying_down:
        table.breach(f"{attacker.name} is prone, and can shoot only a crossbow.", "prone")
    if weapon.ranged and style.nonlethal and "nonlethal" not in weapon.words:
        table.breach("Only a melee blow can be pulled.", "nonlethal damage")
    for key in style.toggles:
        if (needs := toggle_of(attacker, key).needs) and needs not in ki_tags(weapon):
            table.breach(f"{title_of(key)} takes {'an' if needs == 'unarmed' else 'a'} {needs} attack.", name_in(key))
    if weapon.has("unwieldy") and attacker.mount:
        table.breach(f"A {weapon.base} cannot be used from the saddle.", "mounted combat")
    if weapon.has("net") and abs(attacker.sheet.size - target.sheet.size) > 1:
        table.breach("A net catches only those within one size of the thrower.", "net")
    if weapon.thrown and weapon.base != "spell" and not weapon.on_paper and table.state.underwater:
        table.breach("Thrown weapons are of no use under water.", "underwater combat")


def strike(table: Table, attacker: Creature, target: Creature, blow: Blow) -> Hit:
    """The caller has checked the attack and spent its action."""
    blow = gripped(table, attacker, blow)
    weapon, style = blow.weapon, blow.style
    wield(table, attacker, weapon, beside=weapon.off_hand)
    if not _gets_it_off(table, attacker, target, blow):
        return MISSED
    if not weapon.printed:
        remind_if_unfamiliar(table, attacker, weapon)
    if weapon.has("shield") and not attacker.has("bashes-on-guard"):
        take_stance(table, attacker, "shield bash", grants=("no-shield",))
    switch_on(table, attacker, style.toggles, "blow")
    if catcher := catcher_of(table.state, attacker, target, weapon):
        topic = name_behind(catcher.sheet, "draws-missiles")
        table.say("The shot at {} veers toward the shield of {}.", target, catcher, topic=topic)
        target = catcher
    was_up = not target.is_down
    announce(table, Striking(attacker, target, blow))
    hit = roll_to_hit(table, attacker, target, blow)
    for arrow in range(blow.arrows):
        if arrow and not has_shots(attacker, weapon, style.ammunition):
            break
        if weapon.ranged:
            expend(table, attacker, weapon, target.at, style.ammunition)
        if hit.landed and is_harmed_by(weapon, target):
            this = hit if arrow == 0 else hit._replace(critical=False, exposed=False)
            hit = hit._replace(dealt=hit.dealt + deal_damage(table, attacker, target, blow, this))
    if weapon.has("splash") or (weapon.facts and weapon.facts.burst):
        after_throw(table, attacker, target, weapon, hit.landed)
    elif hit.landed:
        follow_through(table, attacker, target, blow, hit)
    else:
        occur(table, "miss", attacker, target, hit.tags, weapon)
        occur(table, "was-missed", target, attacker, weapon.tags | (hit.tags & {"turned-aside"}))
    if was_up and target.is_down:
        occur(table, "kill", attacker, target, hit.tags, weapon)
    return hit


def _passes_through(weapon: Weapon, target: Creature) -> bool:
    return weapon.has("harms-only-the-living") and not target.is_living


def follow_through(table: Table, attacker: Creature, target: Creature, blow: Blow, hit: Hit) -> None:
    weapon = blow.weapon
    if _passes_through(weapon, target):
        return
    if weapon.has("net"):
        ensnare(table, attacker, target)
    after_hit(table, attacker, target, blow, hit)
    tags = tags_of(target, blow, hit)
    precision = _precision(table, attacker, target, blow, hit) if hit.dealt else []
    tags |= {"sneak-attack"} if precision else set()
    occur(table, "hit", attacker, target, tags, weapon, sneak_dice=_dice_in(precision))
    occur(table, "was-hit", target, attacker, tags)
    for ally in [each for each in table.state.creatures.values() if "ally-hit" in each.sheet.triggers]:
        if ally is not attacker and ally.opposes(target) and ally.can_act:
            occur(table, "ally-hit", ally, target, tags)
    for charge in attacker.effects_of("charge") if weapon.natural or weapon.has("unarmed") else ():
        use_touch(table, attacker, charge)
        if charge.cause:
            resolve(Working(table, charge.cause), charge.delivers, [target])


def _precision(table: Table, attacker: Creature, target: Creature, blow: Blow, hit: Hit) -> list[Extra]:
    if not hit.exposed:
        return []
    uncalled = structs.replace(blow, style=structs.replace(blow.style, damage=None))
    return [each for each in extras_on(table.state, attacker, target, uncalled, hit) if "precision" in each.kind]


def _dice_in(precision: list[Extra]) -> int:
    return sum(count for each in precision[:1] for count, _ in dice.parse(each.dice).pools)


def _lacks_a_hand(attacker: Creature, weapon: Weapon) -> bool:
    """For a weapon that is printed in both, though one would do."""
    shield = shield_in_the_way(attacker, weapon)
    return attacker.has("one-hand") or (shield is not None and shield.hands > 0)


def strike_unaided(table: Table, owner: Creature, target: Creature, weapon: Weapon) -> None:
    """Every attack of a thing that fights by itself."""
    weapon = structs.replace(weapon, unaided=True, strength=0, fixed=(), fixed_damage=(), calm_damage=())
    for step in weapon.iteratives:
        blow = Blow(weapon, bonuses=(Bonus("later attack", step),))
        if not target.dead and (hit := roll_to_hit(table, owner, target, blow)).landed:
            hit = hit._replace(dealt=deal_damage(table, owner, target, blow, hit))
            if not _passes_through(weapon, target):
                occur(table, "hit", owner, target, tags_of(target, blow, hit), weapon)


def gripped(table: Table, attacker: Creature, blow: Blow) -> Blow:
    """The weapon as it is used for this blow: in both hands, with a charge behind it, or with special arrows."""
    weapon = blow.weapon
    if blow.style.two_handed and weapon.strength == 2:
        if weapon.is_light or weapon.ranged or weapon.has("one-hand-only"):
            table.breach(f"Two hands add nothing to {weapon.name}.", "hands")
        if not free_hands(attacker) or attacker.has("one-hand"):
            table.breach(f"{attacker.name} has no second hand free.", "hands")
        weapon = structs.replace(weapon, strength=3)
    elif is_in_both_hands(weapon) and _lacks_a_hand(attacker, weapon):
        weapon = structs.replace(weapon, strength=2)
    if weapon.has("unarmed") and attacker.granting("armed-when-unarmed"):
        weapon = structs.replace(weapon, words=weapon.words - {"nonlethal"})
    for power, _ in deeds_on(attacker, "charge") if "charge" in blow.tags else ():
        damage = next((dice.parse(str(step.damage)) for step in power.does if step.damage), None)
        if damage and power.attack.removesuffix("s") in weapon.name:
            extra = (damage.constant or 0) - damage_bonus(attacker.sheet.as_printed, weapon).value
            weapon = structs.replace(
                weapon, pools=damage.pools, fixed_damage=(*weapon.fixed_damage, Part(power.name, extra))
            )
    return structs.replace(blow, weapon=loaded_with(attacker, weapon, blow.style.ammunition))


def _gets_it_off(table: Table, attacker: Creature, target: Creature, blow: Blow) -> bool:
    """Let others interrupt, then see whether the attack can still be made."""
    fight, weapon = table.state, blow.weapon

    def standing() -> tuple[bool, ...]:
        able = attacker.can_act and not attacker.has("no-attacks")
        return able, at_hand(fight, attacker, weapon), not out_of_range(fight, attacker, target, weapon, blow.style)

    if is_barred(table, attacker, target, weapon=weapon):
        return False
    before, events = standing(), len(table.events)
    announce(table, Attacking(attacker, target))
    if weapon.ranged or weapon.has("lash"):
        provoke(table, attacker, "shoots" if weapon.on_paper else f"attacks with {weapon.name}", likely=False)
    elif not is_armed_with(attacker, weapon) and not (blow.style.touch and SAFE_TOUCH.on(fight)):
        provoke(table, attacker, "attacks unarmed", [target])
    if len(table.events) > events and any(was and not now for was, now in zip(before, standing(), strict=True)):
        table.say("The attack of {} comes to nothing.", attacker)
        return False
    return True


def touch(
    table: Table,
    working: Working,
    steps: tuple[Step, ...],
    target: Creature,
    style: Style,
    *,
    ranged: bool,
    provokes: bool = True,
    increment: int = 0,
    armor_counts: bool = False,
    threat: int = 20,
) -> bool:
    """A touch attack that delivers a spell or a power. Return whether it hit."""
    caster = table.state.creatures[working.cause.source]
    if ranged and provokes and not provoke(table, caster, f"aims {working.cause.name}", likely=False):
        return False
    name, fitting = working.cause.name, working.steps_for(steps, target)
    weapon = structs.replace(touch_attack(caster.sheet, name, ranged), increment=increment, touch=not armor_counts)
    if is_barred(table, caster, target, working.cause, weapon):
        return False
    blow = Blow(structs.replace(weapon, threat=threat), style, (Bonus(name, sum(step.to_hit for step in fitting)),))
    hit = roll_to_hit(table, caster, target, blow)
    if hit.landed:
        deals_damage = any(step.damage for step in fitting)
        extras = _precision(table, caster, target, blow, hit) if deals_damage else []
        precision = sum((roll_extra(table, caster, each) for each in extras), NOTHING) if extras else None
        aimed = _aimed_damage(table, caster, target, weapon, hit) if deals_damage else None
        struck = structs.replace(
            working, critical=hit.critical, precision=precision, aimed=aimed, rolled={}, by_an_attack=True
        )
        before = _vigor(target)
        resolve(struck, steps, [target])
        if extras and _vigor(target) < before:
            _ride_on_sneak_attack(table, caster, target, extras)
    return hit.landed


def _vigor(creature: Creature) -> int:
    return creature.hp + creature.temp_hp - creature.nonlethal


def _ride_on_sneak_attack(table: Table, caster: Creature, target: Creature, precision: list[Extra]) -> None:
    """A spell is no weapon, so of all that comes with a hit it brings only what asks for nothing but a sneak attack."""
    if riding := [each for each in caster.sheet.triggers.get("hit", ()) if "sneak-attack" in each[1].when]:
        tags = frozenset({"sneak-attack", "wounding"})
        set_off(table, caster, riding, target, tags, {"sneak_dice": _dice_in(precision)})


def _aimed_damage(table: Table, caster: Creature, target: Creature, weapon: Weapon, hit: Hit) -> Total:
    """A ray or a touch takes the bonuses to weapon damage, and a critical hit doubles them."""
    exposing = target.sheet.bonuses("damage-taken", tags=hit.tags)
    bonus = Total.of(stack([*bonuses_to_energy(caster.sheet, weapon, hit.tags), *exposing]))
    use_up(table, caster, bonus)
    return bonus.plus("the same again, for a critical hit", bonus.value) if hit.critical else bonus
