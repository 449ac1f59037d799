"""Weapons of force that fight by themselves. (Core, Spells: Mage's Sword; Spiritual Weapon)"""

from roundkeeper.dice import parse
from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.totals import Part
from roundkeeper.systems.pathfinder.abilities.spells.at_work import button_for, castings_behind
from roundkeeper.systems.pathfinder.content.equipment import weapons
from roundkeeper.systems.pathfinder.model.abilities import Cost, Use
from roundkeeper.systems.pathfinder.model.effects import Aim, Cause, Effect
from roundkeeper.systems.pathfinder.model.formulas import dice_of, number_of
from roundkeeper.systems.pathfinder.model.sizes import SIZES
from roundkeeper.systems.pathfinder.model.spell_effects import Automation, ForceWeapon
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.rules.actions import mark, marked
from roundkeeper.systems.pathfinder.rules.attack.blow_damage import deal_damage
from roundkeeper.systems.pathfinder.rules.attack.style import Style
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow, roll_to_hit
from roundkeeper.systems.pathfinder.rules.effects.barring import is_barred
from roundkeeper.systems.pathfinder.rules.effects.targeting import natures
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lay_on, lift
from roundkeeper.systems.pathfinder.rules.magic.aiming import check_targets, named_in, range_of
from roundkeeper.systems.pathfinder.rules.magic.effects import automation_of, facts_of
from roundkeeper.systems.pathfinder.rules.magic.procedures import spell_procedure
from roundkeeper.systems.pathfinder.rules.moments import Order, TurnEnding, listens
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import immunity_to, overcomes_resistance
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.rules.space.space import within
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.stacking import Bonus
from roundkeeper.systems.pathfinder.stats.table_attacks import iteratives_of
from roundkeeper.systems.pathfinder.stats.weapons import Weapon


def _struck(effect: Effect) -> str:
    """Marks the turn."""
    return f"struck with spell {effect.id}"


def _facts(fight: Fight, cause: Cause | None) -> ForceWeapon | None:
    automation = automation_of(fight, cause.name) if cause else None
    return automation.force_weapon if automation else None


def _weapon(caster: Creature, cause: Cause, facts: ForceWeapon) -> Weapon:
    sheet = caster.sheet
    figures = {"cl": cause.caster_level, "ability": cause.ability, "bab": caster.profile.bab}
    damage = parse(dice_of(facts.damage, figures))
    shape = cause.choice or next((name for word, name in facts.shapes.items() if word in natures(caster)), "")
    like = weapons().get(shape) if facts.shapes else None
    # The attack roll starts from its caster's base attack bonus and size.
    own = number_of(facts.to_hit, figures) - caster.profile.bab - SIZES[sheet.size].modifier
    own += sheet.modifier(facts.score) if facts.score else 0
    return Weapon(
        name=cause.name,
        base="spell",
        unaided=True,
        sized=True,
        strength=0,
        pools=damage.pools,
        words=frozenset({"force", "spell"}),
        fixed=(Part(cause.name, own),),
        fixed_damage=(Part(cause.name, damage.constant or 0),),
        threat=like.threat if like else facts.threat,
        multiplier=like.multiplier if like else 2,
    )


def _fight(table: Table, caster: Creature, effect: Effect, target: Creature, *, is_new: bool) -> None:
    """Its `amount` is 1 once it has got past the spell resistance of this target."""
    cause, facts = effect.cause, _facts(table.state, effect.cause)
    if not (cause and facts):
        return
    mark(table, caster, _struck(effect))
    is_past = bool(effect.amount) and not is_new
    for penalty in iteratives_of(caster.sheet) if facts.iterates and not is_new else (0,):
        if target.dead or is_barred(table, caster, target, cause):
            break
        blow = Blow(_weapon(caster, cause, facts), Style(no_cover=True), (Bonus("later attack", penalty),))
        if not (hit := roll_to_hit(table, caster, target, blow)).landed:
            continue
        if not is_past and (immunity_to(cause, target) or not overcomes_resistance(Working(table, cause), target)):
            table.say("{} resists {}, which is dispelled.", target, cause.name)
            lift(table, caster, [each for each in caster.effects if each.id == effect.id])
            return
        is_past = True
        deal_damage(table, caster, target, blow, hit._replace(exposed=False))
    for kept in [each for each in caster.effects if each.id == effect.id]:
        alter(table, caster, kept, amount=int(is_past), aim=Aim(targets=(target.id,)))


@spell_procedure("make a weapon of force")
def make_weapon(working: Working, automation: Automation, targets: list[Creature]) -> None:
    table, cause, caster, facts = working.table, working.cause, working.source, automation.force_weapon
    if not (caster and facts):
        raise Refused(f"{cause.name.capitalize()} needs a caster.")
    if facts.shapes and cause.choice and cause.choice not in weapons():
        raise Refused(f'"{cause.choice}" is no weapon.{did_you_mean(cause.choice, weapons())}')
    blow = Step(damage=dice_of(facts.damage, {"cl": cause.caster_level}), kind=("force",))
    use = Use(procedure="redirect it", cost=Cost(action=facts.action), targets=1, does=(blow,), hint="a new target")
    effect = Effect(
        name=cause.name,
        kind="spell",
        source=caster.id,
        cause=cause,
        abilities=(button_for(table.state, cause, use),),
        ends=table.state.after(working.rounds(Step(), caster) or 1),
    )
    lay_on(table, caster, effect)
    for target in [each for each in targets if each is not caster][:1]:
        _fight(table, caster, caster.effects_of("spell")[-1], target, is_new=True)


@procedure("redirect it")
def redirect(using: Using) -> None:
    table, actor, target, castings = using.table, using.actor, using.target, castings_behind(using)
    effect, cause = next((each for each in castings if not marked(actor, _struck(each[0]))), castings[0])
    if target is actor:
        raise Refused(f"{actor.name} cannot attack itself.")
    check_targets(table, actor, [target], range_of(facts_of(cause.name, table.state), cause))
    if table.state.running and marked(actor, _struck(effect)):
        table.breach(f"The {cause.name} has struck this round.", cause.name)
    is_new = not (effect.aim and target.id in effect.aim.targets)
    with using.paid_for(None if is_new else "free"):
        _fight(table, actor, effect, target, is_new=is_new)


@listens(TurnEnding, Order.POWER)
def fight_on(table: Table, moment: TurnEnding) -> None:
    """It strikes last, so that its caster may first send it at another."""
    fight, caster = table.state, moment.actor
    for effect in caster.effects_of("spell"):
        if not (effect.aim and effect.cause and _facts(fight, effect.cause)) or marked(caster, _struck(effect)):
            continue
        feet = range_of(facts_of(effect.cause.name, fight), effect.cause) or 0
        for target in named_in(fight, effect.aim):
            if (
                not (caster.is_down or target.is_down)
                and within(fight, caster, target, feet)
                and sees(fight, caster, target)
            ):
                _fight(table, caster, effect, target, is_new=False)
            else:
                table.say("The {} of {} returns, and hovers.", effect.name, caster)
                alter(table, caster, effect, aim=None)
