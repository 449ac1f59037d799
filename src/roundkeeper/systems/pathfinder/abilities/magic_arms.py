"""The few qualities and named weapons that need code. (Core, Magic Items: Armor; Weapons)"""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.clock import ROUNDS_IN
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.abilities import Held
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.model.steps import Modifier, Step
from roundkeeper.systems.pathfinder.rules.actions import spend
from roundkeeper.systems.pathfinder.rules.attack.strike import check_attack, strike, strike_unaided
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow
from roundkeeper.systems.pathfinder.rules.effects.vitals import kill, lay_on, lift, take_stance
from roundkeeper.systems.pathfinder.rules.gear.handling import CallingOn
from roundkeeper.systems.pathfinder.rules.gear.wielding import LOOSED, ROUNDS_LOOSE, change_item, drop_item
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming
from roundkeeper.systems.pathfinder.rules.moments import Order, listens
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, special
from roundkeeper.systems.pathfinder.rules.space.space import box_of, feet_between
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.using.uses import use_ability
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.table_attacks import brought_by, iteratives_of
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, enhancement_today

LIVES = 9
OATH = "oath"


def _weapon_behind(wielder: Creature, cause: Cause) -> Weapon:
    fitting = (each for each in wielder.arsenal.weapons if any(held.key == cause.key for held in each.holdings))
    if (weapon := next(fitting, None)) is None:
        raise Refused(f"{wielder.name} has no weapon with {cause.name}.", cause.name)
    return weapon


def _with_this(weapon: Weapon) -> str:
    return next(tag for tag in weapon.tags if tag.startswith("weapon:"))


@listens(CallingOn, Order.CONSEQUENCE)
def use_for_action(table: Table, moment: CallingOn) -> None:
    """`do take-cover-behind-tower-shield` is another spelling of the shield's use."""
    use_ability(table, moment.actor, moment.holding, Aiming(), PLAIN)


def _defending_offers(wielder: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    arms = (each for each in wielder.arsenal.weapons if any(held.key == holding.key for held in each.holdings))
    for moved in range(1, max((enhancement_today(wielder.sheet, each) for each in arms), default=0) + 1):
        yield structs.replace(usual, label=f"{usual.label}: +{moved} AC", command=f"{usual.command} choosing {moved}")


@procedure("defend with its bonus", _defending_offers)
def defend(using: Using) -> None:
    table, wielder, name, moved = using.table, using.actor, using.holding.name, int(using.choice)
    with using.paid_for():
        lift(table, wielder, [each for each in wielder.effects_of("stance") if each.name == name])
        weapon = _weapon_behind(wielder, Cause(name=name, key=using.holding.key))
        if moved > (most := enhancement_today(wielder.sheet, weapon)):
            raise Refused(f"The {weapon.name} has only +{most} to give.", name)
        table.say("{} moves +{} from its {} to its AC.", wielder, moved, weapon.name, topic=name, heard=ITS_PARTY)
        less = Modifier(to="enhancement", value=-moved, when=(_with_this(weapon),))
        take_stance(table, wielder, name, Modifier(to="ac", value=moved), less)


@special("let it go")
def let_go(table: Table, cause: Cause, owner: Creature) -> None:
    holding = owner.sheet.holding(cause.key)
    indexes = [at for at, item in enumerate(owner.gear) if holding and item.name == holding.item and not item.lost]
    if not indexes:
        raise Refused(f"{owner.name} has nothing {cause.name} to let go.", cause.name)
    item = owner.gear[indexes[0]]
    if item.place == "loosed":
        raise Refused(f"The {item.name} is loose already.", cause.name)
    if any(each.limb == item.name for each in owner.effects_of("recharge")):
        table.breach(f"The {item.name} was taken back less than {ROUNDS_LOOSE} rounds ago.", cause.name)
    change_item(table, owner, indexes[0], place="loosed")
    table.say("{} lets go of its {}, for {} rounds.", owner, item.name, ROUNDS_LOOSE, topic=cause.name)
    ends, then = table.state.after(ROUNDS_LOOSE), (Step(on="always", special="drop what was let go"),)
    lay_on(table, owner, Effect(name=cause.name, kind=LOOSED, cause=cause, limb=item.name, ends=ends, afterwards=then))


@special("drop what was let go")
def drop_loose(table: Table, cause: Cause, owner: Creature) -> None:
    holding = owner.sheet.holding(cause.key)
    for index, item in enumerate(owner.gear):
        if item.place == "loosed" and holding and item.name == holding.item:
            drop_item(table, owner, index)


@special("dance")
def dance(table: Table, cause: Cause, target: Creature) -> None:
    owner = table.state.creatures[cause.source]
    weapon = _weapon_behind(owner, cause)
    if not any(each.cause and each.cause.key == cause.key for each in owner.effects_of(LOOSED)):
        spend(table, owner, "standard")
        let_go(table, cause, owner)
    if target is not owner:
        check_attack(table, owner, target, weapon, PLAIN)
        strike_unaided(table, owner, target, structs.replace(weapon, iteratives=iteratives_of(owner.sheet)))


@special("make its attack")
def make_attack(table: Table, cause: Cause, target: Creature) -> None:
    owner = table.state.creatures[cause.source]
    holding = owner.sheet.holding(cause.key)
    if target is owner or holding is None or (attack := holding.ability.attack) is None:
        raise Refused(f"Name the target of the {cause.name}.", "targets")
    weapon = brought_by(owner.sheet, attack)
    if not attack.bab:  # one with a skill of its own goes to its target
        check_attack(table, owner, target, weapon, PLAIN)
    if attack.unaided:
        own = tuple(bonus - owner.profile.bab for bonus in range(attack.bab, 0, -5))
        strike_unaided(table, owner, target, structs.replace(weapon, iteratives=own or iteratives_of(owner.sheet)))
    else:
        strike(table, owner, target, Blow(weapon))


@special("steal a life")
def steal_life(table: Table, cause: Cause, target: Creature) -> None:
    wielder = table.state.creatures[cause.source]
    index = wielder.item_for(_weapon_behind(wielder, cause))
    if index is None or (taken := wielder.gear[index].spent) >= LIVES:
        table.say("The {} has taken all the lives that it can.", cause.name, topic=cause.name)
        return
    change_item(table, wielder, index, spent=taken + 1)
    table.say("The {} takes a life, and has {} left.", cause.name, LIVES - taken - 1, topic=cause.name)
    kill(table, target)


@special("swear to slay")
def swear(table: Table, cause: Cause, target: Creature) -> None:
    archer = table.state.creatures[cause.source]
    if target is archer:
        raise Refused(f"Name the foe whom {archer.name} swears to slay.", "targets")
    for oath in archer.effects_of(OATH):
        if (sworn := table.state.creatures.get(oath.abilities[0].choice)) and not sworn.dead:
            table.breach(f"{archer.name} has still to slay {sworn.name}.", cause.name)
        lift(table, archer, [oath])
    bow = _weapon_behind(archer, cause)
    table.say("{} swears to slay {}.", archer, target, topic=cause.name)
    oath = Effect(
        name="sworn enemy",
        kind=OATH,
        modifiers=(Modifier(to="attack", value=-1, when=("weapon", f"!{_with_this(bow)}")),),
        abilities=(Held(key="effect:sworn enemy", choice=target.id, weapon=bow.base),),
        ends=table.state.after(7 * ROUNDS_IN["day"]),
    )
    lay_on(table, archer, oath)


@special("frighten along the path")
def frighten(table: Table, cause: Cause, target: Creature) -> None:
    fight = table.state
    shooter = fight.creatures[cause.source]
    here, there = box_of(fight, shooter), box_of(fight, target)
    hearers = [target]
    if here and there:
        path = _squares_between(here, there)
        boxes = ((foe, box_of(fight, foe)) for foe in fight.foes_of(shooter) if not foe.is_down)
        hearers = [foe for foe, box in boxes if box and any(feet_between(fight, box, each) <= 20 for each in path)]
    else:
        table.remind("Other foes within 20 feet of its path save too: Will DC {}, or shaken.", cause.dc)
    fear = structs.replace(cause, save="will", harmless=False, against=("fear", "mind-affecting"))
    resolve(Working(table, fear), (Step(conditions=("shaken",), lasts="cl minutes"),), hearers)


def _squares_between(here: Box, there: Box) -> list[Box]:
    across, down = there.x - here.x, there.y - here.y
    steps = max(abs(across), abs(down), 1)
    return [Box(here.x + round(across * at / steps), here.y + round(down * at / steps)) for at in range(steps + 1)]


@special("force its own form")
def force_own_form(table: Table, cause: Cause, target: Creature) -> None:
    if forms := [effect for effect in target.effects if effect.form]:
        table.say("{} is forced back into its own form.", target, topic=cause.name)
        lift(table, target, forms)
    else:
        table.remind("{} returns to its natural form, if it is in another.", target, topic=cause.name)
