"""Items that bring creatures, or let them out."""

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.model.abilities import Summons
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.rules.costs import copies_of
from roundkeeper.systems.pathfinder.rules.effects.rolls import rounds_of
from roundkeeper.systems.pathfinder.rules.effects.targeting import fits
from roundkeeper.systems.pathfinder.rules.effects.vitals import lift
from roundkeeper.systems.pathfinder.rules.gear.wielding import change_item
from roundkeeper.systems.pathfinder.rules.magic.aiming import check_square
from roundkeeper.systems.pathfinder.rules.magic.summoned import CONJURING, forbid_if_summoned
from roundkeeper.systems.pathfinder.rules.magic.summoning import call_up, listed_creature
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special, suffer
from roundkeeper.systems.pathfinder.rules.using.choosing_items import take_choice
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.magic_items import full_name

_NOBODYS = "wild"  # a side of their own


def _profile_of(table: Table, name: str) -> Profile:
    profile = listed_creature(table, name)
    if not isinstance(profile, Profile):
        raise Refused(f'"{name}" is not a Pathfinder creature.')
    return profile


def _side_against(creature: Creature) -> str:
    return "foes" if creature.side == PARTY else _NOBODYS


def _side_for(actor: Creature, summons: Summons) -> str:
    """A character on paper is taken at its word."""
    is_fit = actor.profile.on_paper or all(fits(tag, actor, actor) for tag in summons.serves)
    if summons.side == "against" or not is_fit:
        return _side_against(actor)
    return _NOBODYS if summons.side == "nobody's" else actor.side


def bring(using: Using, summons: Summons) -> None:
    """The odds say which of several comes, or else each goes with a choice. The use's steps befall what comes."""
    table, actor, holding = using.table, using.actor, using.holding.choosing(using.choice)
    names, choices = holding.words(summons.creatures), list(dict.fromkeys(using.use.choices))
    if summons.odds:
        rolled = table.roll(actor, phrase("which creature comes"), "1d100").value
        name = names[sum(rolled > most for most in summons.odds[: len(names) - 1])]
    else:
        name = names[choices.index(using.choice) if len(names) == len(choices) else 0]
    stays, side = summons.lasts == "permanent", _side_for(actor, summons)
    rounds = None if stays else rounds_of(table, actor, summons.lasts, holding.name, is_own=True)
    profile = _profile_of(table, name)
    before = set(table.state.creatures)
    call_up(table, actor, using.cause, profile, str(summons.count), using.aiming.square, rounds, side=side)
    for come in [each for each in table.state.creatures.values() if each.id not in before]:
        suffer(table, using.cause, using.figures.steps(using.use.does), come)
    if side != actor.side:
        table.say("What comes does not obey {}.", actor, tone="bad", topic=holding.name)


@procedure("call creatures")
def call_creatures(using: Using) -> None:
    table, actor, summons = using.table, using.actor, using.use.summons
    if summons is None:
        raise Refused(f"The record of {using.holding.name} does not say what it `summons`.")
    forbid_if_summoned(table, actor, CONJURING)
    if square := using.aiming.square:
        check_square(table, actor, None, square, using.figures.number(using.use.feet) or None)
    holding = using.holding.choosing(using.choice)
    take_choice(table, actor, holding)
    with using._replace(holding=holding).paid_for():
        bring(using, summons)


@special("call a double")
def call_a_double(table: Table, cause: Cause, original: Creature) -> None:
    rounds = rounds_of(table, original, "1 day", cause.name)
    call_up(table, original, cause, original.profile, "1", None, rounds, side=_side_against(original))


@procedure("let out")
def let_out(using: Using) -> None:
    table, actor, holding = using.table, using.actor, using.holding
    own = {each.key for each in actor.sheet.holdings if each.item == holding.item}
    caught = [
        (creature, effect)
        for creature in using.aiming.creatures or table.state.order
        for effect in creature.effects
        if "trapped" in effect.grants and effect.cause and effect.cause.key in own
    ]
    vessel = next(iter(copies_of(actor, holding)), None)
    is_as_found = vessel is not None and actor.gear[vessel].holds is None
    inmate = full_name(actor.gear[vessel or 0]).partition("(")[2].removesuffix(")") if is_as_found else ""
    with using.paid_for():
        for creature, effect in caught:
            table.say("{} is let out.", creature, topic=holding.name)
            lift(table, creature, [effect])
        if not caught and inmate in ("", "empty"):
            table.say("Nobody comes out of the {}.", holding.item, topic=holding.name)
        elif not caught and vessel is not None:
            change_item(table, actor, vessel, holds="")
            rounds = rounds_of(table, actor, "1 hour", holding.name, is_own=True)
            call_up(table, actor, using.cause, _profile_of(table, inmate), "1", using.aiming.square, rounds)
