"""Wild shape. The form is part of an effect, so whatever ends the effect gives the old body back.

(Core, Classes: Druid; Magic: Polymorph; Spells: Beast Shape, Elemental Body, Plant Shape)
"""

from collections.abc import Iterator
from typing import Annotated

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.clock import ROUNDS_IN
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.slots import Slot, plain
from roundkeeper.systems.pathfinder.abilities.spellings import first_held, use_named
from roundkeeper.systems.pathfinder.content.shapes import Shape, forms, shapes
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.model.profile import Attack, Profile
from roundkeeper.systems.pathfinder.model.steps import Modifier, Power
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.gear.wielding import change_item
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.using.uses import stop_ability
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding
from roundkeeper.systems.pathfinder.stats.printed_attacks import read_routine
from roundkeeper.systems.pathfinder.stats.printed_powers import powers_of
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet

command = Commands("Class features")
TOPIC = "wild shape"
_ELEMENTS = ("air", "earth", "fire", "water")
# The abilities of a form that carry over, each from a druid level.
_ABILITIES = {
    "animal": {
        **dict.fromkeys(("darkvision", "low-light vision", "scent"), 4),
        **dict.fromkeys(("grab", "pounce", "trip"), 6),
        **dict.fromkeys(("blindsense", "constrict", "ferocity", "jet", "poison", "rake", "trample", "web"), 8),
    },
    "plant": {
        **dict.fromkeys(("darkvision", "low-light vision", "constrict", "grab", "poison"), 8),
        **dict.fromkeys(("regeneration", "trample"), 12),
    },
    "elemental": {"burn": 6},
}
_GRANTED = ("low-light vision", "grab", "pounce", "ferocity")
_PLAYED = (*_GRANTED, "darkvision", "trip", "rake", "poison", "burn")
_ELEMENTAL_GIFTS = {"air": "whirlwind", "earth": "earth glide", "water": "vortex"}


def _element(form: Profile) -> str:
    return next((each for each in _ELEMENTS if {each, "elemental"} <= set(form.subtypes)), "")


def shape_of(form: Profile) -> Shape | None:
    kind = f"{_element(form)} elemental" if _element(form) else form.type
    return None if "swarm" in form.subtypes else shapes().get(f"{form.size} {kind}")


def _abilities(form: Profile, level: int) -> list[str]:
    riders = (rider for routine in form.melee for attack in routine for rider in attack.riders)
    own = {*(trait.name for trait in form.traits), *riders}
    allowed = _ABILITIES["elemental" if _element(form) else form.type]
    return [name for name, least in allowed.items() if name in own and level >= least]


def _riders(form: Profile, abilities: list[str], dc: int) -> Iterator[Power]:
    """Its poison and its burn, at the DC of the spell that the shape stands for."""
    for name, power in powers_of(form).items():
        if name in abilities and power.use == "rider":
            steps = (
                structs.replace(step, affliction=structs.replace(step.affliction, dc=dc)) if step.affliction else step
                for step in power.does
            )
            yield structs.replace(power, dc=dc, does=tuple(steps))


def _body(form: Profile, abilities: list[str], dc: int) -> Profile:
    """As little of the creature as the sheet and the arsenal need."""

    def kept(routine: tuple[Attack, ...]) -> tuple[Attack, ...]:
        weapons = read_routine(printed_sheet(form), routine, False)
        return tuple(
            structs.replace(attack, riders=tuple(rider for rider in attack.riders if rider in abilities))
            for attack, weapon in zip(routine, weapons, strict=True)
            if weapon.natural
        )

    return Profile(
        name=form.name,
        size=form.size,
        type=form.type,
        subtypes=form.subtypes,
        speed=form.speed or (5 if form.type == "plant" else 0),
        reach=form.reach,
        powers=tuple(_riders(form, abilities, dc)),
        melee=tuple(filter(None, map(kept, form.melee))),
        traits=tuple(trait for trait in form.traits if trait.name == "rake" and "rake" in abilities),
    )


def _speeds(form: Profile, level: int) -> dict[str, int]:
    own = dict(form.other_speeds)
    if element := _element(form):
        swift = 120 if level >= 12 else 60
        return {"air": {"fly": swift}, "water": {"swim": swift}}.get(element, own)
    if form.type == "plant":
        return {}
    fastest = 90 if level >= 8 else 60 if level >= 6 else 30
    limits = {"climb": fastest, "fly": fastest, "swim": fastest, "burrow": 30 if level >= 8 else 0}
    return {mode: min(feet, limits[mode]) for mode, feet in own.items() if limits.get(mode)}


def _modifiers(form: Profile, shape: Shape, level: int) -> Iterator[Modifier]:
    for ability, change in shape.scores.items():
        yield Modifier(to=ability, value=change, type="size")
    yield Modifier(to="ac", value=shape.natural, type="natural")
    yield Modifier(to="skill:disguise", value=10)
    for mode, feet in _speeds(form, level).items():
        yield Modifier(to=f"speed:{mode}", value=feet)
    if _element(form) or "darkvision" in _abilities(form, level):
        yield Modifier(to="sense:darkvision", value=60)
    if _element(form) == "fire":
        yield Modifier(to="resist:fire", value=20)
    if _element(form) and level >= 12:
        yield Modifier(to="dr:-", value=5)


def _grants(form: Profile, level: int) -> Iterator[str]:
    yield "melded"
    yield from (name for name in _abilities(form, level) if name in _GRANTED)
    if "swim" in _speeds(form, level):
        yield "water breathing"
    if form.type == "plant":
        yield from (f"vulnerable:{energy}" for energy in form.vulnerable)
    if _element(form) == "fire":
        yield "vulnerable:cold"
    if _element(form) and level >= 10:
        yield from ("immune:bleed", "immune:critical hits", "immune:precision")


def _offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    """The bundled animals have a button each; the form takes any other name."""
    if actor.sheet.form:
        yield Offer(usual.group, "Change back", "end-wild-shape")
    yield structs.replace(usual, label="Wild shape…", command="wild-shape")
    level = Figures(actor.sheet, holding)["cl"]
    for name, form in forms().items():
        if form.type == "animal" and (shape := shape_of(form)) and shape.level <= level:
            detail = ", ".join(filter(None, (usual.detail, form.size)))
            yield Offer(usual.group, f"Shape: {name}", f"wild-shape {name}", "", detail, usual.spent)


@procedure("take a form", _offers)
def take_a_form(using: Using) -> None:
    table, actor, level = using.table, using.actor, using.figures["cl"]
    allowed = [name for name, form in forms().items() if (shape := shape_of(form)) and shape.level <= level]
    name = using.choice or table.ask(actor, "form", phrase("Which form?"), allowed or list(forms()))
    form = forms().get(plain(name)) or table.library.creature(name)
    if not isinstance(form, Profile) or (shape := shape_of(form)) is None:
        raise Refused(f'"{name}" is no animal, plant or elemental of a size that wild shape allows.', TOPIC)
    if level < shape.level:
        table.breach(f"That form takes a druid of level {shape.level}.", TOPIC)
    abilities = _abilities(form, level)
    spell_level = min(level, 8 if form.type == "animal" else 12) // 2 + 1
    with using.paid_for():
        table.say("{} takes the form of: {}.", actor, form.name, topic=TOPIC, heard=ITS_PARTY)
        lift(table, actor, actor.effects_of("shape"))
        for index, item in enumerate(actor.gear):
            if item.place == "held":
                change_item(table, actor, index, place="at hand")
        effect = Effect(
            name=f"wild shape ({form.name.lower()})",
            kind="shape",
            modifiers=tuple(_modifiers(form, shape, level)),
            grants=tuple(_grants(form, level)),
            form=_body(form, abilities, 10 + spell_level + actor.sheet.modifier("wis")),
            ends=table.state.after(level * ROUNDS_IN["hour"]),
        )
        lay_on(table, actor, effect)
    manual = [each for each in abilities if each not in _PLAYED]
    manual += filter(None, [_ELEMENTAL_GIFTS.get(_element(form))])
    if manual:
        table.remind("In this form {} also has: {}.", actor, ", ".join(manual), topic=TOPIC)


FormName = Annotated[
    str, Slot("a form, or a stored creature's name", lambda text, context: text or None, lambda context: forms(), 8)
]


@command("<actor> wild-shape <name>")
def wild_shape(table: Table, actor: One, name: FormName) -> None:
    """Take a bundled form, such as `wolf` or `large fire elemental`, or a stored creature's, as a standard action."""
    use_named(table, actor, TOPIC, choice=name)


@command("<actor> end-wild-shape")
def end_wild_shape(table: Table, actor: One) -> None:
    """Change back, as a standard action."""
    if not (actor.effects_of("shape") and (holding := first_held(actor, TOPIC))):
        raise Refused(f"{actor.name} is in its own form.", TOPIC)
    stop_ability(table, actor, holding.key)
