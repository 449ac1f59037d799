"""The GM's own effects, and laying a spell or an affliction on somebody outright."""

import re
from typing import Annotated, Any, Literal

from msgspec import Struct, structs

from roundkeeper import dice
from roundkeeper.engine.commands import Commands, amended
from roundkeeper.engine.common import GM
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import NUMBER, Amount, Context, Slot, Word, number_from
from roundkeeper.systems.pathfinder.content.afflictions import afflictions
from roundkeeper.systems.pathfinder.content.spells import Automation, spells_with, usual_level
from roundkeeper.systems.pathfinder.model.formulas import LONGEST_FORMULA, SAMPLE_FIGURES, dice_of, split_span
from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.model.steps import BONUS_TYPES, Action, Modifier, Power, Step
from roundkeeper.systems.pathfinder.play.rulings import STAT, stat_key
from roundkeeper.systems.pathfinder.rules.harm.afflictions import expose
from roundkeeper.systems.pathfinder.rules.magic.casting import SpellName, choice_for
from roundkeeper.systems.pathfinder.rules.magic.effects import automation_of, cause_of, facts_of, left_to_the_gm
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means
from roundkeeper.systems.pathfinder.rules.outcomes.powers import cause_from
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import WORK_ALONE, Working, suffer
from roundkeeper.systems.pathfinder.rules.slots import AbilityName, ConditionName, DamageWord, SaveName, Several, listed
from roundkeeper.systems.pathfinder.state.events import PowerDefined
from roundkeeper.systems.pathfinder.state.fight import Table

command = Commands("Magic")


def _read_formula(text: str, context: Context) -> str | None:
    formula = re.sub("^d", "1d", text.lower())
    try:
        dice.parse(dice_of(formula, SAMPLE_FIGURES))
    except ValueError:
        return None
    return formula


def _too_long(text: str) -> str:
    return f"A formula has {LONGEST_FORMULA} characters at most." if len(text) > LONGEST_FORMULA else ""


def _read_span(text: str, context: Context) -> str | None:
    try:
        return text.lower() if _read_formula(split_span(text)[0], context) else None
    except ValueError:
        return None


def _read_modifier(text: str, context: Context) -> Modifier | None:
    value, kind, stat = [*text.lower().split(" ", 2), "", ""][:3]
    number, name = NUMBER.read(value, context), STAT.read(stat, context)
    return Modifier(to=stat_key(name), value=number, type=kind) if number and name and kind in BONUS_TYPES else None


Formula = Annotated[str, Slot("dice or a formula, such as 3d6 or min(cl,10)d6", _read_formula, why_not=_too_long)]
Feet = Annotated[int, number_from(5, 400)]


class Recipe(Struct, frozen=True, kw_only=True):
    damage: Formula = ""
    words: tuple[DamageWord, ...] = ()
    heal: Formula = ""
    temp: Formula = ""
    conditions: tuple[ConditionName, ...] = ()
    modifiers: tuple[
        Annotated[Modifier, Slot("a bonus, such as +2 morale attack", _read_modifier, most_words=5)], ...
    ] = ()
    ability: AbilityName | None = None
    ability_damage: Formula = ""
    ongoing: bool = False
    lasts: Annotated[str, Slot("a span, such as 3 rounds or cl minutes", _read_span, most_words=2)] = ""
    save: SaveName | None = None
    half: bool = False
    dc: Amount = 0
    shape: Literal["burst", "cone", "line"] | None = None
    size: Feet = 5
    feet: Amount = 0
    ray: bool = False
    touch: bool = False
    action: Action = "standard"
    against: Word = ""


_SAID_TOGETHER = {"damage": ("words",), "ray": ("touch",), "touch": ("ray",)}


def _recipe_of(power: Power) -> Recipe:
    """The words that defined it."""
    harms = [harm for step in power.does for harm in (step, *step.each_turn) if harm.damage]
    harm, lasting = next(iter(harms), Step()), next((step for step in power.does if not step.damage), Step())
    area: dict[str, Any] = {"shape": power.area.shape, "size": int(power.area.feet)} if power.area else {}
    return Recipe(
        damage=str(harm.damage or ""),
        words=harm.kind,
        heal=str(lasting.heal or ""),
        temp=str(lasting.temp_hp or ""),
        conditions=lasting.conditions,
        modifiers=lasting.modifiers,
        ability=lasting.ability,
        ability_damage=str(lasting.ability_damage or ""),
        ongoing=bool(lasting.each_turn),
        lasts=lasting.lasts,
        save=power.save,
        half=power.on_save == "half",
        dc=power.dc,
        feet=power.feet,
        ray=power.touch == "ranged",
        touch=power.touch == "melee",
        action=power.action,
        against=" ".join(power.against),
        **area,
    )


@command(
    "define <name> [damage <damage> <words>...] [damage <damage>] [ongoing] [heal <heal>] [temp <temp>] "
    "[condition <conditions>...] [bonus <modifiers>...] [ability-damage <ability> <ability_damage>] [lasts <lasts>] "
    "[save <save>] [half] [dc <dc>] [<shape> <size>] [range <feet>] [ray] [touch] [action <action>] "
    "[against <against>] [anew]"
)
def define(table: Table, name: Word, recipe: Recipe, said: frozenset[str]) -> None:
    """Make a reusable effect in one line. `ID use`, `apply`, and casting a spell of that name all run it.
    One of that name keeps what is not said, unless `anew`.
    """
    if earlier := table.state.defined.get(name.lower()):
        said |= {together for word in said for together in _SAID_TOGETHER.get(word, ())}
        recipe = amended(_recipe_of(earlier), recipe, said)
    harm = Step(on="always" if recipe.ongoing else "failed", damage=recipe.damage, kind=recipe.words)
    lasting = Step(
        heal=recipe.heal,
        temp_hp=recipe.temp,
        conditions=recipe.conditions,
        modifiers=recipe.modifiers,
        ability=recipe.ability,
        ability_damage=recipe.ability_damage,
        each_turn=(harm,) if recipe.ongoing and recipe.damage else (),
        lasts=recipe.lasts,
    )
    steps = [harm] if recipe.damage and not recipe.ongoing else []
    if lasting.leaves_effect or recipe.heal or recipe.ability_damage:
        steps.append(lasting)
    if not steps:
        raise Refused('Say what it does, such as: define "war chant" bonus +1 morale attack lasts 5 rounds')
    power = Power(
        name=name.lower(),
        action=recipe.action,
        area=Area(shape=recipe.shape, feet=str(recipe.size)) if recipe.shape else None,
        feet=recipe.feet,
        touch="ranged" if recipe.ray else "melee" if recipe.touch else None,
        save=recipe.save,
        dc=recipe.dc,
        on_save="half" if recipe.half else "negates",
        against=tuple(recipe.against.lower().split()),
        does=tuple(steps),
    )
    table.emit(PowerDefined(power))
    table.say("Defined {}.", power.name)
    if power.save and not power.dc:
        table.remind("It has no DC of its own, so it must be cast as a spell, or applied with: dc N")


@command("apply <spell> to <who>... [cl <level>] [dc <dc>] [choosing <choice>]")
def apply(
    table: Table,
    spell: SpellName,
    who: tuple[Several, ...],
    level: Annotated[int, number_from(1, 40)] | None = None,
    dc: Amount | None = None,
    choice: Word = "",
) -> None:
    """Lay a spell or a defined effect on creatures, with no caster or action. With a DC they save."""
    fight = table.state
    targets = list({each.id: each for group in who for each in group if not each.dead}.values())
    if not targets:
        raise Refused("They are all dead.")
    if spell in spells_with(fight.own_magic):
        rank = usual_level(facts_of(spell, fight))
        means = Means(spell=spell, kind="ruling", level=rank, caster_level=level or max(1, 2 * rank - 1), ability=None)
        cause = cause_of(fight, targets[0], means, choice_for(table, GM, spell, choice))
    else:
        cause = structs.replace(cause_from(targets[0], fight.defined[spell]), caster_level=level or 1)
        dc = dc or cause.dc or None
    automation = automation_of(fight, spell) or Automation(does=left_to_the_gm(facts_of(spell, fight)))
    if automation.zone and automation.zone.follows:  # they are given what it gives to those inside
        automation = structs.replace(automation, does=automation.does or automation.zone.inside)
    needs_caster = automation.summons or automation.teleports or (automation.again and automation.again.touch)
    needs_caster = needs_caster or any(step.special and step.special not in WORK_ALONE for step in automation.does)
    if needs_caster or not automation.does:
        raise Refused(f"{spell.capitalize()} needs a caster or a place, so have a creature cast it.")
    # With no caster there are no sides: a DC marks them as its victims, and without one they are its friends.
    are_friends = not dc and any("ally" in step.only for step in automation.does)
    steps = tuple(step for step in automation.does if ("foe" if are_friends else "ally") not in step.only)
    cause = structs.replace(cause, source="", sustained=False, dc=dc or 0, save=cause.save if dc else None)
    resolve(Working(table, cause), steps, targets)


@command("afflict <who> <name> [dc <dc>]")
def afflict(
    table: Table,
    who: Several,
    name: Annotated[str, listed("a poison, disease or curse", lambda context: afflictions())],
    dc: Amount = 0,
) -> None:
    """Expose creatures to a dose of poison, a disease or a curse. The later saves come by themselves."""
    affliction = structs.replace(afflictions()[name], dc=dc or afflictions()[name].dc)
    if not affliction.dc:
        raise Refused(f"{name.capitalize()} takes its DC from its source, so give a DC.")
    table.each([each for each in who if not each.dead], lambda victim: expose(table, victim, affliction, suffer))
