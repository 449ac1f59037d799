"""The domain, school and bloodline powers that need code. (Core, Classes: Domains; Arcane Schools; Bloodlines)"""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.clock import ROUNDS_IN
from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.language import quoted
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.abilities.carried_spells import cast_what_the_rune_holds
from roundkeeper.systems.pathfinder.abilities.spells.planes import forbid_if_anchored
from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.content.catalog import bundled
from roundkeeper.systems.pathfinder.model.effects import KEPT_UP, Aim, Cause, Effect
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.rules.arrival.bringing_in import room_near
from roundkeeper.systems.pathfinder.rules.attack.strike import check_attack, strike
from roundkeeper.systems.pathfinder.rules.attack.style import take_stances
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow
from roundkeeper.systems.pathfinder.rules.costs import count_points, left_in, pay
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map, part_holds, put
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.harm.reduction import Absorbing
from roundkeeper.systems.pathfinder.rules.magic.aiming import check_square, check_targets, squares_of, within_area
from roundkeeper.systems.pathfinder.rules.magic.effects import automation_of, facts_of, left_to_the_gm
from roundkeeper.systems.pathfinder.rules.magic.summoned import TRAVELING, forbid_if_summoned
from roundkeeper.systems.pathfinder.rules.moments import Arrived, Befalling, Confirming, Order, listens
from roundkeeper.systems.pathfinder.rules.outcomes.deeds import worked_out
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, special
from roundkeeper.systems.pathfinder.rules.skills.knowledge import learn
from roundkeeper.systems.pathfinder.rules.space.space import at_hand, feet_between, is_open
from roundkeeper.systems.pathfinder.rules.using.keeping_up import stop_keeping_up
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.using.uses import keeps_the_spell, use_as_recorded
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import Healed, ItemSet, RecoverySet, ZoneBegan, ZoneEnded
from roundkeeper.systems.pathfinder.state.fight import Table, Zone
from roundkeeper.systems.pathfinder.stats.daily_choices import DAILY
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding
from roundkeeper.systems.pathfinder.stats.stacking import Bonus

_BOLTS_APART = 30  # feet
_USUAL_HOPS = (10, 30, 60)  # feet, on the buttons of one who is on no map


@procedure("hurl a weapon")
def hurl_weapon(using: Using) -> None:
    """As a thrown weapon, aimed by the figure `aim`. It is back in the hand at once."""
    table, actor, target, style = using.table, using.actor, using.target, using.style
    owned = actor.arsenal.named(style.weapon) if style.weapon else actor.arsenal.weapons
    melee = (each for each in owned if "manufactured" in each.tags and not each.ranged)
    weapon = next((each for each in melee if at_hand(table.state, actor, each)), None)
    if weapon is None:
        raise Refused(f"{actor.name} has no melee weapon at hand to hurl.", using.holding.name)
    hurled = structs.replace(weapon, ranged=True, ability="dex", increment=0, iteratives=(0,))
    check_targets(table, actor, [target], using.figures.number(using.use.feet))
    check_attack(table, actor, target, hurled, style)
    aim = Bonus(using.holding.name, using.figures["aim"] - actor.sheet.modifier("dex"))
    with using.paid_for():
        take_stances(table, actor, style)
        index, gear = actor.item_for(weapon), actor.gear
        table.result["success"] = strike(table, actor, target, Blow(hurled, style, (aim,))).landed
        if index is not None and actor.gear[index].thrown != gear[index].thrown:
            table.emit(ItemSet(actor.id, index, gear[index]))


def _hops(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    command, left = f"use {quoted(holding.name)}", f"{left_in(actor, holding)} ft. left"
    if actor.at:
        yield structs.replace(usual, command=f"{command} {{}}", needs="square", detail=left)
    for feet in () if actor.at else _USUAL_HOPS:
        label = f"{usual.label}, {feet} ft."
        yield structs.replace(usual, label=label, command=f"{command} choosing {feet}", needs="", detail=left)


@procedure("teleport by the foot", _hops)
def teleport(using: Using) -> None:
    """Each passenger costs the distance again."""
    table, actor, holding, square = using.table, using.actor, using.holding, using.aiming.square
    forbid_if_anchored(table, actor)
    forbid_if_summoned(table, actor, TRAVELING)
    passengers = [each for each in {each.id: each for each in using.aiming.creatures}.values() if each is not actor]
    check_targets(table, actor, passengers, max(5, actor.sheet.reach))
    if square:
        here = on_map(table.state, actor)
        there = here.moved_to(square)._replace(z=0)
        check_square(table, actor, None, square, None, past_walls=not using.figures["by_sight"])
        if there == here or not is_open(table.state, actor, there):
            raise Refused(f"There is no room to appear at {square[0]},{square[1]}.", holding.name)
        feet = feet_between(table.state, Box(here.x, here.y, 1, here.z), Box(*square))
    elif using.choice.isdecimal() and len(using.choice) < 5 and int(using.choice) and not actor.at:
        feet = -(-int(using.choice) // 5) * 5
    else:
        raise Refused("Name the square; or without a map, the feet, as in: choosing 30", holding.name)
    cost, left = feet * (1 + len(passengers)), left_in(actor, holding)
    if cost > left:
        table.breach(f"That takes {cost} feet of {holding.name}, and {actor.name} has {left} left.", holding.name)
    with using.paid_for():
        count_points(table, actor, holding, cost - using.figures.number(using.use.cost.points))
        for each in (actor, *passengers):
            if square:
                put(table, each, there if each is actor else room_near(table, each, square))
            table.say("{} teleports {} feet.", each, feet, heard=ITS_PARTY)
        for each in (actor, *passengers):
            part_holds(table, each)


def _runes(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    if actor.at:
        yield structs.replace(usual, command=f"use {quoted(holding.name)} {{}}", needs="square")
    else:
        yield structs.replace(usual, command=f"use {quoted(holding.name)}", needs="")


@procedure("lay a rune", _runes)
def lay_rune(using: Using) -> None:
    table, actor, square, fight = using.table, using.actor, using.aiming.square, using.table.state
    figures, cause = using.figures, using.cause
    if square:
        check_square(table, actor, None, square, figures.number(using.use.feet))
        if any(each.box and each.box.overlaps(Box(*square)) and not each.dead for each in fight.order):
            table.breach("A rune needs an empty square.", cause.name)
    elif actor.at:
        raise Refused("Name an adjacent square for the rune.", cause.name)
    if using.use.spell_like:
        cause = structs.replace(cause, kind="spell", level=max(1, figures["spell_level"]))
    with using.paid_for():
        if using.use.spell_like and not keeps_the_spell(using, cause, figures.action(using.use.cost)):
            return
        does = figures.steps(using.use.does)
        if square:
            cause = structs.replace(cause, choice=f"{square[0]},{square[1]}")  # which tells two runes apart
            zone = Zone(id=fight.serial + 1, cause=cause, squares=(square,), does=does, ends=fight.after(figures["cl"]))
            table.emit(ZoneBegan(zone))
        else:
            table.remind(
                "Whoever steps on it within {} rounds takes {} {}.", figures["cl"], does[0].damage, using.choice
            )


@special("discharge")
def discharge(table: Table, cause: Cause, target: Creature) -> None:
    for zone in [each for each in table.state.zones if each.cause == cause]:
        table.emit(ZoneEnded(zone.id))
    cast_what_the_rune_holds(table, cause, target)


@procedure("a use for each target")
def pay_for_each_target(using: Using) -> None:
    targets = list({each.id: each for each in using.aiming.creatures}.values())
    check_targets(using.table, using.actor, targets, None, None, _BOLTS_APART)
    for target in targets[1:]:
        pay(using.table, using.actor, using.holding, using.use.cost, [target])
    use_as_recorded(using)


def _combat_feats(actor: Creature) -> list[str]:
    """Those that name no weapon, and whose feats and base attack bonus it has."""
    own = {feat.name for feat in actor.profile.feats}
    return [
        name
        for name, facts in sorted(bundled().feats.items())
        if "combat" in facts.types and not facts.choice and name not in own and facts.needs.bab <= actor.profile.bab
        if all(own.intersection(either.split("|")) for either in facts.needs.feats)
        if all((actor.sheet.score(score) or 0) >= least for score, least in facts.needs.scores.items())
    ]


@procedure(
    "borrow a combat feat", lambda actor, holding, usual: [structs.replace(usual, needs="") if usual.needs else usual]
)
def borrow_feat(using: Using) -> None:
    table, actor, name = using.table, using.actor, using.holding.name
    feats = _combat_feats(actor)
    feat = using.choice.replace("’", "'") or table.ask(
        actor, "choice", phrase("Which feat for {}?", name), feats or [""]
    )
    if f"feat:{feat}" not in abilities():
        raise Refused(f'"{feat}" is no feat.{did_you_mean(feat, feats)}', name)
    if feat not in feats:
        table.breach(f"{feat.capitalize()} is not a combat feat that {actor.name} lacks and qualifies for.", name)
    use_as_recorded(using._replace(choice=feat))


@procedure(DAILY)
def choose_for_the_day(using: Using) -> None:
    """The choice stands until the next. The figure `more_choices` allows it several."""
    table, actor, holding = using.table, using.actor, using.holding
    if table.state.running:
        table.breach(
            f"{holding.name.capitalize()} is chosen as spells are prepared, not in an encounter.", holding.name
        )
    chosen = [using.choice]
    for _ in range(using.figures["more_choices"]):
        others = [each for each in using.use.choices if each not in chosen]
        chosen.append(table.ask(actor, "another choice", phrase("And which else for {}?", holding.name), others))
    is_first = not holding.choice
    with using.paid_for():
        lift(table, actor, [each for each in actor.effects_of(DAILY) if each.name.startswith(f"{holding.name}: ")])
        lay_on(table, actor, Effect(name=f"{holding.name}: {', '.join(chosen)}", kind=DAILY))
        table.say("The {} of {} is now: {}.", holding.name, actor, ", ".join(chosen), heard=ITS_PARTY)
    if is_first:
        told = "The sheet of {} does not say what {} was on before. If its figures hold that, take it off with `bonus`."
        table.remind(told, actor, holding.name, topic=holding.name)


@special("stop keeping up")
def stop_at_once(table: Table, cause: Cause, target: Creature) -> None:
    if (holder := table.state.creatures.get(cause.source)) and (kept := holder.keeping_up(cause.key)):
        stop_keeping_up(table, holder, kept)


@special("proof for a day")
def make_proof_for_a_day(table: Table, cause: Cause, target: Creature) -> None:
    ends, grants = table.state.after(ROUNDS_IN["day"]), (f"immune:{cause.name}",)
    lay_on(table, target, Effect(name=f"proof against {cause.name}", kind="inured", grants=grants, ends=ends))


@special("radiate")
def radiate(table: Table, cause: Cause, holder: Creature) -> None:
    """The steps of a use that is kept up befall those in its area again, and leave those outside it."""
    holding = holder.sheet.holding(cause.key)
    if not (holding and holding.ability.use and holder.keeping_up(cause.key)):
        return
    power = worked_out(holding, holding.ability.use, Figures(holder.sheet, holding))
    inside = within_area(table.state, holder, power.area, cause, Aim()) if power.area else []
    for each in table.state.order:
        if each is not holder and all(each is not other for other in inside):
            lift(table, each, [effect for effect in each.effects if effect.cause == cause])
    resolve(Working(table, cause), power.does, [each for each in inside if each is not holder])


@special("dispel darkness")
def dispel_darkness(table: Table, cause: Cause, holder: Creature) -> None:
    """Without a map, all that lie on the table."""
    holding = holder.sheet.holding(cause.key)
    if not (holding and holding.ability.use and (area := holding.ability.use.area)):
        return
    lit = squares_of(table.state, holder, area, cause, Aim())
    for zone in [each for each in table.state.zones if each.cause.kind == "spell" and "darkness" in each.cause.against]:
        if not (lit and zone.squares and lit.isdisjoint(zone.squares)):
            table.say("The area of {} is dispelled.", zone.cause.name, topic=cause.name)
            table.emit(ZoneEnded(zone.id))


@listens(Arrived, Order.POWER)
def radiate_on_moves(table: Table, moment: Arrived) -> None:
    """What is saved against takes hold, and lets go, at the edge."""
    for holder in [each for each in table.state.creatures.values() if each.effects_of(KEPT_UP)]:
        for effect in holder.effects:
            if effect.cause and effect.cause.save and any(step.special == "radiate" for step in effect.each_turn):
                radiate(table, effect.cause, holder)


@special("cling to life")
def cling_to_life(table: Table, cause: Cause, target: Creature) -> None:
    points = -1 - target.hp
    table.emit(Healed(target.id, Total.flat(cause.name, points), points, 0, -1))
    table.emit(RecoverySet(target.id, "tended"))


@listens(Confirming, Order.POWER)
def confirm_on_the_open(table: Table, moment: Confirming) -> None:
    moment.certain = moment.certain or moment.target.has("open-to-criticals")


@listens(Absorbing, Order.POWER)
def absorb_energy(table: Table, moment: Absorbing) -> None:
    for holding in moment.actor.sheet.active.values():
        if "absorbs-energy" in holding.ability.grants and (
            points := min(moment.amount.value, left_in(moment.actor, holding))
        ):
            count_points(table, moment.actor, holding, points)
            moment.amount = moment.amount.plus(holding.name, -points)


@listens(Befalling, Order.POWER)
def turn_a_resisted_enchantment(table: Table, moment: Befalling) -> None:
    """As spell turning does, so not one with an area. Between two who both can, it goes back only once."""
    target, cause = moment.actor, moment.cause
    caster = table.state.creatures.get(cause.source)
    is_turnable = cause.kind == "spell" and "enchantment" in cause.against and "area" not in cause.against
    if caster and caster is not target and moment.saved and is_turnable and target.has("turns-resisted-enchantments"):
        table.say("{} turns {} back on {}.", target, cause.name, caster, topic="spell turning")
        automation = automation_of(table.state, cause.name)
        steps = automation.does if automation else left_to_the_gm(facts_of(cause.name, table.state))
        resolve(Working(table, cause), steps, [caster])


@special("know by touch")
def know_by_touch(table: Table, cause: Cause, target: Creature) -> None:
    actor = table.state.creatures[cause.source]
    if holding := actor.sheet.holding(cause.key):
        learn(table, actor, target, Figures(actor.sheet, holding)["result"])
