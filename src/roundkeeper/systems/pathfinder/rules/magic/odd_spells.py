"""The spells whose steps need code. (Core, Spells: Prismatic Spray; Rusting Grasp; Telekinesis)"""

from msgspec import structs

from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.equipment import enhancement_of, weapons
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.steps import Affliction, Save, Step
from roundkeeper.systems.pathfinder.rules.asking import filled
from roundkeeper.systems.pathfinder.rules.attack.maneuver_rolls import shove
from roundkeeper.systems.pathfinder.rules.effects.rolls import check, saving_throw
from roundkeeper.systems.pathfinder.rules.effects.targeting import fits, is_called
from roundkeeper.systems.pathfinder.rules.effects.vitals import knock_prone, settle
from roundkeeper.systems.pathfinder.rules.gear.wielding import change_item, drop_item
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, special, suffer
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.defenses import maneuver_defense

_GREEN = Affliction(
    name="green beam",
    every="1 round",
    times=6,
    cure=2,
    does=(Step(kill=True),),
    later=(Step(ability="con", ability_damage=1),),
)
# Each with its save, what it counts as, and what it does.
_BEAMS: tuple[tuple[str, Save | None, tuple[str, ...], Step], ...] = (
    ("red", "ref", ("fire",), Step(damage=20, kind=("fire",))),
    ("orange", "ref", ("acid",), Step(damage=40, kind=("acid",))),
    ("yellow", "ref", ("electricity",), Step(damage=80, kind=("electricity",))),
    ("green", None, ("poison",), Step(affliction=_GREEN)),
    ("blue", "fort", ("petrification", "fortitude"), Step(conditions=("petrified",), lasts="permanent")),
    ("indigo", "will", ("mind-affecting",), Step(conditions=("confused",), lasts="permanent")),
    ("violet", "will", (), Step(remind="it is sent to another plane.")),
)
_FERROUS = ("iron construct", "steel construct", "clockwork construct")
_NOT_IRON = ("mithral", "darkwood", "dragonhide", "wooden", "club", "quarterstaff", "whip", "sap", "bow", "sling")
_POUNDS_A_LEVEL, _MOST_LEVELS = 25, 15


@special("strike with a random beam")
def strike_with_a_beam(table: Table, cause: Cause, target: Creature) -> None:
    roller, which = table.state.creatures.get(cause.source, target), phrase("the beam that strikes {}", target)
    faces = [table.roll(roller, which, "1d8").value]
    if faces[0] > len(_BEAMS):
        faces = []
        while len(faces) < 2:
            face = table.roll(roller, which, "1d8").value
            faces += [face] * (face <= len(_BEAMS))
    for color, save, against, step in (_BEAMS[face - 1] for face in faces):
        if not target.dead:
            table.say("The {} beam strikes {}.", color, target, topic=cause.name)
            on_save, words = "half" if step.damage else "negates", (*cause.against, *against)
            beam = structs.replace(cause, save=save, on_save=on_save, against=words, resistible=False, choice=color)
            resolve(Working(table, beam), (step,), [target])


@special("rust")
def rust(table: Table, cause: Cause, target: Creature) -> None:
    """Magic metal is proof against it."""
    if any(is_called(target, kind) for kind in _FERROUS):
        suffer(table, cause, (Step(damage="3d6 + min(cl, 15)"),), target)
        return
    kind, place = ("weapon", "held") if cause.choice == "weapon" else ("armor", "worn")
    for index, item in enumerate(target.gear):
        is_safe = enhancement_of(item.name) or any(map(item.is_of, _NOT_IRON))
        if (item.kind, item.place) != (kind, place) or is_safe:
            continue
        if kind == "weapon" and "unarmed" not in weapons()[item.base].features:
            change_item(table, target, index, damage=item.hp, place="destroyed")
            table.say("The {} of {} crumbles to rust.", item.name, target, topic=cause.name)
        elif fits("metal-armor", target, None):
            lost = min(item.ac, Working(table, cause).amount("1d6", target, "AC rusted away").value)
            change_item(table, target, index, ac=item.ac - lost)
            table.say("The {} of {} rusts, and gives {} less AC.", item.name, target, lost, topic=cause.name)
        else:
            continue
        settle(table, target)
        return
    table.say("{} has no {} that would rust.", target, kind, topic=cause.name)


@special("move from afar")
def move_from_afar(table: Table, cause: Cause, target: Creature) -> None:
    caster, pounds = table.state.creatures[cause.source], _POUNDS_A_LEVEL * min(cause.caster_level, _MOST_LEVELS)
    if cause.choice == "move" or target is caster:
        table.remind("It moves up to {} pounds 20 feet a round. A holder resists with Will DC {}.", pounds, cause.dc)
    elif cause.choice != "hurl":
        _maneuver(table, cause, caster, target)
    elif not saving_throw(table, target, "will", cause.dc, cause.name, (*cause.against, cause.kind)).success:
        suffer(table, cause, (Step(damage="1d6"),), target)
        where = "{} is hurled up to {} feet against something solid: place it. Undo if it weighs over {} pounds."
        table.remind(where, target, 10 * cause.caster_level, pounds, topic=cause.name)


def _maneuver(table: Table, cause: Cause, caster: Creature, target: Creature) -> None:
    name = cause.choice
    needed = maneuver_defense(target.sheet, frozenset({f"maneuver:{name}"}))
    if needed is None or target.has(f"immune:{name}"):
        table.say("A {} does nothing to {}.", name, target, topic=name)
        return
    bonus = Total.flat("caster level", cause.caster_level).plus("casting ability", cause.ability)
    outcome = check(
        table, caster, phrase("{} on {}", name, target), bonus, filled(table, target, needed).value, topic=name
    )
    if not outcome.success:
        return
    if name == "trip":
        knock_prone(table, target)
    elif name == "bull rush":
        shove(table, caster, target, 5 + outcome.margin // 5 * 5)
    elif name == "grapple":
        grip = structs.replace(cause, dc=10 + bonus.value)
        suffer(table, grip, (Step(conditions=("grappled",), lasts="cl rounds"),), target)
    else:
        held = [index for index, item in enumerate(target.gear) if item.place == "held"]
        for index in held[: 2 if outcome.margin >= 10 else 1]:
            drop_item(table, target, index)
