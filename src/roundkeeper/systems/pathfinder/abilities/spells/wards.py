"""Wards that need code. (Core, Spells: Protection from Evil; Spell Immunity)"""

from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.abilities.spells.at_work import left_on
from roundkeeper.systems.pathfinder.content.spells import spell_named, spells_with, usual_level
from roundkeeper.systems.pathfinder.model.effects import SUSPENDED, Cause
from roundkeeper.systems.pathfinder.rules.effects.alignment_wards import (
    give_way,
    is_barred_by_wards,
    takes_over_a_mind,
    ward_against,
)
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lift
from roundkeeper.systems.pathfinder.rules.moments import Attacking, Order, listens
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import saves_against
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table

_NO_MORE = "no more"
_NAMES_A_SPELL = "immune-by-name"


@special("save against control", works_alone=True)
def save_against_control(table: Table, cause: Cause, target: Creature) -> None:
    """One new save against each hold on its mind. A success holds that off for as long as the ward lasts."""
    tried, won = f"tried:{cause.name}", f"{SUSPENDED}{cause.name}"
    for effect in target.effects:
        control = effect.cause
        if not (control and control.save and takes_over_a_mind(control)) or tried in effect.grants:
            continue
        controller = table.state.creatures.get(control.source)
        if controller and ward_against(target, controller, of_mind=True):
            saved = saves_against(table, control, target, Total.flat(cause.name, 2))
            if saved:
                table.say("{} is free of {} while {} lasts.", target, effect.name, cause.name, tone="good")
            alter(table, target, effect, grants=(*effect.grants, tried, *[won] * saved))


@listens(Attacking, Order.CONSEQUENCE)
def break_the_barrier(table: Table, moment: Attacking) -> None:
    if is_barred_by_wards(moment.target) and (ward := ward_against(moment.actor, moment.target)):
        give_way(table, ward, moment.target)


def _spells_named(table: Table, cause: Cause, target: Creature, known: list[str]) -> list[str]:
    most = max(1, cause.caster_level // 4)
    named = [spell_named(each.strip()) for each in cause.choice.split(",") if each.strip()]
    for name in named:
        if name not in known:
            raise Refused(f"{cause.name.capitalize()} does not stop {name}.{did_you_mean(name, known)}", cause.name)
    if len(named) > most:
        table.breach(f"At that caster level, {cause.name} stops {most} at most.", cause.name)
    asked, question = table.state.creatures.get(cause.source, target), phrase("Which spell does {} stop?", cause.name)
    while not cause.choice and len(named) < most:
        options = [*[_NO_MORE] * bool(named), *(each for each in known if each not in named)]
        if (name := table.ask(asked, "spell", question, options)) == _NO_MORE:
            break
        named.append(name)
    return named


@special("name the spells", works_alone=True)
def name_the_spells(table: Table, cause: Cause, target: Creature) -> None:
    """The effect's `amount` is their highest level. It takes the place of any other such ward."""
    for effect in left_on(target, cause):
        every = spells_with(table.state.own_magic)
        known = sorted(
            name for name, facts in every.items() if facts.resistance and usual_level(facts) <= effect.amount
        )
        named = _spells_named(table, cause, target, known)
        lift(table, target, [each for each in target.effects if _NAMES_A_SPELL in each.grants and each != effect])
        grants = (*effect.grants, *(f"immune:{name}" for name in named))
        alter(table, target, effect, name=f"{cause.name} ({', '.join(named)})", grants=grants, amount=0)
