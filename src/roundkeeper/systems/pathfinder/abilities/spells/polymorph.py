"""The spells that wild shape stands for, and those for a humanoid's form. (Core, Magic: Polymorph)"""

from msgspec import structs

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.slots import plain
from roundkeeper.systems.pathfinder.abilities.spells.at_work import button_for, castings_behind, left_on
from roundkeeper.systems.pathfinder.abilities.wild_shape import kind_of_form, put_on, shape_of
from roundkeeper.systems.pathfinder.content.shapes import forms
from roundkeeper.systems.pathfinder.model.abilities import Cost, Use
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lift
from roundkeeper.systems.pathfinder.rules.magic.effects import automation_of
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special, suffer
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table

_AS_A_HUMANOID = "alter self"


def _level_for(levels: dict[str, int], form: Profile) -> int:
    """0 for a form that the spell does not allow."""
    shape, level = shape_of(form), levels.get(kind_of_form(form), 0)
    return level if shape and shape.level <= level else 0


def _give_up_other_forms(table: Table, cause: Cause, target: Creature) -> None:
    def is_a_form(laid: Cause | None) -> bool:
        return laid is not None and "polymorph" in laid.against and laid != cause

    lift(table, target, [each for each in target.effects if each.form or is_a_form(each.cause)])


@special("take the chosen form", works_alone=True)
def take_the_chosen_form(table: Table, cause: Cause, target: Creature) -> None:
    """It completes the effect that the spell has just left."""
    automation, as_humanoid = automation_of(table.state, cause.name), automation_of(table.state, _AS_A_HUMANOID)
    levels = automation.forms if automation else {}
    races = as_humanoid.choices if as_humanoid and "humanoid" in levels else ()
    known = [*(name for name, form in forms().items() if _level_for(levels, form)), *races]
    for effect in left_on(target, cause):
        asked = table.state.creatures.get(cause.source, target)
        name = cause.choice or table.ask(asked, "form", phrase("Which form?"), known)
        if cause.source != target.id:
            use = Use(procedure="resume its own form", cost=Cost(action="full-round"), hint="to end it")
            effect = structs.replace(effect, abilities=(button_for(table.state, cause, use),))
        if as_humanoid and name in races:
            alter(table, target, effect, abilities=effect.abilities)
            suffer(table, structs.replace(cause, choice=name), as_humanoid.does, target)
            return
        form = forms().get(plain(name)) or table.library.creature(name)
        if not isinstance(form, Profile) or not (level := _level_for(levels, form)):
            raise Refused(
                f'{cause.name.capitalize()} gives no form of "{name}". It gives: {", ".join(known)}.', cause.name
            )
        lift(table, target, [each for each in target.effects if each.id == effect.id])
        _give_up_other_forms(table, cause, target)
        put_on(table, target, form, level, cause.dc, structs.replace(effect, name=cause.name))


@special("take its size", works_alone=True)
def take_its_size(table: Table, cause: Cause, target: Creature) -> None:
    """The effect's `amount` is the place of the new size among all sizes."""
    for effect in left_on(target, cause):
        growth = Modifier(to="size", type="size", value=effect.amount - SIZE_NAMES.index(target.profile.size))
        lift(table, target, [each for each in target.effects if each.form])
        alter(table, target, effect, amount=0, modifiers=(*effect.modifiers, *[growth] * bool(growth.value)))
        others = (each for each in target.effects if each.cause and "polymorph" in each.cause.against)
        lift(table, target, [each for each in others if each.id != effect.id and not each.abilities])


@procedure("resume its own form")
def resume_its_own_form(using: Using) -> None:
    names = {cause.name for _, cause in castings_behind(using)}
    with using.paid_for():
        lift(
            using.table, using.actor, [each for each in using.actor.effects if each.cause and each.cause.name in names]
        )
