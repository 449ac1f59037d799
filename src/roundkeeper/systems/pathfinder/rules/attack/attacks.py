"""The attack and full-attack actions. (Core, Combat: Standard Actions; Full Attack)"""

from collections.abc import Sequence

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.model.abilities import name_in, title_of
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.rules.actions import (
    acting,
    actions_left,
    budget,
    forbid,
    is_turn_of,
    mark,
    marked,
    spend,
)
from roundkeeper.systems.pathfinder.rules.attack.overruling import gets_at
from roundkeeper.systems.pathfinder.rules.attack.routines import FLURRY, Flurry, blow_of, first_of_line, full_routine
from roundkeeper.systems.pathfinder.rules.attack.strike import check_attack, out_of_range, strike, touch
from roundkeeper.systems.pathfinder.rules.attack.style import STYLE, Style, next_blow, take_stances
from roundkeeper.systems.pathfinder.rules.attack.to_hit import MISSED, Blow, Hit
from roundkeeper.systems.pathfinder.rules.attack.toggles import is_on, shaping, toggle_of
from roundkeeper.systems.pathfinder.rules.effects.vitals import lift
from roundkeeper.systems.pathfinder.rules.gear.wielding import (
    choose_weapon,
    has_shots,
    load_if_needed,
    needs_both_hands,
    needs_loading,
)
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve, use_touch
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.space.space import adjacent, at_hand, reaches
from roundkeeper.systems.pathfinder.state.creature import Creature, Swing
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.arsenal import touch_attack
from roundkeeper.systems.pathfinder.stats.stacking import Bonus
from roundkeeper.systems.pathfinder.stats.training import name_behind
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

command = Commands("Attacking")
_EASY_PREY = ("dazed", "flat-footed", "paralyzed", "staggered", "stunned", "unconscious")


def report_hit(table: Table, hit: Hit) -> None:
    table.result |= {"total": hit.total, "success": hit.landed, "critical": hit.critical, "damage": hit.dealt}


def prepare(table: Table, actor: Creature, target: Creature, style: Style, verb: str = "") -> Weapon:
    """Take the stances, choose the weapon, and check that it can be used on this target."""
    take_stances(table, actor, style, verb)
    weapon = choose_weapon(table.state, actor, target, style.weapon)
    check_attack(table, actor, target, weapon, style)
    return weapon


@command(f"<actor> attack <target> {STYLE}")
def attack(table: Table, actor: One, target: One, style: Style) -> None:
    """One attack, as a standard action. `total` and `damage` take what a player calls out."""
    charge = next((effect for effect in actor.effects_of("charge") if effect.name == style.weapon), None)
    if charge:
        deliver(table, actor, [target], charge, style)
        return
    if not load_if_needed(table, actor, choose_weapon(table.state, actor, target, style.weapon)):
        report_hit(table, MISSED)
        return
    could_go_on = "full-round" in actions_left(table.state, actor) and is_turn_of(table.state, actor)
    with acting(table, actor, "standard"):
        weapon = prepare(table, actor, target, style, "attack")
        shapes = shaping(actor, style.toggles, "attack")
        if key := next((key for key in shapes if "carries-through" in toggle_of(actor, key).grants), None):
            for other in (each for each in shapes if each != key):
                message = f"{title_of(key)} is an action of its own, so it does not go with {title_of(other)}."
                table.breach(message, name_in(key))
            _carry_through(table, actor, target, Blow(weapon, style), name_in(key))
            return
        more = actor.sheet.parts("weapon-dice", tags=frozenset(f"toggled:{key}" for key in shapes))
        extra_dice = sum(numbers["weapon-dice"] for numbers in shapes.values()) + Total.of(more).value
        report_hit(table, strike(table, actor, target, Blow(weapon, style, extra_dice=extra_dice)))
        used = actor.arsenal.index_of(weapon)  # none if the blow has cost it the form that had this attack
        if could_go_on and used is not None and not (shapes or weapon.paired):
            swings = full_routine(table, actor, weapon, Flurry())
            if not actor.profile.on_paper and (made := [swing for swing in swings if swing.weapon == used]):
                swings.remove(made[0])
            budget(table, actor, swings=tuple(swings))


def _carry_through(table: Table, actor: Creature, target: Creature, blow: Blow, name: str) -> None:
    """Each hit earns a blow at a new foe beside the last. (Core, Feats: Cleave)"""
    fight, weapon, style, struck = table.state, blow.weapon, blow.style, [target]
    while (hit := strike(table, actor, struck[-1], Blow(weapon, style))).landed and actor.can_act:
        style = next_blow(actor, style)
        beside = [
            foe.id
            for foe in fight.foes_of(actor)
            if not any(foe is each for each in struck) and not foe.is_down
            if adjacent(fight, foe, struck[-1 if actor.has("carries-on") else 0]) and reaches(fight, actor, weapon, foe)
        ]
        if not beside or (len(struck) > 1 + weapon.has("cleaves-again") and not actor.has("carries-on")):
            break
        options = beside if actor.at else [*beside, "nobody"]
        chosen = table.ask(actor, name, phrase("Whom does {} {} into?", actor, name), options)
        if chosen not in beside:
            break
        struck.append(fight.creatures[chosen])
    report_hit(table, hit)


def deliver(
    table: Table, actor: Creature, targets: Sequence[Creature], charge: Effect, style: Style, *, free: bool = False
) -> None:
    """Touch with a held spell. A friend needs no roll, and after a miss the charge is still held."""
    if charge.cause is None:
        raise Refused(f"{charge.name} cannot be delivered.")
    just_cast = table.state.running and charge.began == table.state.turns and not marked(actor, "touched")
    with acting(table, actor, "free" if free or just_cast else "full-round" if len(targets) > 1 else "standard"):
        mark(table, actor, "touched")
        working = Working(table, charge.cause)
        for target in targets:
            if target is not actor:
                check_attack_reach(table, actor, target, style)
        if all(not actor.opposes(target) for target in targets):
            lift(table, actor, [charge])
            resolve(working, charge.delivers, targets)
            return
        hits = [touch(table, working, charge.delivers, target, style, ranged=False) for target in targets]
        if any(hits):
            use_touch(table, actor, charge)
        else:
            table.say("{} still holds the charge of {}.", actor, charge.name, topic="touch spells", heard=ITS_PARTY)


def check_attack_reach(table: Table, actor: Creature, target: Creature, style: Style) -> None:
    if obstacle := out_of_range(table.state, actor, target, touch_attack(actor.sheet, "a touch", False), style):
        table.breach(*obstacle)


@command(f"<actor> full-attack <targets>... [one-by-one] {FLURRY} {STYLE}")
def full_attack(
    table: Table, actor: One, targets: tuple[One, ...], flurry: Flurry, style: Style, one_by_one: bool = False
) -> None:
    """Every attack, best first, moving on to the next target when one drops. `one-by-one` stops after the first."""
    fight = table.state
    if one_by_one and fight.running and "full-round" not in actions_left(fight, actor):
        spend(table, actor, "full-round")
    with acting(table, actor, "standard" if one_by_one else "full-round"):
        take_stances(table, actor, style, "full-attack")
        if flurry.line:
            weapon = first_of_line(actor, flurry.line)
        else:
            weapon = choose_weapon(fight, actor, targets[0], style.weapon, alone=bool(flurry.off_hand))
        swings = full_routine(table, actor, weapon, flurry, style.toggles)
        arms = [actor.arsenal.weapons[each.weapon] for each in swings]
        if all(out_of_range(fight, actor, targets[0], each, style) for each in arms):
            for each in (weapon, *arms):
                check_attack(table, actor, targets[0], each, style)
        if actor.mount and not weapon.ranged and fight.creatures[actor.mount].budget.moved > 5:
            table.breach(
                "After its mount has moved more than 5 feet, a rider makes only one melee attack.", "mounted combat"
            )
        load_if_needed(table, actor, weapon)
        left = make_swings(table, actor, targets, swings[:1] if one_by_one else swings, style)
        if actor.profile.on_paper:
            budget(table, actor, swings=tuple(swings))  # how many attacks it has is its player's to know
        else:
            keep_swings(table, actor, swings[1:] if one_by_one else left)


def make_swings(
    table: Table,
    actor: Creature,
    targets: Sequence[Creature],
    swings: list[Swing],
    style: Style,
    charge: tuple[Bonus, ...] = (),
) -> list[Swing]:
    """Return those that found no target."""
    fight = table.state
    standing = {target.id for target in targets if not target.is_down}
    left, dealt, hits, made = [], 0, 0, 0
    spent: dict[str, str] = {}
    form = actor.sheet.form
    for swing in swings:
        if actor.sheet.form != form:  # the rest were that form's attacks
            break
        blow = blow_of(actor, swing, style)
        if charge:
            blow = structs.replace(blow, bonuses=(*blow.bonuses, *charge), tags=frozenset({"charge"}))
        weapon = blow.weapon
        open_targets = [
            each for each in targets if not (each.is_down and each.id in standing) and not (made and each.dead)
        ]
        target = next((each for each in open_targets if gets_at(table, actor, each, weapon, style)), None)
        if made and not _is_fit_for(actor, weapon):
            continue
        if made and (why := _why_spent(fight, actor, weapon, style)):
            spent[weapon.name] = why
            continue
        if swing.helpless_only and not (target and _is_easy_prey(target)):
            continue
        if target is None:
            left.append(swing)
            continue
        if not made:
            check_attack(table, actor, target, weapon, style)
        hit = strike(table, actor, target, blow)
        style, dealt, hits, made = next_blow(actor, style), dealt + hit.dealt, hits + hit.landed, made + 1
    for name in spent:
        table.say("{} makes no more attacks with {}: {}.", actor, name, spent[name], topic="full attack")
    table.result |= {"attacks": made, "hits": hits, "damage": dealt, "success": hits > 0}
    return left


def _is_fit_for(actor: Creature, weapon: Weapon) -> bool:
    """The blows before this one, and the answers to them, may have changed what it can do."""
    is_hindered = actor.has("no-attacks") or (actor.has("one-hand") and needs_both_hands(actor, weapon))
    return actor.can_act and not is_hindered


def _why_spent(fight: Fight, actor: Creature, weapon: Weapon, style: Style) -> str:
    if not has_shots(actor, weapon, style.ammunition):
        return "nothing is left to shoot"
    if needs_loading(actor, weapon):
        return "it is not loaded"
    return "" if at_hand(fight, actor, weapon) else "none is left at hand"


def _is_easy_prey(target: Creature) -> bool:
    return any(map(target.has, _EASY_PREY))


def keep_swings(table: Table, actor: Creature, swings: list[Swing]) -> None:
    budget(table, actor, swings=tuple(swings))
    if swings and actor.can_act and table.state.running:
        table.say(
            "{} has {} left.",
            actor,
            counted(len(swings), "attack"),
            topic="full attack",
            heard=ITS_PARTY,
            hint=f": {actor.id} follow-up TARGET",
        )


def next_swing(table: Table, actor: Creature, name: str = "") -> Swing:
    """Take the next attack of a full attack. Going on after the first one uses up the move action."""
    swings = list(actor.budget.swings)
    wanted = [
        swing
        for swing in swings
        if not name or any(actor.arsenal.weapons[swing.weapon] is each for each in actor.arsenal.named(name))
    ]
    if not wanted or not is_turn_of(table.state, actor):
        raise Refused(f"{actor.name} has no such attack left this turn.", "full attack")
    forbid(table, actor, "no-actions", "act")
    if not actor.profile.on_paper:
        swings.remove(wanted[0])
    budget(table, actor, move=True, swings=tuple(swings))
    return wanted[0]


@command(f"<actor> follow-up <target> {STYLE}")
def follow_up(table: Table, actor: One, target: One, style: Style) -> None:
    """The next attack of a full attack, on any target. After a single attack, it turns that into a full attack."""
    swing = next_swing(table, actor, style.weapon)
    if swing.helpless_only and not _is_easy_prey(target):
        name = name_behind(actor.sheet, "blows-on-easy-prey")
        table.breach(f"{name} takes a foe that is {', '.join(_EASY_PREY)}.", name.lower())
    for key in style.toggles:
        if toggle_of(actor, key).on_own_turn and not is_on(actor, key):
            table.breach(f"{title_of(key)} is chosen before the first attack.", name_in(key))
    take_stances(table, actor, style)
    blow = blow_of(actor, swing, style)
    check_attack(table, actor, target, blow.weapon, style)
    load_if_needed(table, actor, blow.weapon)
    report_hit(table, strike(table, actor, target, blow))
