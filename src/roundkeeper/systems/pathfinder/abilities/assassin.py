"""Studying a victim for a death attack. (Core, Prestige Classes: Assassin)"""

from roundkeeper.systems.pathfinder.abilities.single_attacks import stand_by
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.rules.actions import acting
from roundkeeper.systems.pathfinder.rules.effects.marks import marks_on
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.using.marking import check_marking, lay_marks
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure

_STUDY = "study"  # the kind of its effect, whose `amount` is the rounds so far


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
