"""Spells that an arrow or a rune carries. (Core, Prestige Classes: Imbue Arrow; Classes: Rune Domain)"""

from collections.abc import Callable, Iterator

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.language import quoted
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.content.spells import spell_named, spells_with
from roundkeeper.systems.pathfinder.model.effects import Aim, Cause, Effect
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.model.spell_facts import SpellFacts
from roundkeeper.systems.pathfinder.rules.actions import forbid, provoke, spend_use
from roundkeeper.systems.pathfinder.rules.attack.strike import check_attack, strike
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN
from roundkeeper.systems.pathfinder.rules.attack.to_hit import SQUARE_AC, Blow
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map
from roundkeeper.systems.pathfinder.rules.effects.rolls import d20, judge, meets
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift, lift_on
from roundkeeper.systems.pathfinder.rules.gear.wielding import expend, wield
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming, check_square
from roundkeeper.systems.pathfinder.rules.magic.casting import Manner, cast_by
from roundkeeper.systems.pathfinder.rules.magic.effects import take_effect
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means, repertoire, ways_to_cast
from roundkeeper.systems.pathfinder.rules.space.space import at_hand, feet_between
from roundkeeper.systems.pathfinder.rules.telling_uses import tell_use
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.stacking import Bonus
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, attack_bonus

_IN_A_RUNE = "spell in a rune"  # the kind of its effect on the caster, whose `limb` is the rune's square
_INCREMENTS = 10  # that a bow carries


def _ready(actor: Creature, suits: Callable[[Means, SpellFacts], bool]) -> dict[str, Means]:
    """The spells that it can still cast today."""
    known = spells_with(actor.profile.own_magic)
    names = dict.fromkeys(each.spell for each in repertoire(actor) if each.is_spell and each.spell in known)
    ways = (means for name in names for means in ways_to_cast(actor, name)[:1])
    return {means.spell: means for means in ways if means.is_spell and suits(means, known[means.spell])}


def _cast(using: Using, ready: dict[str, Means], kind: str, carrier: Callable[[Cause], None]) -> None:
    table, actor, name = using.table, using.actor, using.holding.name
    asked = using.choice or (ready and table.ask(actor, "choice", phrase("Which spell?"), list(ready))) or ""
    if (means := ready.get(spell_named(asked.replace("’", "'")))) is None:
        raise Refused(f"Choose {kind} that {actor.name} can still cast.{did_you_mean(asked, ready)}", name)
    if means.uses is not None:
        spend_use(table, actor, means.key, means.uses, means.spell)
    tell_use(table, actor, using.holding)
    cast_by(table, actor, means, Aiming(), Manner(), using.style, carrier=carrier)


def _has_a_center(means: Means, facts: SpellFacts) -> bool:
    return facts.area is not None and facts.area.shape not in ("cone", "line")


def _arrow_offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    for spell in _ready(actor, _has_a_center):
        command = f"use {quoted(holding.name)} {{}} choosing {quoted(spell)}"
        yield structs.replace(usual, label=f"{usual.label}: {spell}", command=command, needs="area")


def _hits_square(table: Table, actor: Creature, bow: Weapon, square: Square) -> bool:
    wield(table, actor, bow)
    if not provoke(table, actor, f"attacks with {bow.name}", likely=False):
        return False
    farther = max(0, feet_between(table.state, on_map(table.state, actor), Box(*square)) - 1) // bow.increment
    penalty = Bonus("range", farther * (actor.sheet.sum("range-increments") - 2))
    what = phrase("a shot at {},{}", *square)
    rolled = d20(table, actor, what, attack_bonus(actor.sheet, bow, bow.tags, (penalty,)))
    expend(table, actor, bow, square)
    lift_on(table, actor, "attacking")
    return judge(table, actor, what, rolled, SQUARE_AC, meets(rolled, SQUARE_AC), "attack roll").success


@procedure("shoot a spell", _arrow_offers)
def shoot_a_spell(using: Using) -> None:
    """At a square, or at a creature. Without a map, any others that are named are in the area too."""
    table, actor, aim, name = using.table, using.actor, using.aiming.aim(), using.holding.name
    owned = actor.arsenal.named(using.style.weapon) if using.style.weapon else actor.arsenal.weapons
    bows = (each for each in owned if using.use.weapon in each.tags and at_hand(table.state, actor, each))
    if (bow := next(bows, None)) is None:
        raise Refused(f"{actor.name} has no {using.use.weapon} at hand.", name)
    target, square = next(iter(using.aiming.creatures), None), aim.square
    if square:
        forbid(table, actor, "no-attacks", "attack")
        check_square(table, actor, None, square, bow.increment * _INCREMENTS)
    elif target:
        check_attack(table, actor, target, bow, using.style)
    else:
        raise Refused("Name the creature or the square that the arrow is shot at.", "targets")

    def shoot(spell: Cause) -> None:
        lands = square or (target.at if target and actor.at else None)
        if square:
            hit = _hits_square(table, actor, bow, square)
        else:
            blow = Blow(bow, structs.replace(using.style, defensively=False))
            hit = target is not None and strike(table, actor, target, blow).landed
        table.result["success"] = hit
        if hit:
            take_effect(table, actor, spell, Aim(square=lands) if lands else aim, PLAIN)
        else:
            table.say("The {} is wasted.", spell.name, tone="bad", topic=name, heard=ITS_PARTY)

    _cast(using, _ready(actor, _has_a_center), "an area spell", shoot)


def _fit_for_a_rune(actor: Creature, holding: Holding) -> dict[str, Means]:
    own = [each for each in repertoire(actor) if each.is_spell]
    highest = max((each.slot for each in [e for e in own if e.caster_class in holding.ability.of] or own), default=0)
    return _ready(actor, lambda means, facts: means.level < highest and bool(facts.targets) and not facts.area)


def _rune_offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    if actor.at and _fit_for_a_rune(actor, holding):
        yield structs.replace(usual, command=f"use {quoted(holding.name)} {{}}", needs="square")


@procedure("cast into a rune", _rune_offers)
def cast_into_a_rune(using: Using) -> None:
    """The one in the square, or else its latest."""
    table, actor, name, square = using.table, using.actor, using.holding.name, using.aiming.square
    own = (zone for zone in table.state.zones if zone.cause.source == actor.id)
    runes = [zone for zone in own if any(step.special == "discharge" for step in zone.does)]
    if not (runes := [zone for zone in runes if square is None or square in zone.squares]):
        raise Refused(f"{actor.name} has no rune {'there' if square else 'on the map'}.", name)
    rune = runes[-1]
    if any(each.limb == rune.cause.choice for each in actor.effects_of(_IN_A_RUNE)):
        raise Refused("That rune holds a spell already.", name)

    def attach(spell: Cause) -> None:
        held = Effect(name=f"{spell.name}, in a rune", kind=_IN_A_RUNE, cause=spell, limb=rune.cause.choice)
        lay_on(table, actor, structs.replace(held, ends=rune.ends))

    _cast(using, _fit_for_a_rune(actor, using.holding), "a targeted spell below its highest level", attach)


def cast_what_the_rune_holds(table: Table, rune: Cause, target: Creature) -> None:
    if (caster := table.state.creatures.get(rune.source)) is None:
        return
    for held in (each for each in caster.effects_of(_IN_A_RUNE) if each.limb == rune.choice):
        lift(table, caster, [held])
        if held.cause and not target.dead:
            table.say("The rune casts {} on {}.", held.cause.name, target)
            take_effect(table, caster, held.cause, Aim(targets=(target.id,)), PLAIN, at_once=True)
