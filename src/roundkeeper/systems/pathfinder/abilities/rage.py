"""Rage, and the rage powers that hold throughout one. (Core, Classes: Barbarian)"""

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.clock import ROUNDS_IN
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.abilities.rounds import pay_to_begin, pay_to_go_on, refund_unused
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import Modifier, Step
from roundkeeper.systems.pathfinder.rules.actions import spend
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, inflict, lay_on, lift
from roundkeeper.systems.pathfinder.rules.moments import Downed, EncounterEnded, Entered, Order, TurnBegan, listens
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import UsesSet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.calm_figures import CALM
from roundkeeper.systems.pathfinder.stats.class_traits import (
    RAGES,
    Pool,
    detail_of,
    figure_in,
    is_printed_raging,
    level_in,
    picks_in,
    printed_modifier,
    rage_grade,
    rage_modifiers,
    times_taken,
)

command = Commands("Class features")
TOPIC = "rage"
POWER = "rage power"  # the kind of effect that one leaves, and how the key of its use starts
_EACH_ROUND = (Step(on="always", special="keep raging"),)
_GRANTS = {
    "fearless rage": ("immune:shaken", "immune:frightened"),
    "internal fortitude": ("immune:sickened", "immune:nausea"),
    "low-light vision": ("low-light vision",),
    "quick reflexes": ("quick reflexes",),
}
# What the table does not play. Each is named as a rage begins.
LEFT_TO_THE_GM = {
    "animal fury": "a bite at -5 in a full attack, for 1d4 and half Strength, unless its lines print one",
    "clear mind": "once a rage, it rerolls a Will save",
    "knockback": "once a round, a bull rush replaces a blow and deals its Strength modifier",
    "moment of clarity": "once a rage, a swift action suspends the rage for a round",
    "no escape": "once a rage, it follows a foe that withdraws, at double speed",
    "raging leaper": "it adds its level to jumps",
    "scent": "it smells out unseen foes",
    "superstition": "it must save against its allies' spells too",
    "unexpected strike": "once a rage, a foe that steps into its reach provokes",
}


def rage_pool(profile: Profile) -> Pool | None:
    level, detail = level_in(profile, "barbarian"), detail_of(profile, *RAGES)
    if not level and "rounds" not in (detail or ""):
        return None
    calm = printed_modifier(profile, "con") - (2 + rage_grade(profile) if is_printed_raging(profile) else 0)
    return Pool("rage", figure_in(detail, "# rounds", 2 + 2 * level + calm + 6 * times_taken(profile, "extra rage")))


def rage_powers(profile: Profile) -> list[str]:
    return picks_in(profile, "rage power", "rage powers")


def rage_of(creature: Creature) -> Effect | None:
    """Its `amount` is how many rounds it has lasted."""
    return next(iter(creature.effects_of("rage")), None)


def _lasting_powers(profile: Profile) -> list[Effect]:
    """A block that is printed raging holds most of these in its own figures."""
    level, powers = level_in(profile, "barbarian"), rage_powers(profile)
    effects = [Effect(name=name, kind=POWER, grants=_GRANTS[name]) for name in _GRANTS if name in powers]
    if is_printed_raging(profile):
        return effects
    detail = detail_of(profile, "rage power", "rage powers")
    swiftness = figure_in(detail, r"swift foot \(?\+#", 5 * powers.count("swift foot"))
    tougher = figure_in(detail, r"damage reduction [(+]*#", powers.count("increased damage reduction"))
    toughness = max((each.amount for each in profile.dr if not each.bypass[:1].isalpha()), default=0)
    modifiers = {
        "superstition": [
            Modifier(to="saves", value=2 + level // 4, type="morale", when=(f"against:{kind}",))
            for kind in ("spell", "power")
        ],
        "swift foot": [Modifier(to="speed", value=swiftness, type="enhancement", when=("land",))],
        "increased damage reduction": [Modifier(to="dr:-", value=toughness + tougher)],
        "night vision": [Modifier(to="sense:darkvision", value=60)],
        "raging climber": [Modifier(to="skill:climb", value=level, type="enhancement")],
        "raging swimmer": [Modifier(to="skill:swim", value=level, type="enhancement")],
    }
    effects += [Effect(name=name, kind=POWER, modifiers=tuple(modifiers[name])) for name in modifiers if name in powers]
    if level >= 14:
        will = Modifier(to="will", value=4, when=("against:enchantment",))
        effects.append(Effect(name="indomitable will", kind=POWER, modifiers=(will,)))
    return effects


def _take_hold(table: Table, actor: Creature, *, counting: bool) -> None:
    profile = actor.profile
    rage = Effect(
        name=RAGES[rage_grade(profile)],
        kind="rage",
        modifiers=rage_modifiers(profile),
        grants=("raging",),
        amount=int(counting),
        each_turn=_EACH_ROUND if counting else (),
    )
    for effect in (rage, *_lasting_powers(profile)):
        lay_on(table, actor, effect)
    if manual := [f"{name} ({LEFT_TO_THE_GM[name]})" for name in rage_powers(profile) if name in LEFT_TO_THE_GM]:
        table.remind("While {} rages: {}.", actor, "; ".join(manual), topic="rage powers")


@command("<actor> rage")
def rage(table: Table, actor: One) -> None:
    """Fly into a rage, as a free action. Each of its turns then takes one of the day's rounds."""
    if (pool := rage_pool(actor.profile)) is None:
        raise Refused(f"{actor.name} cannot rage. For a character on paper, use bonus.", TOPIC)
    if rage_of(actor):
        raise Refused(f"{actor.name} is already raging. To stop: {actor.id} end-rage", TOPIC)
    roused = actor.has("fatigued") and "roused anger" in rage_powers(actor.profile)
    if actor.has("exhausted") or (actor.has("fatigued") and not roused):
        table.breach(f"{actor.name} is too tired to rage.", TOPIC)
    spend(table, actor, "free")
    pay_to_begin(table, actor, pool)
    table.emit(UsesSet(actor.id, {key: count for key, count in actor.used.items() if not key.startswith(POWER)}))
    table.say(
        "{} rages, with {} left after this.", actor, counted(actor.left_of(pool), "round"), topic=TOPIC, heard=ITS_PARTY
    )
    if roused:
        lift(table, actor, [effect for effect in actor.effects if effect.conditions == ("fatigued",)])
        lay_on(table, actor, Effect(name="roused anger", kind=POWER, grants=("immune:fatigue", "roused")))
    _take_hold(table, actor, counting=True)


@command("<actor> end-rage")
def end_rage(table: Table, actor: One) -> None:
    """Stop raging. The hit points that rage gave are lost, and fatigue lasts twice as long as it did."""
    raging, pool = rage_of(actor), rage_pool(actor.profile)
    if raging is None or pool is None:
        raise Refused(f"{actor.name} is not raging.", TOPIC)
    if raging.amount:  # one that is only printed raging can be calmed at any time
        spend(table, actor, "free")
    _calm(table, actor, raging, raging.amount - refund_unused(table, actor, pool))


def _calm(table: Table, actor: Creature, raging: Effect, rounds: int) -> None:
    profile, hp, roused = actor.profile, actor.hp, actor.has("roused")
    table.say("{} stops raging.", actor, topic=TOPIC, heard=ITS_PARTY)
    lift(table, actor, [raging, *actor.effects_of(POWER)])
    if actor.hp < hp:
        table.say("{} loses the {} hit points of its rage ({} hp left).", actor, hp - actor.hp, actor.hp, tone="bad")
    if actor.dead:
        return
    if roused:
        inflict(table, actor, "exhausted", max(1, rounds) * 10 * ROUNDS_IN["minute"])
    elif rounds > 0 and level_in(profile, "barbarian") < 17 and not actor.has("tireless rage"):
        inflict(table, actor, "fatigued", 2 * rounds, name="fatigue after rage")
    departing = ["hit points"] * any(part.label == CALM for part in actor.sheet.max_hp.parts)
    departing += dict.fromkeys(f"{weapon.name} damage" for weapon in actor.arsenal.weapons if weapon.calm_damage)
    if departing:
        table.remind("{} follows its Base Statistics where they depart from the rule: {}.", actor, ", ".join(departing))
    if is_printed_raging(profile) and rage_powers(profile):
        table.remind("The block of {} may still show saves, senses or attacks that its rage powers gave.", actor)


@special("keep raging")
def keep_raging(table: Table, cause: Cause, actor: Creature) -> None:
    if (raging := rage_of(actor)) and (pool := rage_pool(actor.profile)):
        if pay_to_go_on(table, actor, pool):
            alter(table, actor, raging, amount=raging.amount + 1, each_turn=_EACH_ROUND)
        else:
            _calm(table, actor, raging, raging.amount)


@listens(Entered, Order.POWER)
def arrive_raging(table: Table, moment: Entered) -> None:
    if is_printed_raging(moment.actor.profile):
        table.say("{} is printed raging. For its calm figures: {} end-rage", moment.actor, moment.actor.id, topic=TOPIC)
        _take_hold(table, moment.actor, counting=False)


@listens(TurnBegan, Order.POWER)
def count_rage(table: Table, moment: TurnBegan) -> None:
    """A printed rage costs nothing until the first turn. Powers go with a rage that the GM has cleared."""
    actor = moment.actor
    if (raging := rage_of(actor)) is None:
        lift(table, actor, actor.effects_of(POWER))
    elif not raging.each_turn:
        keep_raging(table, Cause(name=raging.name), actor)


@listens(Downed, Order.CONSEQUENCE)
def fall_out_of_rage(table: Table, moment: Downed) -> None:
    if raging := rage_of(moment.actor):
        _calm(table, moment.actor, raging, raging.amount)


@listens(EncounterEnded, Order.CONSEQUENCE)
def remind_of_rage(table: Table, moment: EncounterEnded) -> None:
    if (raging := rage_of(moment.actor)) and raging.amount:
        table.remind("{} still rages, and time uses up its rounds: {} end-rage", moment.actor, moment.actor.id)
