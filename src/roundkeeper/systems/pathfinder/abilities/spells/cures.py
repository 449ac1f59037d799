"""Spells that undo other magic. (Core, Spells: Break Enchantment; Remove Paralysis; Restoration; Stone to Flesh)"""

from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.spell_effects import Automation
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Step
from roundkeeper.systems.pathfinder.rules.effects.rolls import check, saving_throw, with_cause
from roundkeeper.systems.pathfinder.rules.effects.vitals import kill, lift
from roundkeeper.systems.pathfinder.rules.magic.procedures import spell_procedure
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve, saves_against
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, special, suffer
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table

_MOST_ON_THE_CHECK = 15


def _rid(table: Table, target: Creature, effect: Effect) -> None:
    table.say("{} is rid of {}.", target, effect.name, tone="good")
    lift(table, target, [effect])


@special("break enchantments", works_alone=True)
def break_enchantments(table: Table, cause: Cause, target: Creature) -> None:
    """What it was glad to receive is left alone."""
    caster = table.state.creatures.get(cause.source, target)
    bonus = Total.flat("caster level", min(cause.caster_level, _MOST_ON_THE_CHECK))
    for effect in target.effects:
        laid = effect.cause
        if laid is None or laid.harmless or effect.kind not in ("spell", "power", "curse"):
            continue
        if not {"enchantment", "transmutation", "curse"}.isdisjoint((*laid.against, effect.kind)):
            dc = 11 + laid.caster_level if laid.caster_level else laid.dc
            if check(table, caster, with_cause("caster level", f"against {effect.name}"), bonus, dc).success:
                _rid(table, target, effect)


@spell_procedure("free from paralysis")
def free_from_paralysis(working: Working, automation: Automation, targets: list[Creature]) -> None:
    """Shared out, it gives only new saves."""
    table = working.table
    if len(targets) <= 1:
        resolve(working, automation.does, targets or [each for each in [working.source] if each])
        return
    bonus = Total.flat(working.cause.name, 4 if len(targets) == 2 else 2)
    for target in targets:
        for effect in target.effects:
            is_held = not {"paralyzed", "staggered"}.isdisjoint(effect.conditions)
            if is_held and effect.cause and saves_against(table, effect.cause, target, bonus):
                _rid(table, target, effect)


def _lowering(target: Creature, score: str) -> list[Effect]:
    magic = (each for each in target.effects if each.cause and each.kind == "spell" and not each.cause.harmless)
    uncursed = (each for each in magic if each.cause and "curse" not in each.cause.against)
    return [each for each in uncursed if any(its.to == score and int(its.value) < 0 for its in each.modifiers)]


@special("restore one score", works_alone=True)
def restore_one_score(table: Table, cause: Cause, target: Creature) -> None:
    """It ends the spells that lower the chosen score, or else cures 1d4 of its damage."""
    score = next((each for each in ABILITIES if each == cause.choice), ABILITIES[0])
    lowering, asked = _lowering(target, score), table.state.creatures.get(cause.source, target)
    question = phrase("What does {} do?", cause.name)
    if lowering and (
        not target.sheet.ability_loss("damage", score)
        or table.ask(asked, "cure", question, ("end the penalty", "cure damage")) == "end the penalty"
    ):
        for effect in lowering:
            _rid(table, target, effect)
    else:
        suffer(table, cause, (Step(ability=score, restore="1d4"),), target)


@special("end what lowers scores", works_alone=True)
def end_what_lowers_scores(table: Table, cause: Cause, target: Creature) -> None:
    for score in ABILITIES:
        for effect in _lowering(target, score):
            _rid(table, target, effect)


@special("survive the change", works_alone=True)
def survive_the_change(table: Table, cause: Cause, target: Creature) -> None:
    if not saving_throw(table, target, "fort", 15, cause.name).success:
        table.say("{} does not survive the change.", target, tone="bad")
        kill(table, target)
