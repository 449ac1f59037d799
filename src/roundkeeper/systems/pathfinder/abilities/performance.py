"""Bardic performance. (Core, Classes: Bard)"""

import re
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.slots import Context, Slot, plain
from roundkeeper.engine.totals import Total
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.abilities.rounds import pay_to_begin, pay_to_go_on, refund_unused
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Action, Modifier, Step
from roundkeeper.systems.pathfinder.rules.actions import acting, forbid
from roundkeeper.systems.pathfinder.rules.effects.vitals import is_immune, lay_on, lift
from roundkeeper.systems.pathfinder.rules.moments import (
    Arrived,
    EncounterEnded,
    Entered,
    Moment,
    Order,
    TurnBegan,
    listens,
)
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special
from roundkeeper.systems.pathfinder.rules.skills.checks import SkillName
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.rules.space.space import within
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.class_traits import (
    Pool,
    detail_of,
    figure_in,
    level_in,
    printed_modifier,
    times_taken,
)

command = Commands("Class features")
TOPIC = "bardic performance"


class Performance(NamedTuple):
    level: int
    aimed: bool = False  # at allies who are named
    reminder: str = ""  # for one that is not automated; {} is its DC


PERFORMANCES = {
    "inspire courage": Performance(1),
    "inspire competence": Performance(3, aimed=True),
    "dirge of doom": Performance(8),
    "inspire greatness": Performance(9, aimed=True),
    "inspire heroics": Performance(15, aimed=True),
    "countersong": Performance(1, reminder="within 30 feet, its Perform check may replace a save against sound."),
    "distraction": Performance(1, reminder="within 30 feet, its Perform check may replace a save against illusions."),
    "fascinate": Performance(1, reminder="calm onlookers within 90 feet are fascinated, Will DC {} negates."),
    "soothing performance": Performance(12, reminder="after 4 rounds it works as mass cure serious wounds."),
    "frightening tune": Performance(14, reminder="foes within 30 feet are frightened, Will DC {} negates."),
    "deadly performance": Performance(20, reminder="after a round one foe dies, or on Will DC {} is staggered."),
}


def _level(profile: Profile) -> int:
    return level_in(profile, "bard")


def _printed(profile: Profile) -> str:
    return detail_of(profile, "bardic performance") or ""


def performance_pool(profile: Profile) -> Pool | None:
    if not (_level(profile) or _printed(profile)):
        return None
    usual = 2 + 2 * _level(profile) + printed_modifier(profile, "cha") + 6 * times_taken(profile, "extra performance")
    return Pool("bardic performance", figure_in(_printed(profile), "# rounds", usual))


def performances_of(profile: Profile) -> list[str]:
    return [name for name, each in PERFORMANCES.items() if _level(profile) >= each.level or name in _printed(profile)]


def starting_action(profile: Profile) -> Action:
    level, printed = _level(profile), re.findall(r"\b(move|swift) action", _printed(profile))
    return "swift" if level >= 13 or "swift" in printed else "move" if level >= 7 or printed else "standard"


def performance_of(creature: Creature) -> Effect | None:
    return next(iter(creature.effects_of("performance")), None)


def _read_performance(text: str, context: Context) -> str | None:
    spoken = plain(text)
    return next((name for name in PERFORMANCES if spoken in (name, name.removeprefix("inspire "))), None)


PerformanceName = Annotated[str, Slot("a performance", _read_performance, lambda context: PERFORMANCES, 3)]


@command("<actor> perform <name> [on <allies>...] [skill <skill>]")
def perform(
    table: Table, actor: One, name: PerformanceName, allies: tuple[One, ...] = (), skill: SkillName = ""
) -> None:
    """Start a bardic performance, in place of any other. Each of its turns then takes one of the day's rounds."""
    profile = actor.profile
    if (pool := performance_pool(profile)) is None:
        raise Refused(f"{actor.name} has no bardic performance. For a character on paper, use bonus.", TOPIC)
    if name not in performances_of(profile):
        table.breach(f"{name.capitalize()} takes a bard of level {PERFORMANCES[name].level}.", TOPIC)
    forbid(table, actor, "raging", "perform")
    audience = list({ally.id: ally for ally in allies}.values())
    _check_audience(table, actor, name, audience, skill)
    if performance_of(actor):
        end_performance(table, actor)
    with acting(table, actor, starting_action(profile)):
        pay_to_begin(table, actor, pool)
        left = counted(actor.left_of(pool), "round")
        table.say("{} begins {}, with {} left after this.", actor, name, left, topic=TOPIC, heard=ITS_PARTY)
        each_round = (Step(on="always", special="keep performing"),)
        cause = Cause(name=name, source=actor.id)
        lay_on(table, actor, Effect(name=f"performing {name}", kind="performance", cause=cause, each_turn=each_round))
        for ally in audience:
            _inspire(table, actor, ally, name, skill)
        _sway(table, actor)
        _remind(table, actor, name)


def _check_audience(table: Table, bard: Creature, name: str, allies: Sequence[Creature], skill: str) -> None:
    facts = PERFORMANCES[name]
    if facts.aimed != bool(allies):
        raise Refused("Name who is inspired: on ID" if facts.aimed else f"{name.capitalize()} takes no names.", TOPIC)
    is_competence = name == "inspire competence"
    if is_competence != bool(skill) or skill in ABILITIES:
        raise Refused("Inspire competence, and no other performance, names a skill: skill NAME", TOPIC)
    most = 1 if is_competence else 1 + max(0, _level(bard.profile) - facts.level) // 3
    if len(allies) > most:
        table.breach(f"{bard.name} can inspire only {counted(most, 'creature')} so.", TOPIC)
    for ally in allies:
        if is_competence and ally is bard:
            table.breach("A bard cannot inspire competence in itself.", TOPIC)
        if not _is_moved(table.state, bard, ally, 30, must_see=not is_competence):
            table.breach(f"{ally.name} must be within 30 feet, witness it, and have a mind to be moved.", TOPIC)


def _is_moved(fight: Fight, bard: Creature, listener: Creature, feet: int | None, must_see: bool) -> bool:
    if listener.dead or listener.has("immune:mind-affecting"):
        return False
    if listener is bard:
        return True
    is_near = feet is None or within(fight, bard, listener, feet)
    return is_near and not listener.has("deafened") and (not must_see or sees(fight, listener, bard))


def _inspire(table: Table, bard: Creature, ally: Creature, name: str, skill: str) -> None:
    effect = Effect(name=name, kind="audience", source=bard.id)
    if name == "inspire competence":
        bonus = figure_in(_printed(bard.profile), r"competence \+#", 2 + max(0, _level(bard.profile) - 3) // 4)
        effect = structs.replace(effect, modifiers=(Modifier(to=f"skill:{skill}", value=bonus, type="competence"),))
    elif name == "inspire greatness":
        constitution = Total(0).plus("Constitution on 2 Hit Dice", 2 * ally.sheet.modifier("con"))
        vigor = table.roll(bard, phrase("temporary hit points of {}", ally), "2d10", constitution).total
        table.say(
            "{} gains {} temporary hit points.",
            ally,
            vigor.plus("at least 1 a die", max(0, 2 - vigor.value)),
            heard=ITS_PARTY,
        )
        modifiers = (Modifier(to="attack", value=2, type="competence"), Modifier(to="fort", value=1, type="competence"))
        effect = structs.replace(effect, modifiers=modifiers, temp_hp=max(2, vigor.value))
    else:
        modifiers = (Modifier(to="saves", value=4, type="morale"), Modifier(to="ac", value=4, type="dodge"))
        effect = structs.replace(effect, modifiers=modifiers)
    table.say("{} is under {}.", ally, name)
    lay_on(table, ally, effect)


def courage_of(profile: Profile) -> tuple[Modifier, ...]:
    bonus = figure_in(_printed(profile), r"courage \+#", 1 + (_level(profile) + 1) // 6)
    return (
        Modifier(to="attack", value=bonus, type="competence"),
        Modifier(to="damage", value=bonus, type="competence", when=("weapon",)),
        *(Modifier(to="saves", value=bonus, type="morale", when=(f"against:{word}",)) for word in ("charm", "fear")),
    )


def _sway(table: Table, bard: Creature) -> None:
    """Courage and the dirge rest on whoever witnesses them now."""
    fight, performing = table.state, performance_of(bard)
    name = performing.cause.name if performing and performing.cause else ""
    effect = Effect(name=name, kind="audience", source=bard.id)
    if name == "inspire courage":
        effect = structs.replace(effect, modifiers=courage_of(bard.profile))
        moved = [each for each in fight.order if not each.opposes(bard) and _is_moved(fight, bard, each, None, False)]
    elif name == "dirge of doom":
        effect = structs.replace(effect, conditions=("shaken",))
        moved = [foe for foe in fight.foes_of(bard) if _is_moved(fight, bard, foe, 30, True)]
        moved = [foe for foe in moved if not is_immune(foe, "shaken")]
    else:
        return
    swayed = {each.id for each in moved}
    for creature in fight.order:
        earlier = creature.effects_of("audience", bard.id)
        if creature.id not in swayed:
            lift(table, creature, earlier)
        elif not earlier:
            table.say("{} is {} {}.", creature, "shaken by" if effect.conditions else "under", name)
            lay_on(table, creature, effect)


def _remind(table: Table, bard: Creature, name: str) -> None:
    if reminder := PERFORMANCES[name].reminder:
        dc = 10 + _level(bard.profile) // 2 + bard.sheet.modifier("cha")
        table.remind("{} by {}: {}", name.capitalize(), bard, reminder.format(dc), topic=TOPIC)


@command("<actor> end-performance")
def end_performance(table: Table, actor: One) -> None:
    """Stop a bardic performance."""
    performing, pool = performance_of(actor), performance_pool(actor.profile)
    if performing is None or pool is None:
        raise Refused(f"{actor.name} is not performing.", TOPIC)
    refund_unused(table, actor, pool)
    table.say("{} stops {}.", actor, performing.name, topic=TOPIC, heard=ITS_PARTY)
    lift(table, actor, [performing])


@special("keep performing")
def keep_performing(table: Table, cause: Cause, bard: Creature) -> None:
    if (pool := performance_pool(bard.profile)) and pay_to_go_on(table, bard, pool):
        _remind(table, bard, cause.name)
    else:
        end_performance(table, bard)


def gather_audiences(table: Table, moment: Moment) -> None:
    for bard in [each for each in table.state.creatures.values() if each.effects and performance_of(each)]:
        _sway(table, bard)


for _moment in (TurnBegan, Arrived, Entered):
    listens(_moment, Order.POWER)(gather_audiences)


@listens(EncounterEnded, Order.CONSEQUENCE)
def remind_of_performance(table: Table, moment: EncounterEnded) -> None:
    bard = moment.actor
    if performance_of(bard):
        table.remind("{} still performs, and time uses up its rounds: {} end-performance", bard, bard.id)
