"""Flurry of blows, quivering palm, and the monk's own commands. (Core, Classes: Monk)"""

from collections.abc import Iterator
from typing import Literal

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.systems.pathfinder.abilities.single_attacks import one_attack, stand_by
from roundkeeper.systems.pathfinder.abilities.spellings import at, first_held, use_named, uses_of
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.rules.actions import acting, spend
from roundkeeper.systems.pathfinder.rules.attack.attacks import keep_swings, make_swings
from roundkeeper.systems.pathfinder.rules.attack.routines import Flurry, full_routine
from roundkeeper.systems.pathfinder.rules.attack.strike import check_attack
from roundkeeper.systems.pathfinder.rules.attack.style import STYLE, Style, take_stances
from roundkeeper.systems.pathfinder.rules.costs import pay
from roundkeeper.systems.pathfinder.rules.effects.targeting import effects_called
from roundkeeper.systems.pathfinder.rules.effects.vitals import lift
from roundkeeper.systems.pathfinder.rules.gear.wielding import choose_weapon
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, special
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.state.creature import Creature, Swing
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.burden import burden, worn
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding
from roundkeeper.systems.pathfinder.stats.printed_abilities import bundled_records
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

command = Commands("Class features")
FLURRY, KI, FIST = "flurry of blows", "ki pool", "stunning fist"
_KI_POWERS = {"wholeness": "wholeness of body", "abundant-step": "abundant step"}
_EXTRA_BLOWS = {1: 0, 8: -5, 15: -10}  # by monk level


def can_flurry(creature: Creature) -> bool:
    return first_held(creature, FLURRY) is not None


def is_flurry(weapon: Weapon) -> bool:
    return "flurry" in weapon.name.split()


def _flurry_weapon(table: Table, actor: Creature, target: Creature, name: str) -> Weapon:
    """The printed flurry with that weapon, if there is one."""
    printed = [weapon for weapon in actor.arsenal.weapons if is_flurry(weapon)]
    if printed and not name:
        return printed[0]
    weapon = choose_weapon(table.state, actor, target, name or "unarmed strike")
    same = (each for each in printed if (each.base, each.ranged) == (weapon.base, weapon.ranged))
    return weapon if is_flurry(weapon) else next(same, weapon)


def _worked_out(actor: Creature, level: int, swings: list[Swing]) -> list[Swing]:
    """An ordinary full attack as a flurry: at -2, with more blows, and the monk's level for base attack."""
    gained = level - level * 3 // 4
    first = swings[0]
    usual = len(actor.arsenal.weapons[first.weapon].iteratives)
    steps = [*range(0, -min(actor.profile.bab + gained, 20), -5)][usual:]
    steps += [step for at, step in _EXTRA_BLOWS.items() if level >= at]
    blows = [swing for swing in swings if swing.weapon == first.weapon]
    blows += [Swing(weapon=first.weapon, penalties=(("later attack", step),)) for step in steps]
    blows.sort(key=lambda swing: (swing.helpless_only, -dict(swing.penalties).get("later attack", 0)))
    changes = (("flurry of blows", -2), ("monk level as base attack", gained))
    return [structs.replace(swing, role="main", penalties=(*swing.penalties, *changes)) for swing in blows]


def _flurry_offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    yield Offer(usual.group, "Flurry", "flurry {}", "target")
    for weapon in [each for each in actor.arsenal.weapons if is_flurry(each)][1:]:
        yield Offer(usual.group, f"Flurry: {weapon.base}", f"flurry {{}} with {quoted(weapon.name)}", "target")
    if ki := first_held(actor, KI):
        left = uses_of(actor, ki)
        yield Offer(usual.group, "Flurry with ki", "flurry {} ki", "target", f"×{left}, one more blow", left == 0)


def _spend_ki_on_a_blow(table: Table, actor: Creature) -> None:
    ki = first_held(actor, KI)
    if not (ki and ki.ability.use):
        raise Refused(f"{actor.name} has no ki pool.", KI)
    pay(table, actor, ki, ki.ability.use.cost, [])
    spend(table, actor, "swift")
    table.say("{} spends ki on one more blow ({} left).", actor, uses_of(actor, ki) or 0, topic=KI, heard=ITS_PARTY)


@procedure("flurry", _flurry_offers)
def make_a_flurry(using: Using) -> None:
    table, actor, style, targets = using.table, using.actor, using.style, using.aiming.creatures
    if not targets or using.choice not in ("", "ki"):
        raise Refused("Name the targets of the flurry. Its one choice is ki, for one more blow.", FLURRY)
    weapon = _flurry_weapon(table, actor, targets[0], style.weapon)
    if not (is_flurry(weapon) or weapon.has("unarmed") or weapon.has("monk")):
        table.breach(f"A flurry takes unarmed strikes or a monk weapon, not {weapon.name}.", FLURRY)
    if worn(actor.sheet) or burden(actor.sheet) != "light":
        table.breach("There is no flurry in armor, with a shield, or under a load.", FLURRY)
    if using.choice:
        _spend_ki_on_a_blow(table, actor)
    level = Figures(actor.sheet.as_printed, using.holding)["cl"]  # negative levels have their own penalty to hit
    with acting(table, actor, "full-round"):
        take_stances(table, actor, style)
        check_attack(table, actor, targets[0], weapon, style)
        swings = full_routine(table, actor, weapon, Flurry())
        swings = swings if is_flurry(weapon) else _worked_out(actor, level, swings)
        swings = [swings[0], *swings] if using.choice else swings
        keep_swings(table, actor, make_swings(table, actor, targets, swings, style))


@procedure("quivering palm")
def quivering_palm(using: Using) -> None:
    """On one who bears the vibrations, it wills the death. On any other, it strikes."""
    table, actor, name = using.table, using.actor, using.holding.name
    if not (vibrations := [each for each in effects_called(using.target, name) if each.source == actor.id]):
        one_attack(using)
        return
    with acting(table, actor, "free"):
        table.say("{} wills {} to die.", actor, using.target, topic=name, heard=ITS_PARTY)
        lift(table, using.target, vibrations)
        resolve(Working(table, using.cause), using.figures.steps(using.use.does), [using.target])


@special("end it on all others", works_alone=True)
def end_it_on_others(table: Table, cause: Cause, target: Creature) -> None:
    for other in table.state.order:
        if cause.source and other is not target:
            lift(table, other, [each for each in effects_called(other, cause.name) if each.source == cause.source])


@command(f"<actor> flurry <targets>... [ki] {STYLE}")
def flurry(table: Table, actor: One, targets: tuple[One, ...], style: Style, ki: bool = False) -> None:
    """A flurry of blows, unarmed or `with` a monk weapon. `ki` spends a point on one more blow."""
    use_named(table, actor, FLURRY, at(*targets), style, "ki" if ki else "")


@command("<actor> ki <power>")
def use_ki(table: Table, actor: One, power: Literal["dodge", "speed", "wholeness", "abundant-step"]) -> None:
    """Spend ki on +4 AC or +20 feet for a round, on wholeness of body, or on abundant step."""
    use_named(table, actor, _KI_POWERS.get(power, KI), choice="" if power in _KI_POWERS else power)


@command("<actor> stunning-fist <condition>")
def choose_condition(
    table: Table,
    actor: One,
    condition: Literal["stunned", "fatigued", "sickened", "staggered", "blinded", "deafened", "paralyzed"],
) -> None:
    """What a monk's Stunning Fist deals from now on. The blow itself is an attack with `stunning-fist`."""
    if actor.profile.on_paper and not first_held(actor, FIST):  # its feats are its player's to know
        stand_by(table, actor, bundled_records().holding(f"feat:{FIST}"), condition)
    else:
        use_named(table, actor, FIST, choice=condition)
