"""Countering, dispelling, dismissing and keeping up spells. (Core, Magic: Counterspells; Spells: Dispel Magic)"""

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.combat.actions import acting, mark, spend_use
from roundkeeper.systems.pathfinder.combat.moments import Casting, Order, listens
from roundkeeper.systems.pathfinder.combat.outcomes import special
from roundkeeper.systems.pathfinder.combat.readied import go_off, ready, watchers
from roundkeeper.systems.pathfinder.combat.rolls import check, skill_check
from roundkeeper.systems.pathfinder.combat.upkeep import end_effect, expire
from roundkeeper.systems.pathfinder.combat.vitals import lift
from roundkeeper.systems.pathfinder.creatures.checks import printed_skill
from roundkeeper.systems.pathfinder.creatures.creature import Creature, Readied
from roundkeeper.systems.pathfinder.creatures.effects import Cause
from roundkeeper.systems.pathfinder.events import ZoneEnded
from roundkeeper.systems.pathfinder.fight import Table
from roundkeeper.systems.pathfinder.house import ARCANA_COUNTERS
from roundkeeper.systems.pathfinder.magic.casting import SpellName
from roundkeeper.systems.pathfinder.magic.effects import facts_of
from roundkeeper.systems.pathfinder.magic.repertoire import Means, caster_level, repertoire, uses_left, ways_to_cast
from roundkeeper.systems.pathfinder.slots import One

command = Commands("Magic")
TOPIC = "counterspell"
_DISPELS = {"dispel magic": 0, "greater dispel magic": 4}  # with its bonus as a counterspell
_OPPOSITES = [
    {"haste", "slow"},
    {"bless", "bane"},
    {"enlarge person", "reduce person"},
    {"cause fear", "remove fear"},
    {"good hope", "crushing despair"},
]


@command("<actor> ready counterspell [<target>]")
def ready_counterspell(table: Table, actor: One, target: One | None = None) -> None:
    """Ready to counter a foe's spell: with the same spell once it is identified, or with dispel magic."""
    ready(table, actor, Readied(action="counterspell", trigger="casts", watching=target.id if target else ""))


def _identifies(table: Table, watcher: Creature, moment: Casting) -> bool:
    tries = [("spellcraft", 15), *[("knowledge (arcana)", 25)] * ARCANA_COUNTERS.on(table.state)]
    return any(
        skill_check(table, watcher, skill, dc + moment.level, "to identify the spell").success
        for skill, dc in tries
        if printed_skill(watcher.sheet, skill) is not None or watcher.profile.on_paper
    )


def _answers_to(watcher: Creature, moment: Casting, identified: bool) -> dict[str, Means]:
    names = [moment.spell, *(name for pair in _OPPOSITES if moment.spell in pair for name in sorted(pair))] * identified
    if identified and watcher.has("improved counterspell"):
        school = facts_of(moment.spell).school
        names += [
            each.spell
            for each in repertoire(watcher)
            if each.level > moment.level and facts_of(each.spell).school == school
        ]
    ways = (means for name in (*names, *_DISPELS) for means in ways_to_cast(watcher, name)[:1])
    return {means.spell: means for means in ways if means.is_spell and uses_left(watcher, means) != 0}


@listens(Casting, Order.READIED)
def counter(table: Table, moment: Casting) -> None:
    for watcher, readied in watchers(table.state, moment.actor, "casts"):
        if readied.action != "counterspell" or not moment.counterable or moment.countered:
            continue
        identified = _identifies(table, watcher, moment)
        answers = _answers_to(watcher, moment, identified)
        if not answers:
            table.say("{} has nothing with which to counter it.", watcher, topic=TOPIC)
            continue
        chosen = table.ask(watcher, TOPIC, f"With what does {watcher.name} counter?", [*answers, "nothing"])
        if chosen == "nothing":
            continue
        means = answers[chosen]
        go_off(table, watcher)
        if means.uses is not None:
            spend_use(table, watcher, means.key, means.uses, chosen)
        is_sure = chosen not in _DISPELS or (identified and chosen == moment.spell)
        bonus = Total.flat("caster level", caster_level(watcher, means)).plus(chosen, _DISPELS.get(chosen, 0))
        moment.countered = (
            is_sure or check(table, watcher, "a dispel check", bonus, 11 + moment.caster_level, topic=TOPIC).success
        )
        if moment.countered:
            table.say("{} counters it with {}.", watcher, chosen, tone="good", topic=TOPIC)


def _dispel(table: Table, cause: Cause, target: Creature, most: int) -> None:
    """One check, against each spell from the highest caster level down. One's own spells always yield."""
    caster = table.state.creatures[cause.source]
    laid = {effect.cause: None for effect in target.effects if effect.kind in ("spell", "charge") and effect.cause}
    if not laid:
        table.say("{} is under no spell that the table knows of.", target, topic="dispel magic")
        return
    total = check(
        table, caster, "a dispel check", Total.flat("caster level", cause.caster_level), None, topic="dispel magic"
    ).total
    ranked = sorted(laid, key=lambda each: -each.caster_level)
    beaten = [each for each in ranked if total >= 11 + each.caster_level or each.source == caster.id][:most]
    for spell in beaten:
        table.say("{}: {} is dispelled.", target, spell.name, topic="dispel magic")
        for effect in target.effects:
            if effect.cause == spell and target.id in table.state.creatures:
                end_effect(table, target, effect)
    if not beaten:
        table.say("Nothing is dispelled; the lowest DC was {}.", 11 + ranked[-1].caster_level)


@special("dispel")
def dispel(table: Table, cause: Cause, target: Creature) -> None:
    _dispel(table, cause, target, 1)


@special("greater dispel")
def greater_dispel(table: Table, cause: Cause, target: Creature) -> None:
    _dispel(table, cause, target, max(1, cause.caster_level // 4))


def end_spell(table: Table, name: str, source: str | None) -> bool:
    """End a spell on everybody and everywhere. Return whether there was any."""
    fight = table.state

    def is_it(cause: Cause | None) -> bool:
        return cause is not None and cause.name == name and source in (None, cause.source)

    laid = [(creature, effect) for creature in fight.order for effect in creature.effects if is_it(effect.cause)]
    zones = [zone for zone in fight.zones if is_it(zone.cause)]
    if laid or zones:
        table.say("{} ends.", name.capitalize())
    for creature, effect in laid:
        if creature.id in fight.creatures:
            end_effect(table, creature, effect)
    for zone in zones:
        table.emit(ZoneEnded(zone.id))
    return bool(laid or zones)


@command("<actor> dismiss <spell>")
def dismiss(table: Table, actor: One, spell: SpellName) -> None:
    """End one of its own spells, as a standard action."""
    if not (facts_of(spell).dismissible or facts_of(spell).concentration):
        table.breach(f"{spell.capitalize()} is not a spell that can be dismissed.", "duration")
    with acting(table, actor, "standard"):
        if not end_spell(table, spell, actor.id):
            raise Refused(f"{actor.name} has no {spell} at work.")


@command("dispel <spell> [by <caster>]")
def end_by_ruling(table: Table, spell: SpellName, caster: One | None = None) -> None:
    """End a spell or its area everywhere, by the GM's word."""
    if not end_spell(table, spell, caster.id if caster else None):
        raise Refused(f"No {spell} is at work.")


@command("<actor> concentrate")
def concentrate(table: Table, actor: One) -> None:
    """Keep up a spell that lasts while its caster concentrates: a standard action each round."""
    if not (kept := actor.effects_of("concentrating")):
        raise Refused(f"{actor.name} has no spell to concentrate on.")
    with acting(table, actor, "standard"):
        mark(table, actor, "concentrated")
        table.say("{} keeps {}.", actor, kept[0].name, topic="concentration")


@command("<actor> cease")
def cease(table: Table, actor: One) -> None:
    """Stop concentrating, or give up a long casting or a held charge."""
    if not (kept := [effect for effect in actor.effects if effect.kind in ("concentrating", "casting", "charge")]):
        raise Refused(f"{actor.name} is neither casting, concentrating nor holding a charge.")
    table.say("{}: {} ends.", actor, kept[0].name)
    lift(table, actor, kept)
    expire(table)
