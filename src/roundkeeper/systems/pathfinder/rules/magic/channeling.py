"""Channel energy and its feats. (Core, Classes: Cleric; Feats)"""

import re
from typing import Literal, NamedTuple

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.rules.actions import acting, require_feat, spend, spend_use
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, special
from roundkeeper.systems.pathfinder.rules.slots import One, Several
from roundkeeper.systems.pathfinder.rules.space.cover import cover_from
from roundkeeper.systems.pathfinder.rules.space.space import within
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import SideSet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.class_traits import Pool, lay_on_hands_pool, level_in

command = Commands("Magic")
TOPIC = "channel energy"
_ELEMENTS = ("air", "earth", "fire", "water")
_EMBRACE = "has:death's embrace"
_UNDEAD, _LIVING = ("has:negative energy affinity",), ("living", "!has:negative energy affinity")


class Channel(NamedTuple):
    energy: str
    dice: str
    dc: int
    pool: Pool
    cost: int  # a paladin pays with two uses of lay on hands


def channel_of(creature: Creature) -> Channel | None:
    """As printed, with what the block leaves out worked out from the class."""
    trait = next(
        (each for each in creature.profile.traits if re.match(r"channel (positive |negative )?energy", each.name)), None
    )
    if trait is None:
        return None
    printed_charisma = creature.sheet.as_printed.modifier("cha")
    level = _cleric_level(creature)
    dice = re.search(r"[1-9]\d?d[1-9]\d?", trait.detail)
    dc, uses = re.search(r"DC (\d{1,2})", trait.detail), re.search(r"(\d{1,2})/day", trait.detail)
    usual_dc = 10 + level // 2 + printed_charisma + (2 if creature.has("improved channel") else 0)
    usual_uses = 3 + printed_charisma + (2 if creature.has("extra channel") else 0)
    hands = None if level_in(creature.profile, "cleric") else lay_on_hands_pool(creature.profile)
    return Channel(
        energy="negative" if "negative" in trait.name + trait.detail else "positive",
        dice=dice[0] if dice else f"{(level + 1) // 2}d6",
        dc=(int(dc[1]) if dc else usual_dc) + creature.sheet.modifier("cha") - printed_charisma,
        pool=hands or Pool("channel", int(uses[1]) if uses else usual_uses),
        cost=2 if hands else 1,
    )


def _cleric_level(creature: Creature) -> int:
    return level_in(creature.profile, "cleric") or level_in(creature.profile, "paladin") or creature.profile.level


def _channel(actor: Creature) -> tuple[Channel, Cause]:
    if (channel := channel_of(actor)) is None:
        raise Refused(f"{actor.name} cannot channel energy. For a character on paper, use heal or damage.", TOPIC)
    name = f"channeled {channel.energy} energy"
    return channel, Cause(name=name, source=actor.id, save="will", dc=channel.dc, on_save="half", against=("channel",))


def _harming(channel: Channel) -> Step:
    return Step(only=_UNDEAD if channel.energy == "positive" else _LIVING, damage=channel.dice, kind=(channel.energy,))


def _against_undead(actor: Creature, channel: Channel, cause: Cause) -> tuple[Channel, Cause]:
    """With the powers of the Glory and Sun domains."""
    domains = dict(actor.profile.notes).get("Domains", "").lower()
    if "glory" in domains:
        cause = structs.replace(cause, dc=cause.dc + 2)
    if "sun" in domains or actor.has("sun's blessing"):
        channel = channel._replace(dice=f"{channel.dice}+{_cleric_level(actor)}")
        cause = structs.replace(cause, against=())
    return channel, cause


def _in_burst(table: Table, actor: Creature, named: list[Creature], excluded: list[Creature]) -> list[Creature]:
    fight = table.state
    others = [each for each in excluded if each is not actor]
    if others:
        require_feat(table, actor, "selective channeling")
        if len(others) > actor.sheet.modifier("cha"):
            table.breach(f"{actor.name} can leave out only as many as its Charisma modifier.", "selective channeling")
    return [
        each
        for each in named or fight.order
        if not each.dead and not any(each is other for other in excluded)
        if named or (within(fight, actor, each, 30) and cover_from(fight, actor, each, False) != "total cover")
    ]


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
    channel, cause = _channel(actor)
    if purpose in ("heal", "harm") and "undead only" in (actor.trait(f"channel {channel.energy} energy") or ""):
        table.breach(f"{actor.name} channels energy only to command or turn undead.", TOPIC)
    if purpose == "harm" and channel.energy == "positive" and not subtype:
        channel, cause = _against_undead(actor, channel, cause)
    working = Working(table, structs.replace(cause, against=(*cause.against, "area")))
    targets = _in_burst(table, actor, _members(named), _members(excluded))
    others = [each for each in targets if each is not actor]
    healing = Step(only=_LIVING if channel.energy == "positive" else _UNDEAD, heal=channel.dice)
    harming, is_negative = _harming(channel), channel.energy == "negative" and not subtype
    if is_negative:
        healing = structs.replace(healing, only=(f"{_UNDEAD[0]}|{_EMBRACE}",))
        harming = structs.replace(harming, only=(*harming.only, f"!{_EMBRACE}"))
    if subtype:
        require_feat(table, actor, "elemental channel" if subtype in _ELEMENTS else "alignment channel")
        only = ("outsider", f"has:type:{subtype}")
        healing, harming = Step(only=only, heal=channel.dice), Step(only=only, damage=channel.dice)
    spend_use(table, actor, *channel.pool, TOPIC, channel.cost)
    with acting(table, actor, "standard"):
        table.say("{} channels {} energy to {}.", actor, channel.energy, purpose, topic=TOPIC, heard=ITS_PARTY)
        if purpose == "heal":
            working.amount(healing.heal, actor, "healing", healing)  # rolled even if nobody needs it
            in_need = [each for each in targets if each.wounds or each.nonlethal or each.has("bleed")]
            reached = resolve(working, (healing,), in_need)
        elif purpose == "harm":
            embraced = Step(only=(_EMBRACE,), heal=channel.dice)
            reached = resolve(working, (harming, embraced) if is_negative else (harming,), others)
        else:
            require_feat(table, actor, f"{purpose} undead")
            _master_undead(table, actor, structs.replace(working.cause, name=f"{purpose} undead"), others)
            return
        if not reached:
            table.say("It affects nobody.")


def _members(groups: tuple[Several, ...]) -> list[Creature]:
    return list({each.id: each for group in groups for each in group}.values())


def _master_undead(table: Table, actor: Creature, cause: Cause, targets: list[Creature]) -> None:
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
    room = _cleric_level(actor) - sum(
        each.profile.level
        for each in table.state.order
        if any(effect.name == cause.name for effect in each.effects_of("power", actor.id))
    )
    obeying = Step(grants=("reminder",), remind="it obeys; one that can think saves again each day.")
    for target in undead:
        if target.profile.level > room:
            table.say("{} has more Hit Dice than {} can still command.", target, actor)
        elif resolve(Working(table, cause), (obeying,), [target]).get(target.id) is False:
            room -= target.profile.level
            table.emit(SideSet(target.id, actor.side))


@special("ready to smite")
def ready_to_smite(table: Table, cause: Cause, actor: Creature) -> None:
    """The use is spent before the roll, hit or miss."""
    require_feat(table, actor, "channel smite")
    channel, _ = _channel(actor)
    spend_use(table, actor, *channel.pool, TOPIC, channel.cost)
    spend(table, actor, "swift")


@special("smite")
def smite(table: Table, cause: Cause, target: Creature) -> None:
    channel, channeled = _channel(table.state.creatures[cause.source])
    if not target.dead:
        resolve(Working(table, channeled), (_harming(channel),), [target])
