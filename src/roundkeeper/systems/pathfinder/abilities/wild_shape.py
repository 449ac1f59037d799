"""Wild shape. The form is part of an effect, so whatever ends the effect gives the old body back.

(Core, Classes: Druid; Magic: Polymorph; Spells: Beast Shape, Elemental Body, Plant Shape)
"""

import re
from collections.abc import Iterator
from typing import Annotated

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.clock import ROUNDS_IN
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.slots import Slot, plain
from roundkeeper.systems.pathfinder.abilities.spellings import first_held, use_named
from roundkeeper.systems.pathfinder.content.abilities import abilities as records
from roundkeeper.systems.pathfinder.content.shapes import Shape, forms, shapes
from roundkeeper.systems.pathfinder.model.abilities import Held
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.model.profile import Attack, Profile, Trait
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES
from roundkeeper.systems.pathfinder.model.steps import ENERGIES, Modifier, Power, Step
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.gear.wielding import change_item
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.using.uses import stop_ability, use_as_recorded
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding
from roundkeeper.systems.pathfinder.stats.printed_attacks import read_routine
from roundkeeper.systems.pathfinder.stats.printed_figures import printed_modifier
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
_ABILITIES["magical beast"] = _ABILITIES["animal"]
_GRANTED = ("low-light vision", "scent", "grab", "pounce", "ferocity", "regeneration")
_WHIRLS = {"air": "whirlwind", "water": "vortex"}
_DICE_AND_BONUS = re.compile(r"(\d+d\d+)([+-]\d+)?")


def _element(form: Profile) -> str:
    return next((each for each in _ELEMENTS if {each, "elemental"} <= set(form.subtypes)), "")


def shape_of(form: Profile) -> Shape | None:
    kind = f"{_element(form)} elemental" if _element(form) else form.type
    return None if "swarm" in form.subtypes else shapes().get(f"{form.size} {kind}")


def kind_of_form(form: Profile) -> str:
    return "elemental" if _element(form) else form.type.replace(" ", "_")


def _level_for(figures: Figures, form: Profile) -> int:
    """The druid level as which it takes such a form. Its record has a figure for each kind that it can take."""
    kind = kind_of_form(form)
    return figures[kind] if kind in list(figures) else 0


def _within(figures: Figures) -> dict[str, Profile]:
    return {
        name: form
        for name, form in forms().items()
        if (shape := shape_of(form)) and shape.level <= _level_for(figures, form)
    }


def _abilities(form: Profile, level: int) -> list[str]:
    riders = (rider for routine in form.melee for attack in routine for rider in attack.riders)
    own = {*(trait.name for trait in form.traits), *riders}
    allowed = _ABILITIES["elemental" if _element(form) else form.type]
    return [name for name, least in allowed.items() if name in own and level >= least]


def _with_own_strength(step: Step, form: Profile, is_mighty: bool) -> Step:
    """The form's dice with its wearer's Strength, or half as much again where the form adds more than its own."""
    found = _DICE_AND_BONUS.fullmatch(str(step.damage))
    if found is None or not set(step.kind).isdisjoint(ENERGIES):
        return step
    is_mighty = is_mighty or int(found[2] or 0) > max(0, printed_modifier(form, "str"))
    return structs.replace(step, damage=f"{found[1]} + {'max(str, str * 3 / 2)' if is_mighty else 'str'}")


def _powers(form: Profile, abilities: list[str], dc: int) -> Iterator[Power]:
    """At the DC of the spell that the shape stands for. (Core, Magic: Polymorph)"""
    for power in (power for name, power in powers_of(form).items() if name in abilities):
        steps = [
            structs.replace(step, affliction=structs.replace(step.affliction, dc=dc)) if step.affliction else step
            for step in power.does
        ]
        if power.use in ("constrict", "trample"):
            steps = [_with_own_strength(step, form, power.use == "trample") for step in steps]
        yield structs.replace(power, dc=dc, does=tuple(steps))


def _whirl(form: Profile, dc: int) -> Iterator[Held]:
    """An air or water elemental's own, with the dice of the form's slam."""
    slams = (attack.damage for routine in form.melee for attack in routine if attack.damage)
    if (name := _WHIRLS.get(_element(form))) and (slam := _DICE_AND_BONUS.match(next(slams, ""))):
        record = records()[key := f"monster:{name}"]
        caught = Step(only=(f"size<{form.size}",), damage=f"{slam[1]} + str", kind=("bludgeoning",))
        use = record.use and structs.replace(record.use, does=(caught,))
        figures = {"dc": dc, "height": 10 * (SIZE_NAMES.index(form.size) - 1)}
        yield Held(key=key, figures=figures, own=structs.replace(record, use=use))


def _traits(form: Profile, abilities: list[str]) -> Iterator[Trait]:
    for trait in (each for each in form.traits if each.name in abilities):
        if trait.name == "rake":
            yield trait
        elif trait.name == "regeneration":  # what stops it stays the same
            yield structs.replace(trait, detail=re.sub(r"\d+", "5", trait.detail, count=1))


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
        powers=tuple(_powers(form, abilities, dc)),
        melee=tuple(filter(None, map(kept, form.melee))),
        traits=tuple(_traits(form, abilities)),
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
    if "blindsense" in _abilities(form, level):
        yield Modifier(to="sense:blindsense", value=30)
    if form.type == "plant" and level >= 10:
        borne = {*dict(form.resist), *form.immune}
        yield from (Modifier(to=f"resist:{energy}", value=20) for energy in ENERGIES if energy in borne)
    if form.type == "plant" and level >= 12:
        yield from (Modifier(to=f"dr:{each.bypass.replace(',', '')}", value=each.amount) for each in form.dr)


def _grants(form: Profile, level: int) -> Iterator[str]:
    yield "melded"
    yield from (name for name in _abilities(form, level) if name in _GRANTED)
    if "swim" in _speeds(form, level):
        yield "water breathing"
    if form.type == "plant":
        yield from (f"vulnerable:{energy}" for energy in form.vulnerable)
    if _element(form) == "earth":
        yield "glides-through-stone"
    if _element(form) == "fire":
        yield "vulnerable:cold"
    if _element(form) and level >= 10:
        yield from ("immune:bleed", "immune:critical hits", "immune:precision")


def _offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    """The bundled animals have a button each, and the first button asks which of all the forms."""
    if actor.keeping_up(holding.key):
        yield usual
        return
    command = "wild-shape" if holding.name == TOPIC else f"use {quoted(holding.name)} choosing"
    if actor.sheet.form and holding.name == TOPIC:
        yield Offer(usual.group, "Change back", "end-wild-shape")
    yield structs.replace(usual, label=f"{holding.name.capitalize()}…", command=f"use {quoted(holding.name)}", needs="")
    for name, form in _within(Figures(actor.sheet, holding)).items():
        if form.type == "animal":
            detail = ", ".join(filter(None, (usual.detail, form.size)))
            yield Offer(usual.group, f"Shape: {name}", f"{command} {name}", "", detail, usual.spent)


def _put_on(using: Using, form: Profile, level: int) -> None:
    table, actor, holding = using.table, using.actor, using.holding
    kept = actor.keeping_up(holding.key)
    spell_level = min(level, 12 if _element(form) or form.type == "plant" else 8) // 2 + 1
    ends = None if kept else table.state.after(using.figures["cl"] * ROUNDS_IN["hour"])
    effect = Effect(name=holding.name, kind="shape", cause=kept.cause if kept else None, ends=ends)
    put_on(table, actor, form, level, 10 + spell_level + using.figures["score"], effect)


def put_on(table: Table, actor: Creature, form: Profile, level: int, dc: int, effect: Effect) -> None:
    """As a druid of that level would. `effect` says what is behind the form, and how long it lasts."""
    abilities, shape = _abilities(form, level), shape_of(form)
    assert shape is not None
    table.say("{} takes the form of: {}.", actor, form.name, topic=TOPIC, heard=ITS_PARTY)
    lift(table, actor, [each for each in actor.effects if each.form])
    for index, item in enumerate(actor.gear):
        if item.place == "held":
            change_item(table, actor, index, place="at hand")
    effect = structs.replace(
        effect,
        name=f"{effect.name.partition(' (')[0]} ({form.name.lower()})",
        modifiers=tuple(_modifiers(form, shape, level)),
        grants=tuple(_grants(form, level)),
        abilities=(*effect.abilities, *_whirl(form, dc)),
        form=_body(form, abilities, dc),
    )
    lay_on(table, actor, effect)
    if "jet" in abilities:
        jet = next((each.detail for each in form.traits if each.name == "jet"), "")
        table.remind("As a full-round action {} can jet straight back, provoking nothing: {}", actor, jet, topic=TOPIC)


@procedure("take a form", _offers)
def take_a_form(using: Using) -> None:
    """For an hour a level, or while it is kept up."""
    table, actor, figures = using.table, using.actor, using.figures
    name = using.choice or table.ask(actor, "form", phrase("Which form?"), list(_within(figures) or forms()))
    form = forms().get(plain(name)) or table.library.creature(name)
    if not isinstance(form, Profile) or (shape := shape_of(form)) is None or not (level := _level_for(figures, form)):
        raise Refused(f'"{name}" is no animal, plant or elemental of a size that {using.holding.name} allows.', TOPIC)
    if level < shape.level:
        needs = f"takes a druid of level {shape.level}" if level == figures["cl"] else f"is beyond {using.holding.name}"
        table.breach(f"That form {needs}.", TOPIC)
    if using.use.kept_up:
        use_as_recorded(using._replace(choice=""))
        if actor.keeping_up(using.holding.key):
            _put_on(using, form, level)
    else:
        with using.paid_for():
            _put_on(using, form, level)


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
