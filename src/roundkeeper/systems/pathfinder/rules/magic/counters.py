"""Countering, dismissing and keeping up spells. (Core, Magic: Counterspells; Duration)"""

from msgspec import structs

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.house import ARCANA_COUNTERS
from roundkeeper.systems.pathfinder.rules.actions import acting, mark, spend_use
from roundkeeper.systems.pathfinder.rules.effects.rolls import check, skill_check
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lift, take_stance
from roundkeeper.systems.pathfinder.rules.magic.aiming import range_of
from roundkeeper.systems.pathfinder.rules.magic.casting import SpellName
from roundkeeper.systems.pathfinder.rules.magic.dispelling import end_spell
from roundkeeper.systems.pathfinder.rules.magic.effects import cause_of, facts_of
from roundkeeper.systems.pathfinder.rules.magic.opposites import are_opposites, outshines
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means, caster_level, repertoire, ways_to_cast
from roundkeeper.systems.pathfinder.rules.moments import Casting, Order, Rearranged, announce, listens
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.space.space import within
from roundkeeper.systems.pathfinder.rules.turns.readied import go_off, ready, watchers
from roundkeeper.systems.pathfinder.rules.turns.upkeep import expire
from roundkeeper.systems.pathfinder.state.creature import Creature, Readied
from roundkeeper.systems.pathfinder.state.events import ZoneBegan, ZoneEnded
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.checks import printed_skill

command = Commands("Magic")
TOPIC = "counterspell"
_DISPELS = {"dispel magic": 0, "greater dispel magic": 4}  # with its bonus as a counterspell


@command("<actor> ready counterspell [<target>]")
def ready_counterspell(table: Table, actor: One, target: One | None = None) -> None:
    """Ready to counter a foe's spell: with the same spell once it is identified, or with dispel magic."""
    ready(table, actor, Readied(action="counterspell", trigger="casts", watching=target.id if target else ""))


def _identifies(table: Table, watcher: Creature, moment: Casting) -> bool:
    tries = [("spellcraft", 15)]
    if ARCANA_COUNTERS.on(table.state):
        tries.append(("knowledge (arcana)", 25))
    return any(
        skill_check(table, watcher, skill, dc + moment.level, "to identify the spell").success
        for skill, dc in tries
        if printed_skill(watcher.sheet, skill) is not None or watcher.profile.on_paper
    )


def _answers_to(fight: Fight, watcher: Creature, moment: Casting, identified: bool) -> dict[str, Means]:
    names = []
    if identified:
        theirs = facts_of(moment.spell, fight).descriptors
        names = [moment.spell] + [
            each.spell
            for each in repertoire(watcher)
            if are_opposites(each.spell, moment.spell)
            or outshines(facts_of(each.spell, fight).descriptors, each.level, theirs, moment.level)
        ]
    if identified and watcher.has("counters-by-school"):
        school = facts_of(moment.spell, fight).school
        higher = [each.spell for each in repertoire(watcher) if each.level > moment.level]
        names += [name for name in higher if facts_of(name, fight).school == school]
    answers: dict[str, Means] = {}
    for name in (*names, *_DISPELS):
        for means in ways_to_cast(watcher, name):
            feet = range_of(facts_of(name, fight), cause_of(fight, watcher, means))
            if means.is_spell and (feet is None or within(fight, watcher, moment.actor, feet)):
                answers.setdefault(name, means)
    return answers


@listens(Casting, Order.READIED)
def counter(table: Table, moment: Casting) -> None:
    for watcher, readied in watchers(table.state, moment.actor, "casts"):
        if readied.action != "counterspell" or not moment.counterable or moment.countered:
            continue
        identified = _identifies(table, watcher, moment)
        answers = _answers_to(table.state, watcher, moment, identified)
        if not answers:
            table.say("{} has nothing with which to counter it.", watcher, topic=TOPIC)
            continue
        with table.about(moment.actor):
            chosen = table.ask(watcher, TOPIC, phrase("With what does {} counter?", watcher), [*answers, "nothing"])
        if chosen == "nothing":
            continue
        means = answers[chosen]
        go_off(table, watcher)
        if means.uses is not None:
            spend_use(table, watcher, means.key, means.uses, chosen)
        is_sure = chosen not in _DISPELS or (identified and chosen == moment.spell)
        bonus = Total.flat("caster level", caster_level(watcher, means)).plus(chosen, _DISPELS.get(chosen, 0))
        moment.countered = (
            is_sure
            or check(table, watcher, phrase("a dispel check"), bonus, 11 + moment.caster_level, topic=TOPIC).success
        )
        if moment.countered:
            table.say("{} counters it with {}.", watcher, chosen, tone="good", topic=TOPIC)


@command("<actor> dismiss <spell>")
def dismiss(table: Table, actor: One, spell: SpellName) -> None:
    """End one of its own spells: a standard action, unless it only has to stop concentrating."""
    facts = facts_of(spell, table.state)
    if not (facts.dismissible or facts.concentration or facts.lasts == "concentration"):
        table.breach(f"{spell.capitalize()} is not a spell that can be dismissed.", "duration")
    with acting(table, actor, "free" if facts.lasts == "concentration" else "standard"):
        if not end_spell(table, spell, actor.id):
            raise Refused(f"{actor.name} has no {spell} at work.")
        announce(table, Rearranged(actor))


@command("dispel <spell> [by <caster>]")
def end_by_ruling(table: Table, spell: SpellName, caster: One | None = None) -> None:
    """End a spell or its area everywhere, by the GM's word."""
    if not end_spell(table, spell, caster.id if caster else None):
        raise Refused(f"No {spell} is at work.")
    for anybody in table.state.order[:1]:
        announce(table, Rearranged(anybody))


@command("<actor> concentrate")
def concentrate(table: Table, actor: One) -> None:
    """Keep up a spell that lasts while its caster concentrates: a standard action each round."""
    if not (kept := actor.effects_of("concentrating")):
        raise Refused(f"{actor.name} has no spell to concentrate on.")
    with acting(table, actor, "standard"):
        mark(table, actor, "concentrated")
        table.say("{} keeps {}.", actor, kept[0].name, topic="concentration")
        if kept[0].cause and kept[0].amount:
            _renew(table, kept[0].cause, kept[0].amount)


def _renew(table: Table, cause: Cause, rounds: int) -> None:
    """A spell that outlasts its caster's concentration starts that count afresh."""
    fight = table.state
    ends = fight.after(rounds)
    for creature in fight.order:
        for effect in creature.effects:
            if effect.cause == cause and effect.ends:
                alter(table, creature, effect, ends=ends)
    for zone in fight.zones:
        if zone.cause == cause:
            table.emit(ZoneEnded(zone.id))
            table.emit(ZoneBegan(structs.replace(zone, ends=ends)))


@command("<actor> lower-resistance")
def lower_resistance(table: Table, actor: One) -> None:
    """Let spells past its spell resistance until its next turn, as a standard action."""
    if not actor.sheet.rating("sr"):
        raise Refused(f"{actor.name} has no spell resistance.", "spell resistance")
    with acting(table, actor, "standard"):
        table.say("{} lowers its spell resistance.", actor, topic="spell resistance")
        take_stance(table, actor, "spell resistance lowered", grants=("resistance lowered",))


@command("<actor> cease")
def cease(table: Table, actor: One) -> None:
    """Stop concentrating, or give up a long casting or a held charge."""
    if not (kept := [effect for effect in actor.effects if effect.kind in ("concentrating", "casting", "charge")]):
        raise Refused(f"{actor.name} is neither casting, concentrating nor holding a charge.")
    table.say("{}: {} ends.", actor, kept[0].name)
    lift(table, actor, kept)
    expire(table)
