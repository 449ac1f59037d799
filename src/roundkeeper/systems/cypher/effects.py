"""Minor and major effects, and the lasting effects that they can lengthen."""

from typing import Literal

from roundkeeper.engine.audience import EVERYBODY, ITS_PARTY, THE_GM, Audience
from roundkeeper.engine.clock import Span, word_span
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.limits import check_effects
from roundkeeper.engine.slots import Words
from roundkeeper.systems.cypher.events import BoonsSet, EffectSet, LastingSet, RollKept, TurnLossSet, UnspentSet
from roundkeeper.systems.cypher.scene import Boon, Character, Creature, Lasting, Table
from roundkeeper.systems.cypher.slots import Anyone, Foe, LastingName, LongLabel, Player

command = Commands("Effects")
# Only the GM names an effect in this game, and any other name could be that of a curse or a disease.
PLAIN_CONDITIONS = {
    *("asleep", "bleeding", "blinded", "burning", "confused", "dazed", "deafened", "entangled", "exhausted"),
    *("frightened", "grappled", "paralyzed", "prone", "shaken", "slowed", "stunned", "unconscious"),
}


def _spend(table: Table, actor: Character, size: Literal["minor", "major"]) -> None:
    """A major effect can buy a minor one. Spending it accepts the roll, lest a reroll earn a second effect."""
    spent = next((each for each in (size, "major") if each in actor.to_spend), None)
    if spent is None:
        table.breach(f"{actor.name} has no {size} effect to spend.", "Effects")
    elif spent in actor.unspent:  # the older goes first, so that the last roll can still be taken again
        at = actor.unspent.index(spent)
        table.emit(UnspentSet(actor.id, actor.unspent[:at] + actor.unspent[at + 1 :]))
    else:
        table.emit(EffectSet(actor.id, None))
        table.emit(RollKept(actor.id, None))


def _promise(table: Table, actor: Character, boon: Boon, gain: str) -> None:
    table.emit(BoonsSet(actor.id, (*actor.boons, boon)))
    others = [table.state.creatures[boon.against]] if boon.against else []
    sentence = "{} gains {} on the next task involving {}." if others else "{} gains {} on the next task."
    table.say(sentence, actor, gain, *others, tone="good", topic="Effects", heard=ITS_PARTY)


def _audience_of(name: str) -> Audience:
    return ITS_PARTY if name in PLAIN_CONDITIONS else THE_GM


def _set(table: Table, bearer: Creature, name: str, lasting: Lasting) -> None:
    table.emit(LastingSet(bearer.id, {**bearer.lasting, name: lasting}))
    check_effects(bearer.name, len(bearer.lasting))
    table.say("{} has {} for {}.", bearer, name, word_span(lasting.left), heard=_audience_of(name))


@command("<actor> effect faster")
def finish_faster(table: Table, actor: Player) -> None:
    """Minor effect: the task takes less time."""
    _spend(table, actor, "minor")
    table.say("{} finishes the task faster.", actor, tone="good", topic="Effects", heard=ITS_PARTY)


@command("<actor> effect bonus [against <target>]")
def gain_bonus(table: Table, actor: Player, target: Anyone | None = None) -> None:
    """Minor effect: +1 on the next roll, or on the next that involves a target."""
    _spend(table, actor, "minor")
    _promise(table, actor, Boon("minor effect", bonus=1, against=target.id if target else ""), "+1")


@command("<actor> effect extend <bearer> <name>")
def extend(table: Table, actor: Player, bearer: Anyone, name: LastingName) -> None:
    """Minor effect: something lasts a round longer."""
    _spend(table, actor, "minor")
    lasting = bearer.lasting[name]
    _set(table, bearer, name, Lasting(lasting.rounds + 1, lasting.left + 1))


@command("<actor> effect asset [against <target>]")
def gain_asset(table: Table, actor: Player, target: Anyone | None = None) -> None:
    """Major effect: an asset on the next task, or on the next that involves a target."""
    _spend(table, actor, "major")
    _promise(table, actor, Boon("major effect", assets=1, against=target.id if target else ""), "an asset")


@command("<actor> effect double <bearer> <name>")
def double(table: Table, actor: Player, bearer: Anyone, name: LastingName) -> None:
    """Major effect: something lasts twice as long."""
    _spend(table, actor, "major")
    lasting = bearer.lasting[name]
    _set(table, bearer, name, Lasting(2 * lasting.rounds, lasting.left + lasting.rounds))


@command("<actor> effect impress <foe>")
def impress(table: Table, actor: Player, foe: Foe) -> None:
    """Major effect: an opponent loses its next turn."""
    _spend(table, actor, "major")
    table.emit(TurnLossSet(foe.id, True))
    sentence = "{} is so impressed by {} that it will lose its next turn."
    table.say(sentence, foe, actor, tone="good", topic="Effects", heard=EVERYBODY)


@command("<actor> effect other <text>")
def invent(table: Table, actor: Player, text: Words) -> None:
    """Spend an effect on whatever the player and the GM agree."""
    _spend(table, actor, "minor")
    table.say("{}'s effect: {}", actor, text, tone="good", topic="Effects", heard=Audience("{0} spends an effect."))


@command("condition <bearer> <name> <span>")
def begin_lasting(table: Table, bearer: Anyone, name: LongLabel, span: Span) -> None:
    """Keep count of an effect. It runs down with the clock: in an encounter, as each of its bearer's turns ends."""
    _set(table, bearer, name, Lasting(span, span))


@command("clear <bearer> <name>")
def end_lasting(table: Table, bearer: Anyone, name: LastingName) -> None:
    """End an effect early."""
    table.emit(LastingSet(bearer.id, {other: kept for other, kept in bearer.lasting.items() if other != name}))
    table.say("{} no longer has {}.", bearer, name, heard=_audience_of(name))


def run_down(table: Table, bearer: Anyone, rounds: int = 1) -> None:
    for name, lasting in bearer.lasting.items():
        if lasting.left <= rounds:
            end_lasting(table, bearer, name)
        else:
            table.emit(LastingSet(bearer.id, {**bearer.lasting, name: Lasting(lasting.rounds, lasting.left - rounds)}))
