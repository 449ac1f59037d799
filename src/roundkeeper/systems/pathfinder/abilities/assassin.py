"""A death attack: the study before it, and what it leaves of its victim. (Core, Prestige Classes: Assassin)"""

from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.abilities.single_attacks import stand_by
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.rules.actions import acting
from roundkeeper.systems.pathfinder.rules.effects.marks import marks_on
from roundkeeper.systems.pathfinder.rules.effects.rolls import check, skill_check
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.moments import Befalling, Order, listens
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special
from roundkeeper.systems.pathfinder.rules.using.marking import check_marking, lay_marks
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures
from roundkeeper.systems.pathfinder.stats.training import name_behind

_STUDY = "study"  # the kind of its effect, whose `amount` is the rounds so far
_REMAINS = "remains"  # the kind of effect on the slain, whose `amount` is the DC to raise it; 0 for dust
_RAISE_A_BODY = ("raise dead", "reincarnate", "resurrection")
_RAISES_WITHOUT = "true resurrection"


@procedure("study a victim")
def study_a_victim(using: Using) -> None:
    """Its marks come with the last round of study. Outside an encounter, one use is the whole study."""
    table, actor, holding, target = using.table, using.actor, using.holding, using.target
    lift(table, actor, marks_on(actor, target, holding.name))
    check_marking(table, actor, holding.name, target)
    stand_by(table, actor, holding, using.choice)
    needed = using.figures["rounds"]
    done = 1 + sum(each.amount for each in actor.effects_of(_STUDY, target.id)) if table.state.running else needed
    with acting(table, actor, "standard"):
        lift(table, actor, actor.effects_of(_STUDY))
        table.say("{} studies {}: round {} of {}.", actor, target, done, needed, topic=holding.name)
        if done >= needed:
            lay_marks(table, using.cause, using.figures.steps(using.use.marks), actor, target)
        else:
            ends = table.state.after(2)  # a round without study breaks it off
            study = Effect(name=f"studying {target.name}", kind=_STUDY, source=target.id, amount=done, ends=ends)
            lay_on(table, actor, study)


@special("settle a death attack")
def settle_a_death_attack(table: Table, cause: Cause, victim: Creature) -> None:
    """What was declared for it is spent, whether or not it killed."""
    slayer = table.state.creatures[cause.source]
    declared = slayer.granting("crumbles-the-slain")
    lift(table, slayer, [declared] if declared else [])
    if not victim.dead:
        return
    if declared:
        table.say("The body of {} crumbles to dust.", victim, tone="bad", topic=declared.name)
        lay_on(table, victim, Effect(name=f"dust ({declared.name})", kind=_REMAINS))
    for holding in (each for each in slayer.sheet.active.values() if "hinders-raising" in each.ability.grants):
        dc = Figures(slayer.sheet, holding)["dc"]
        lay_on(table, victim, Effect(name=f"{holding.name} (DC {dc})", kind=_REMAINS, amount=dc))
        told = "Raising {} takes a caster level check of DC {}, unless remove curse beats DC {} the round before."
        table.remind(told, victim, dc, dc - 5, topic=holding.name)
    if slayer.has("kills-quietly") and table.state.surprise:
        name = name_behind(slayer.sheet, "kills-quietly")
        total = skill_check(table, slayer, "stealth", None, name).total
        table.remind("An onlooker needs Perception {} to tell that {} did it.", total, slayer, topic=name)


@listens(Befalling, Order.POWER)
def hinder_raising(table: Table, moment: Befalling) -> None:
    body, cause = moment.actor, moment.cause
    if cause.name not in (*_RAISE_A_BODY, _RAISES_WITHOUT) or not (caster := table.state.creatures.get(cause.source)):
        return
    for remains in body.effects_of(_REMAINS):
        if remains.amount:
            bonus = Total.flat("caster level", cause.caster_level)
            fails = not check(table, caster, phrase("a caster level check"), bonus, remains.amount).success
        else:
            fails = cause.name in _RAISE_A_BODY
        if fails:
            table.remind("{} fails on {}, and its component is spent: {}.", cause.name.capitalize(), body, remains.name)
            return
