"""The bard's spellings, and the performances that need code. (Core, Classes: Bard)"""

from typing import Annotated, NamedTuple

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.slots import Context, Slot, plain
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.skills import family_of
from roundkeeper.systems.pathfinder.model.abilities import Use, name_in
from roundkeeper.systems.pathfinder.model.effects import KEPT_UP, Cause, Effect
from roundkeeper.systems.pathfinder.model.steps import ABILITIES
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN
from roundkeeper.systems.pathfinder.rules.effects.rolls import against_tags, report, skill_check
from roundkeeper.systems.pathfinder.rules.effects.situations import Situation
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lift
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming
from roundkeeper.systems.pathfinder.rules.moments import Casting, Drew, Moment, Order, Saving, listens
from roundkeeper.systems.pathfinder.rules.outcomes.powers import is_inured_to
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special
from roundkeeper.systems.pathfinder.rules.skills.checks import SkillName, take
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.space.space import distance
from roundkeeper.systems.pathfinder.rules.using.auras import AURA, spread_auras
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.using.uses import stop_ability, use_ability
from roundkeeper.systems.pathfinder.rules.using.witnesses import witnesses
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.checks import skill_bonus
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding
from roundkeeper.systems.pathfinder.stats.printed_abilities import records_with

command = Commands("Class features")
PERFORMANCE = "class:bardic performance"
TOPIC = name_in(PERFORMANCE)


def _performances(actor: Creature | None) -> dict[str, str]:
    """Their keys, by name. Those that it lacks too, since the GM may allow one."""
    records = records_with(actor.profile.homebrew if actor else ()).by_key
    return {
        name_in(key): key
        for key, each in records.items()
        if each.use and (each.use.cost.pool == PERFORMANCE or (each.only_listed and each.of == records[PERFORMANCE].of))
    }


def performance_of(creature: Creature) -> Effect | None:
    keys = _performances(creature).values() if creature.effects_of(KEPT_UP) else ()
    return next(filter(None, map(creature.keeping_up, keys)), None)


def _names(context: Context) -> list[str]:
    return list(_performances(context.given.get("actor")))


def _read_performance(text: str, context: Context) -> str | None:
    return next((name for name in _names(context) if plain(text) in (name, name.removeprefix("inspire "))), None)


PerformanceName = Annotated[str, Slot("a performance", _read_performance, _names, 3)]


@command("<actor> perform <name> [on <allies>...] [skill <skill>]")
def perform(
    table: Table, actor: One, name: PerformanceName, allies: tuple[One, ...] = (), skill: SkillName = ""
) -> None:
    """Start a bardic performance, in place of any other. Each of its turns then takes one of the day's rounds."""
    if actor.sheet.holding(PERFORMANCE) is None:
        raise Refused(f"{actor.name} has no bardic performance. For a character on paper, use bonus.", TOPIC)
    key = _performances(actor)[name]
    if (holding := actor.sheet.holding(key)) is None:
        holding = records_with(actor.profile.homebrew).holding(key)
        table.breach(f"{actor.name} does not have {name}, which comes at level {holding.ability.level}.", TOPIC)
    use = holding.ability.use or Use()
    if bool(use.choices) != bool(skill) or skill in ABILITIES:
        raise Refused("Inspire competence, and no other performance, names a skill: skill NAME", TOPIC)
    if use.targets and not (allies or use.save):
        raise Refused("Name who is inspired: on ID", TOPIC)
    if actor.keeping_up(key):
        stop_ability(table, actor, key)
    audience = allies or tuple(_nearest_foes(table, actor, holding, use))
    aiming = Aiming(targets=tuple((each,) for each in audience))
    use_ability(table, actor, holding, aiming, PLAIN, skill if skill in use.choices else family_of(skill))


@procedure("a performance", offers=lambda actor, holding, usual: ())  # each has a button of its own
def start_a_performance(using: Using) -> None:
    table, actor = using.table, using.actor
    known = {name: holding for name, key in _performances(actor).items() if (holding := actor.sheet.active.get(key))}
    if not known:
        raise Refused(f"{actor.name} has no performance that Roundkeeper plays.", TOPIC)
    chosen = using.choice or table.ask(actor, "performance", phrase("Which performance?"), list(known))
    if (holding := known.get(chosen) or known.get(f"inspire {chosen}")) is None:
        raise Refused(f"The performances of {actor.name} are: {', '.join(known)}.", TOPIC)
    use_ability(table, actor, holding, using.aiming, using.style)


def _nearest_foes(table: Table, bard: Creature, holding: Holding, use: Use) -> list[Creature]:
    """For a performance at foes who are not named. Where it cannot take them all, its performer chooses."""
    fight, figures = table.state, Figures(bard.sheet, holding)
    most, feet = figures.number(use.targets), figures.number(use.feet)
    foes = [
        foe
        for foe in sorted(fight.foes_of(bard), key=lambda foe: distance(fight, bard, foe) or 0)
        if not (foe.is_down or foe.hidden or is_inured_to(foe, bard.id, holding.name))
        if witnesses(fight, foe, bard, use.perceived, feet) and Situation(fight, bard, foe).suits(holding, use.when)
    ]
    if len(foes) <= most:
        return foes
    left = {foe.id: foe for foe in foes}
    question = phrase("On whom does {} use {}?", bard, holding.name)
    return [left.pop(table.ask(bard, "target", question, list(left))) for _ in range(most)]


@command("<actor> end-performance")
def end_performance(table: Table, actor: One) -> None:
    """Stop a bardic performance."""
    if not ((kept := performance_of(actor)) and kept.cause):
        raise Refused(f"{actor.name} is not performing.", TOPIC)
    stop_ability(table, actor, kept.cause.key)


class Counter(NamedTuple):
    against: frozenset[str]
    arts: tuple[str, ...]  # the kinds of Perform that serve


# By the capability that its aura grants.
_COUNTERS = {
    "guarded-from-sound": Counter(
        frozenset({"sonic", "language-dependent"}), ("sing", "keyboard", "percussion", "string", "wind")
    ),
    "guarded-from-sights": Counter(frozenset({"pattern", "figment"}), ("act", "comedy", "dance", "oratory")),
}


def _best_art(bard: Creature, counter: Counter) -> str:
    trained = [name for each in bard.profile.skills if family_of(name := each.name.lower()) == "perform"]
    fitting = [name for name in trained if any(art in name for art in counter.arts) or name == "perform"]
    return max(fitting, key=lambda name: skill_bonus(bard.sheet, name).value, default=f"perform ({counter.arts[0]})")


@special("counter with perform")
def counter_with_perform(table: Table, cause: Cause, bard: Creature) -> None:
    """This round's check, which is also a new save for those already under what it counters."""
    holding = bard.sheet.holding(cause.key)
    grants = holding.ability.aura.grants if holding and holding.ability.aura else ()
    for counter in (_COUNTERS[each] for each in grants if each in _COUNTERS):
        total = skill_check(table, bard, _best_art(bard, counter), None, cause.name).total
        for effect in [each for each in bard.effects if each.cause == cause and each.kind != KEPT_UP]:
            alter(table, bard, effect, amount=total)
        spread_auras(table)
        for ally in table.state.order:
            if any(each.source == bard.id and each.name == cause.name for each in ally.effects_of(AURA)):
                _free(table, ally, counter, total)


def _free(table: Table, ally: Creature, counter: Counter, total: int) -> None:
    for effect in ally.effects:
        cause = effect.cause
        is_countered = cause and cause.save and not cause.harmless and not counter.against.isdisjoint(cause.against)
        if cause and is_countered and total >= cause.dc and effect.kind in ("spell", "power"):
            table.say("{} shakes off {}.", ally, effect.name, tone="good")
            lift(table, ally, [effect])


@listens(Saving, Order.CONSEQUENCE)
def offer_the_check(table: Table, moment: Saving) -> None:
    for aura in moment.actor.effects_of(AURA):
        counters = (_COUNTERS[each] for each in aura.grants if each in _COUNTERS)
        if any(against_tags(counter.against) & moment.against for counter in counters):
            own = table.state.creatures[aura.source].effects_of("power")
            checks = (Total.flat(aura.name, each.amount) for each in own if each.name == aura.name)
            moment.stand_ins = (*moment.stand_ins, *checks)


@special("vigor of hit dice")
def vigor_of_hit_dice(table: Table, cause: Cause, ally: Creature) -> None:
    """Temporary hit points for the d10s that the effect has just added."""
    effect = [each for each in ally.effects if each.cause == cause][-1]
    count = sum(int(each.value) for each in effect.modifiers if each.to == "more:hit dice")
    constitution = Total(0).plus(f"Constitution on {count} Hit Dice", count * ally.sheet.modifier("con"))
    why = phrase("temporary hit points of {}", ally)
    vigor = table.roll(table.state.creatures[cause.source], why, f"{count}d10", constitution).total
    vigor = vigor.plus("at least 1 a die", max(0, count - vigor.value))
    table.say("{} gains {} temporary hit points.", ally, vigor, heard=ITS_PARTY)
    alter(table, ally, effect, temp_hp=vigor.value)


@special("take 20 on knowledge")
def take_20_on_knowledge(table: Table, cause: Cause, actor: Creature) -> None:
    skill = f"knowledge ({cause.choice})"
    report(table, take(table, actor, phrase("{}", skill.capitalize()), skill_bonus(actor.sheet, skill), None, 20))


def startle_the_audience(table: Table, moment: Moment) -> None:
    """A foe who is seen to cast a spell or draw a weapon is an obvious threat."""
    for onlooker in table.state.order if not isinstance(moment, Casting) or moment.counterable else ():
        rapt = [
            each
            for each in onlooker.effects
            if "fascinated" in each.conditions and each.cause and TOPIC in each.cause.against
        ]
        if rapt and onlooker.opposes(moment.actor) and witnesses(table.state, onlooker, moment.actor, ("seen",)):
            table.say("{} is no longer fascinated.", onlooker)
            lift(table, onlooker, rapt)


for _threat in (Casting, Drew):
    listens(_threat, Order.CONSEQUENCE)(startle_the_audience)
