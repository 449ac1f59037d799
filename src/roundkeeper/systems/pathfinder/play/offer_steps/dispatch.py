"""Which steps an offer takes, by its verb."""

from collections.abc import Callable

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import split
from roundkeeper.engine.offers import Walk, filled
from roundkeeper.systems.pathfinder.play.item_offers import HANDLING
from roundkeeper.systems.pathfinder.play.offer_steps import aiming, deeds, flights, routes, traps
from roundkeeper.systems.pathfinder.play.offer_steps.choosing import at_creatures
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight

_BY_VERB: dict[str, Callable[[Walk[Fight], Creature], str]] = {
    "cast": aiming.cast,
    "read": aiming.from_an_item,
    "activate": aiming.from_an_item,
    "use": aiming.use,
    "channel": aiming.channel,
    "sunder": deeds.sunder,
    "spring-attack": deeds.on_the_move,
    "flyby": flights.flyby,
    "fly-on": flights.fly_on,
    "ready": deeds.ready,
    "aid": deeds.aid,
    "check": deeds.check,
    "save": deeds.save,
    "do": deeds.another_action,
    "feed": deeds.feed,
}


def steps(walk: Walk[Fight]) -> str:
    who, verb, *_ = *split(walk.command), "", ""
    if who == "cue" and verb.isdigit():
        everybody = walk.creatures(each.id for each in walk.state.order if not each.dead)
        return filled(walk.command, " ".join(walk.several("Whom does it reach?", everybody)))
    if who in traps.VERBS and who not in walk.state.creatures and walk.is_gm:
        return traps.steps(walk, who, verb)
    if (actor := walk.state.creatures.get(who)) is None:
        raise Refused("That creature is no longer at the table.")
    if verb in _BY_VERB:
        return _BY_VERB[verb](walk, actor)
    if walk.needs in ("target", "targets"):
        return at_creatures(walk, actor, verb)
    if verb in HANDLING:
        return deeds.with_gear(walk, actor, verb)
    if not actor.at:
        return filled(walk.command, "")
    if verb == "overrun":
        return deeds.overrun(walk, actor)
    if verb in routes.TRAVELS:
        return routes.to_a_square(walk, actor, verb) if walk.needs == "square" else routes.in_flight(walk, actor)
    return filled(walk.command, routes.a_square(walk, "Which square?", walk.command))
