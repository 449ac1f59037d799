"""A dragon's body, by a spell or as a dragon disciple. (Core, Spells: Form of the Dragon I)"""

from msgspec import structs

from roundkeeper.systems.pathfinder.content.shapes import DragonForm, DragonKind, dragon_forms, dragon_kinds
from roundkeeper.systems.pathfinder.model.abilities import Ability, Cost, Held, SaveAllowed, Use
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.model.steps import Modifier, Step
from roundkeeper.systems.pathfinder.rules.costs import count_points, left_in
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lift
from roundkeeper.systems.pathfinder.rules.gear.wielding import change_item
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table

_BREATH = "effect:dragon's breath"


def _breath(form: DragonForm, kind: DragonKind, dc: int) -> Held:
    use = Use(
        cost=Cost(recharge="1d4 rounds" if form.breaths > 1 else ""),
        area=Area(shape=kind.breath, feet=str(form.feet[kind.breath])),
        save=SaveAllowed(of="ref", dc=dc, on_save="half"),
        against=(kind.energy,),
        does=(Step(damage=form.breath, kind=(kind.energy,)),),
    )
    summary = f"{form.breath} {kind.energy}, in a {form.feet[kind.breath]}-foot {kind.breath}."
    return Held(key=_BREATH, own=Ability(summary=summary, pool=form.breaths, per="ever", use=use))


@special("become a dragon")
def become_a_dragon(table: Table, cause: Cause, target: Creature) -> None:
    """It completes the effect that the spell has just left. One form takes the place of another."""
    form, kinds = dragon_forms()[cause.name], dragon_kinds()
    kind = kinds.get(cause.choice) or next(iter(kinds.values()))
    if not (own := [each for each in target.effects if each.cause == cause and not each.form]):
        return
    lift(table, target, [each for each in target.effects if each.form])
    for index, item in enumerate(target.gear):
        if item.place == "held":
            change_item(table, target, index, place="at hand")
    speeds = (Modifier(to=f"speed:{mode}", value=feet) for mode, feet in kind.speeds.items())
    alter(
        table,
        target,
        own[-1],
        form=structs.replace(form.body, name=f"{cause.choice} dragon".strip(), speed=target.profile.speed),
        modifiers=(*own[-1].modifiers, Modifier(to=f"resist:{kind.energy}", value=kind.resist), *speeds),
        grants=(*own[-1].grants, *[f"vulnerable:{kind.vulnerable}"] * bool(kind.vulnerable)),
        abilities=(_breath(form, kind, cause.dc),),
    )
    if (breath := target.sheet.holding(_BREATH)) and (spent := form.breaths - left_in(target, breath)):
        count_points(table, target, breath, -spent)  # each casting has its own
