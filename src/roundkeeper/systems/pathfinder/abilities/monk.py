"""Flurry of blows and the ki pool. (Core, Classes: Monk)"""

from typing import Literal

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.totals import Total
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.steps import Action, Modifier
from roundkeeper.systems.pathfinder.rules.actions import acting, spend, spend_use
from roundkeeper.systems.pathfinder.rules.attack.attacks import keep_swings, make_swings
from roundkeeper.systems.pathfinder.rules.attack.routines import Flurry, full_routine
from roundkeeper.systems.pathfinder.rules.attack.strike import check_attack
from roundkeeper.systems.pathfinder.rules.attack.style import STYLE, Style, take_stances
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on
from roundkeeper.systems.pathfinder.rules.gear.wielding import choose_weapon
from roundkeeper.systems.pathfinder.rules.harm.damage import heal
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.state.creature import Creature, Swing
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.burden import burden, worn
from roundkeeper.systems.pathfinder.stats.class_traits import ki_pool, level_in
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

command = Commands("Class features")
FLURRY_TOPIC = "flurry of blows"
KI_TOPIC = "ki pool"
KiPower = Literal["dodge", "speed", "wholeness", "abundant-step"]
# Each use of ki: the monk level that it takes, its points and its action.
KI_POWERS: dict[KiPower, tuple[int, int, Action]] = {
    "dodge": (0, 1, "swift"),
    "speed": (0, 1, "swift"),
    "wholeness": (7, 2, "standard"),
    "abundant-step": (12, 2, "move"),
}
_FOR_A_ROUND = {
    "dodge": Modifier(to="ac", value=4, type="dodge"),
    "speed": Modifier(to="speed", value=20, when=("land",)),
}
_EXTRA_BLOWS = {1: 0, 8: -5, 15: -10}  # by monk level


def can_flurry(creature: Creature) -> bool:
    return creature.has("flurry of blows") or level_in(creature.profile, "monk") > 0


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


def _worked_out(actor: Creature, swings: list[Swing]) -> list[Swing]:
    """An ordinary full attack as a flurry: at -2, with more blows, and the monk's level for base attack."""
    level = level_in(actor.profile, "monk") or actor.profile.level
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


@command(f"<actor> flurry <targets>... [ki] {STYLE}")
def flurry(table: Table, actor: One, targets: tuple[One, ...], style: Style, ki: bool = False) -> None:
    """A flurry of blows, unarmed or `with` a monk weapon. `ki` spends a point on one more blow."""
    if not can_flurry(actor):
        raise Refused(f"{actor.name} has no flurry of blows.", FLURRY_TOPIC)
    weapon = _flurry_weapon(table, actor, targets[0], style.weapon)
    if not (is_flurry(weapon) or weapon.has("unarmed") or weapon.has("monk")):
        table.breach(f"A flurry takes unarmed strikes or a monk weapon, not {weapon.name}.", FLURRY_TOPIC)
    if worn(actor.sheet) or burden(actor.sheet) != "light":
        table.breach("There is no flurry in armor, with a shield, or under a load.", FLURRY_TOPIC)
    if ki:
        _spend_ki(table, actor, 1, "one more blow")
        spend(table, actor, "swift")
    with acting(table, actor, "full-round"):
        take_stances(table, actor, style)
        check_attack(table, actor, targets[0], weapon, style)
        swings = full_routine(table, actor, weapon, Flurry())
        swings = swings if is_flurry(weapon) else _worked_out(actor, swings)
        keep_swings(table, actor, make_swings(table, actor, targets, [swings[0], *swings] if ki else swings, style))


def _spend_ki(table: Table, actor: Creature, points: int, purpose: str) -> None:
    if (pool := ki_pool(actor.profile)) is None:
        raise Refused(f"{actor.name} has no ki pool.", KI_TOPIC)
    if actor.left_of(pool) < points:
        table.breach(f"That takes {counted(points, 'point')} of ki; {actor.name} has {actor.left_of(pool)}.", KI_TOPIC)
    spend_use(table, actor, *pool, pool.name, points)
    table.say("{} spends ki on {} ({} left).", actor, purpose, actor.left_of(pool), topic=KI_TOPIC, heard=ITS_PARTY)


@command("<actor> ki <power>")
def use_ki(table: Table, actor: One, power: KiPower) -> None:
    """Spend ki on +4 AC or +20 feet for a round, on wholeness of body, or on abundant step."""
    least, points, action = KI_POWERS[power]
    level = level_in(actor.profile, "monk")
    _spend_ki(table, actor, points, power.replace("-", " "))
    if level < least:
        table.breach(f"That use of ki takes a monk of level {least}.", KI_TOPIC)
    with acting(table, actor, action):
        if power == "wholeness":
            heal(table, actor, Total.flat("monk level", level))
        elif power == "abundant-step":
            feet = 400 + 40 * level
            table.remind("{} steps up to {} feet, and its turn is over: place {} X,Y", actor, feet, actor.id)
        else:
            ends = table.state.after(1)
            lay_on(table, actor, Effect(name=f"ki {power}", kind="ki", modifiers=(_FOR_A_ROUND[power],), ends=ends))
