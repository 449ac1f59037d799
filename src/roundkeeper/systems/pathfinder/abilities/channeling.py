"""Channel energy and its feats. (Core, Classes: Cleric; Feats)"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.abilities.paladin import at_its_best
from roundkeeper.systems.pathfinder.abilities.spellings import first_held, uses_of
from roundkeeper.systems.pathfinder.model.abilities import Cost
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.model.tags import ALIGNMENTS
from roundkeeper.systems.pathfinder.rules.actions import acting, require_feat
from roundkeeper.systems.pathfinder.rules.costs import pay
from roundkeeper.systems.pathfinder.rules.effects.targeting import fits, natures
from roundkeeper.systems.pathfinder.rules.harm.damage import heal
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, special
from roundkeeper.systems.pathfinder.rules.slots import One, Several
from roundkeeper.systems.pathfinder.rules.space.cover import cover_from
from roundkeeper.systems.pathfinder.rules.space.space import within
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import SideSet
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding

command = Commands("Magic")
TOPIC = "channel energy"
_ELEMENTS = ("air", "earth", "fire", "water")
_SUBTYPES = (*ALIGNMENTS, *_ELEMENTS)
_MASTERY = 20  # the level from which a necromancer meets no channel resistance
_DC = "more:channel dc"
_EMBRACE = "has:healed-by-negative-channeling"
_UNDEAD, _LIVING = ("has:negative energy affinity",), ("living", "!has:negative energy affinity")


class Channel(NamedTuple):
    holding: Holding
    energy: str
    dice: str
    dc: int
    level: int
    only_masters: bool  # it only turns or commands undead


def channel_of(creature: Creature) -> Channel | None:
    """Where its block names no energy, that of the evil and the undead is negative."""
    channels = (
        each for each in creature.sheet.holdings if each.ability.use and each.ability.use.procedure == "channel"
    )
    if (holding := first_held(creature, TOPIC) or next(channels, None)) is None:
        return None
    figures, kinds = Figures(creature.sheet, holding), natures(creature)
    is_dark = "good" not in kinds and (not kinds.isdisjoint(("evil", "undead")) or creature.has("command undead"))
    has_dice = "count" in holding.printed or not holding.printed or figures["class_level"] > 0
    energy = holding.choice or ("negative" if is_dark else "positive")
    return Channel(
        holding=holding,
        energy=energy,
        dice=f"{max(1, figures['count'] + _unprinted_dice(creature, holding, energy))}d{figures['sides']}",
        dc=figures["dc"] + _unprinted_dc(creature, holding),
        level=figures["cl"],
        only_masters="count" not in holding.ability.figures
        or (not has_dice and (creature.has("command undead") or creature.has("turn undead"))),
    )


def _unprinted_dice(creature: Creature, holding: Holding, energy: str) -> int:
    """Printed dice hold those of a phylactery only as far as they exceed what the level gives."""
    printed, stat = creature.sheet.as_printed, f"more:{energy} energy"
    beyond = Figures(printed, holding)["count"] - Figures(printed, structs.replace(holding, printed={}))["count"]
    return creature.sheet.sum(stat) - min(printed.sum(stat), max(0, beyond))


def _unprinted_dc(creature: Creature, holding: Holding) -> int:
    held = creature.sheet.as_printed.sum(_DC) if "dc" in holding.printed else 0
    return creature.sheet.sum(_DC) - held


def _channel(actor: Creature) -> tuple[Channel, Cause]:
    if (channel := channel_of(actor)) is None:
        raise Refused(f"{actor.name} cannot channel energy. For a character on paper, use heal or damage.", TOPIC)
    name = f"channeled {channel.energy} energy"
    return channel, Cause(name=name, source=actor.id, save="will", dc=channel.dc, on_save="half", against=("channel",))


def _harming(channel: Channel) -> Step:
    return Step(only=_UNDEAD if channel.energy == "positive" else _LIVING, damage=channel.dice, kind=(channel.energy,))


def _harm(working: Working, harming: Step, targets: list[Creature]) -> bool:
    """One whom negative energy heals gets the same roll, and needs no save. Return whether it reached anybody."""
    embraced = [each for each in targets if "negative" in harming.kind and fits(_EMBRACE, each, None)]
    embraced = [each for each in embraced if working.steps_for((harming,), each)]
    reached = resolve(working, (harming,), [each for each in targets if all(each is not its for its in embraced)])
    for each in embraced:
        heal(working.table, each, working.amount(harming.damage, each, "damage", harming))
    return bool(reached or embraced)


def _against_undead(actor: Creature, channel: Channel, cause: Cause) -> tuple[Channel, Cause]:
    """With what its abilities add when it harms undead with positive energy."""
    cause = structs.replace(cause, dc=cause.dc + actor.sheet.sum("channel-dc"))
    if more := actor.sheet.sum("channel-damage"):
        channel = channel._replace(dice=f"{channel.dice}+{more}")
    if actor.has("passes-channel-resistance"):
        cause = structs.replace(cause, against=())
    return channel, cause


def _in_burst(table: Table, actor: Creature, named: list[Creature], excluded: list[Creature]) -> list[Creature]:
    fight = table.state
    others = [each for each in excluded if each is not actor]
    if others:
        require_feat(table, actor, "channels-selectively")
        if len(others) > actor.sheet.modifier("cha"):
            table.breach(f"{actor.name} can leave out only as many as its Charisma modifier.", "selective channeling")
    return [
        each
        for each in named or fight.order
        if not each.dead and not any(each is other for other in excluded)
        if named or _is_near(fight, actor, each)
    ]


def _is_near(fight: Fight, actor: Creature, other: Creature) -> bool:
    return within(fight, actor, other, 30) and cover_from(fight, actor, other, False) != "total cover"


def most_left_out(actor: Creature) -> int:
    return max(0, actor.sheet.modifier("cha")) if actor.has("channels-selectively") else 0


def reached_by(fight: Fight, actor: Creature, purpose: str) -> list[Creature]:
    """The others whom it would heal or harm."""
    if purpose not in ("heal", "harm"):
        return []
    takes_undead = (_channel(actor)[0].energy == "positive") == (purpose == "harm")
    near = (each for each in fight.order if each is not actor and not each.dead and _is_near(fight, actor, each))
    return [each for each in near if all(fits(tag, each, actor) for tag in (_UNDEAD if takes_undead else _LIVING))]


@command("<actor> channel <purpose> [excluding <excluded>...] [on <named>...] [outsiders <subtype>]")
def channel_energy(
    table: Table,
    actor: One,
    purpose: Literal["heal", "harm", "turn", "command"],
    excluded: tuple[Several, ...] = (),
    named: tuple[Several, ...] = (),
    subtype: Literal["good", "evil", "lawful", "chaotic", "air", "earth", "fire", "water"] | None = None,
) -> None:
    """Heal or harm all within 30 feet, or turn or command undead. Without a map, `on` names who is that near."""
    _release(table, actor, purpose, _members(named), _members(excluded), subtype or "")


def _purposes(actor: Creature, channel: Channel) -> list[str]:
    mastering = [each for each in ("turn", "command") if actor.has(f"{each} undead")]
    return (mastering or ["command", "turn"]) if channel.only_masters else ["heal", "harm", *mastering]


def _offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    channel, _ = _channel(actor)
    left = uses_of(actor, holding)
    for purpose in _purposes(actor, channel) if holding.key == channel.holding.key else ():
        facts = (channel.dice if purpose in ("heal", "harm") else "", "" if left is None else f"{left} left")
        detail = ", ".join(filter(None, facts))
        yield Offer("Powers", f"Channel to {purpose}", f"channel {purpose}", "steps", detail, usual.spent, "standard")


@procedure("channel", _offers)
def channel_as_chosen(using: Using) -> None:
    """Its choices are a purpose, and a subtype of outsiders."""
    table, actor, words = using.table, using.actor, using.choice.split()
    purposes = [each for each in words if each not in _SUBTYPES]
    subtypes = [each for each in words if each in _SUBTYPES]
    if len(subtypes) > 1 or purposes not in ([], ["heal"], ["harm"], ["turn"], ["command"]):
        raise Refused("The choices are heal, harm, turn or command, and a subtype of outsiders.", TOPIC)
    options = purposes or _purposes(actor, _channel(actor)[0])
    purpose = table.ask(actor, "choice", phrase("What does {} channel for?", actor), options)
    _release(table, actor, purpose, using.aiming.creatures, [], "".join(subtypes))


@procedure("channel for a feat", lambda actor, holding, usual: ())
def channel_for_a_feat(using: Using) -> None:
    """Its button is among those of the channeling."""
    channel_as_chosen(using)


def _release(
    table: Table, actor: Creature, purpose: str, named: list[Creature], excluded: list[Creature], subtype: str
) -> None:
    channel, cause = _channel(actor)
    if purpose in ("heal", "harm") and channel.only_masters:
        table.breach(f"{actor.name} channels energy only to command or turn undead.", TOPIC)
    if purpose == "harm" and channel.energy == "positive" and not subtype:
        channel, cause = _against_undead(actor, channel, cause)
    is_master = channel.only_masters and channel.level >= _MASTERY
    if is_master or (purpose == "turn" and actor.has("passes-channel-resistance")):
        cause = structs.replace(cause, against=())
    working = Working(table, structs.replace(cause, against=(*cause.against, "area", f"channeled {channel.energy}")))
    targets = _in_burst(table, actor, named, excluded)
    others = [each for each in targets if each is not actor]
    healing = Step(only=_LIVING if channel.energy == "positive" else _UNDEAD, heal=channel.dice)
    harming = _harming(channel)
    if channel.energy == "negative":
        healing = structs.replace(healing, only=(f"{_UNDEAD[0]}|{_EMBRACE}",))
    if subtype:
        require_feat(table, actor, "channels-at-elements" if subtype in _ELEMENTS else "channels-at-alignments")
        only = ("outsider", f"has:type:{subtype}")
        healing, harming = Step(only=only, heal=channel.dice), Step(only=only, damage=channel.dice)
    pay(table, actor, channel.holding, Cost(), [])
    with acting(table, actor, "standard"):
        table.say("{} channels {} energy to {}.", actor, channel.energy, purpose, topic=TOPIC, heard=ITS_PARTY)
        if purpose == "heal":
            working = Working(table, at_its_best(actor, working.cause))
            working.amount(healing.heal, actor, "healing", healing)  # rolled even if nobody needs it
            in_need = [each for each in targets if each.wounds or each.nonlethal or each.has("bleed")]
            reached = bool(resolve(working, (healing,), in_need))
        elif purpose == "harm":
            reached = _harm(working, harming, others)
        else:
            require_feat(table, actor, f"{purpose} undead")
            _master_undead(
                table, actor, channel.level, structs.replace(working.cause, name=f"{purpose} undead"), others
            )
            return
        if not reached:
            table.say("It affects nobody.")


def _members(groups: tuple[Several, ...]) -> list[Creature]:
    return list({each.id: each for group in groups for each in group}.values())


def _master_undead(table: Table, actor: Creature, level: int, cause: Cause, targets: list[Creature]) -> None:
    cause = structs.replace(cause, on_save="negates")
    undead = sorted(
        (each for each in targets if each.has("type:undead") and each.opposes(actor)),
        key=lambda each: each.profile.level,
    )
    if cause.name == "turn undead":
        for target in undead:
            fleeing = Step(
                grants=("no-attacks",),
                lasts="1 minute",
                save_ends=target.sheet.score("int") is not None,
                remind="it flees.",
            )
            resolve(Working(table, cause), (fleeing,), [target])
        return
    room = level - sum(
        each.profile.level
        for each in table.state.order
        if any(effect.name == cause.name for effect in each.effects_of("power", actor.id))
    )
    for target in undead:
        if target.profile.level > room:
            table.say("{} has more Hit Dice than {} can still command.", target, actor)
        elif _is_mastered(table, structs.replace(cause, side_was=target.side), target):
            room -= target.profile.level
            table.emit(SideSet(target.id, actor.side))


def _is_mastered(table: Table, cause: Cause, target: Creature) -> bool:
    """One that can think obeys for a day at a time."""
    obeying = Step(grants=("reminder",), remind="it obeys.")
    if target.sheet.score("int") is not None:
        obeying = structs.replace(obeying, lasts="1 day", afterwards=(Step(special="strain against command"),))
    return resolve(Working(table, cause), (obeying,), [target]).get(target.id) is False


@special("strain against command")
def strain_against_command(table: Table, cause: Cause, target: Creature) -> None:
    if not _is_mastered(table, cause, target):
        table.say("{} obeys no longer.", target)
        table.emit(SideSet(target.id, cause.side_was))


@special("channel into the blow")
def channel_into_the_blow(table: Table, cause: Cause, target: Creature) -> None:
    actor = table.state.creatures[cause.source]
    channel, channeled = _channel(actor)
    if channel.energy == "positive":
        channel, channeled = _against_undead(actor, channel, channeled)
    if not target.dead:
        _harm(Working(table, channeled), _harming(channel), [target])
