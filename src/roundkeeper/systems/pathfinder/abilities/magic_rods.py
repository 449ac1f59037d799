"""The rods that need code. (Core, Magic Items: Rods)"""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.content.equipment import enhancement_of, identify
from roundkeeper.systems.pathfinder.content.spells import spell_named
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.offer import Needs, Offer
from roundkeeper.systems.pathfinder.model.profile import Belonging
from roundkeeper.systems.pathfinder.model.steps import Modifier, Step
from roundkeeper.systems.pathfinder.rules.actions import forbid
from roundkeeper.systems.pathfinder.rules.attack.attacks import check_attack_reach
from roundkeeper.systems.pathfinder.rules.attack.strike import check_attack, strike, touch
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow
from roundkeeper.systems.pathfinder.rules.costs import copies_of, count_points
from roundkeeper.systems.pathfinder.rules.effects.rolls import check, rounds_of
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift_on, settle
from roundkeeper.systems.pathfinder.rules.gear.wielding import change_item
from roundkeeper.systems.pathfinder.rules.magic.aiming import check_targets
from roundkeeper.systems.pathfinder.rules.magic.casting import Manner, cast_by
from roundkeeper.systems.pathfinder.rules.magic.effects import facts_of
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means, repertoire, uses_left
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import saves_against
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, special
from roundkeeper.systems.pathfinder.rules.turns.upkeep import end_effects
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import ItemSet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.gear import Item, item_of
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding
from roundkeeper.systems.pathfinder.stats.magic_items import abilities_of
from roundkeeper.systems.pathfinder.stats.printed_abilities import records_with, words_in
from roundkeeper.systems.pathfinder.stats.sheet_sources import NEGATED
from roundkeeper.systems.pathfinder.stats.table_attacks import from_table

_SPELL_HOLDERS = frozenset({"potion", "oil", "scroll", "wand", "staff", "rod", "ring"})
_CLEVER = 12
_RELEASED = "level released"  # among an item's `used`


def _magic_of(owner: Creature, item: Item) -> tuple[Holding, ...]:
    return abilities_of(records_with(owner.profile.homebrew), item) or owner.sheet.holdings_of(item)


def _chosen_item(table: Table, owner: Creature, name: str) -> int:
    """Where none is named, the question goes to whoever plays the owner, since only they know its gear."""
    magic = {
        item.name: index
        for index, item in sorted(enumerate(owner.gear), key=lambda each: each[1].place != "held")
        if not item.lost and words_in(name) <= words_in(item.name)
        if enhancement_of(item.name) or _magic_of(owner, item) or _SPELL_HOLDERS & words_in(item.name)
    }
    if not magic:
        return -1
    return magic[table.ask(owner, "item struck", phrase("Which item of {} is struck?", owner), list(magic))]


def _at_a_target(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    yield structs.replace(usual, command=f"use {quoted(holding.name)} {{}}", needs="target")


def _touched_item(using: Using) -> int:
    """Its place in the target's gear; or below 0, if the attack misses or finds nothing."""
    table, actor, target, is_ray = using.table, using.actor, using.target, using.use.touch == "ranged"
    if target is not actor:
        forbid(table, actor, "no-attacks", "attack")
        check_targets(table, actor, [target], None)
        if not is_ray:
            check_attack_reach(table, actor, target, using.style)
        working, contact = Working(table, using.cause, unresisted=True), (Step(on="always"),)
        hit = table.result["success"] = touch(table, working, contact, target, using.style, ranged=is_ray)
        lift_on(table, actor, "attacking")
        if not hit:
            return -1
    if (index := _chosen_item(table, target, using.choice)) < 0:
        table.say("It finds no such magic on {}.", target, topic=using.holding.name)
    return index


def _end_its_powers(table: Table, owner: Creature, item: Item) -> None:
    keys = {each.key for each in _magic_of(owner, item)}
    end_effects(table, lambda each: bool(each.cause and each.cause.key in keys and each.cause.source == owner.id))


@procedure("drain an item", _at_a_target)
def drain_an_item(using: Using) -> None:
    """The rod is spent only if it drains. Arms and armor are left as masterwork."""
    table, target = using.table, using.target
    free = structs.replace(using.use, cost=structs.replace(using.use.cost, points=0))
    with using._replace(use=free).paid_for():
        if (index := _touched_item(using)) < 0 or saves_against(table, using.cause, target):
            return
        item = target.gear[index]
        _end_its_powers(table, target, item)
        table.say("The {} of {} is drained of its magic.", item.name, target, tone="bad", topic=using.holding.name)
        if item.kind == "other" and (item.count or 1) > 1:
            change_item(table, target, index, count=(item.count or 1) - 1)
        else:
            change_item(table, target, index, place="destroyed")
        if item.kind in ("weapon", "armor", "shield"):
            plain = item_of(target.profile, Belonging(name=f"masterwork {item.base}"))
            table.emit(ItemSet(target.id, len(target.gear), structs.replace(plain, place=item.place)))
        settle(table, target)
        count_points(table, using.actor, using.holding, 1)


def _yields_to(table: Table, owner: Creature, item: Item, total: int) -> bool:
    """Arms and armor have three caster levels for each plus. For others, the record says or the GM is asked."""
    recorded = (Figures(owner.sheet, each)["cl"] for each in _magic_of(owner, item) if "cl" in each.ability.figures)
    if level := max((*recorded, 3 * enhancement_of(item.name))):
        return total >= 11 + level
    question = phrase("Is the caster level of the {} of {} at most {}?", item.name, owner, total - 11)
    return table.ask(owner, "item's caster level", question, ("yes", "no")) == "yes"


@procedure("negate an item", _at_a_target)
def negate_an_item(using: Using) -> None:
    table, target, name = using.table, using.target, using.holding.name
    with using.paid_for():
        if (index := _touched_item(using)) < 0:
            return
        item, bonus = target.gear[index], Total.flat("caster level", using.figures["cl"])
        total = check(table, using.actor, phrase("a dispel check"), bonus, None, topic="dispel magic").total
        if not _yields_to(table, target, item, total):
            table.say("The magic of the item holds.", topic=name)
            return
        _end_its_powers(table, target, item)
        rounds, plus = rounds_of(table, using.actor, "1d4 rounds", name, is_own=True), enhancement_of(item.name)
        lost = {
            "weapon": Modifier(to="enhancement", value=-plus, when=(f"weapon:{item.base.removeprefix('composite ')}",)),
            "armor": Modifier(to="ac", value=-plus, when=("!touch",)),
            "shield": Modifier(to="ac", value=-plus, when=("!touch",)),
        }
        negated = Effect(
            name=f"{item.name} negated",
            grants=(NEGATED + item.name,),
            modifiers=(lost[item.kind],) if plus and item.kind in lost else (),
            ends=table.state.after(rounds),
        )
        table.say("The {} of {} is without its magic for {}.", item.name, target, counted(rounds, "round"), topic=name)
        lay_on(table, target, negated)
        if not _magic_of(target, item) and not plus:
            table.remind("Nothing can be cast from the {} meanwhile.", item.name, topic=name)


@special("command obedience")
def command_obedience(table: Table, cause: Cause, subject: Creature) -> None:
    ruler = table.state.creatures[cause.source]
    holding = ruler.sheet.holding(cause.key)
    ruled = [each for each in table.state.order if (its := each.granting("ruled")) and its.cause == cause]
    if holding and sum(each.profile.level for each in (*ruled, subject)) > Figures(ruler.sheet, holding)["hit_dice"]:
        table.say("{} is beyond the Hit Dice that it can rule.", subject, topic=cause.name)
        return
    obeys = Step(grants=("ruled",), remind=f"it obeys {ruler.name}, until it is told to go against its nature.")
    if (subject.sheet.score("int") or 0) < _CLEVER or not saves_against(
        table, structs.replace(cause, save="will"), subject
    ):
        Working(table, cause).befall([obeys], subject)


def _form_offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    for form in holding.ability.use.choices if holding.ability.use else ():
        command = f"use {quoted(holding.name)} choosing {quoted(form)}"
        yield structs.replace(usual, label=f"{holding.item.capitalize()}: {form}", command=command)


@procedure("change its form", _form_offers)
def change_form(using: Using) -> None:
    """Each choice ends in a weapon's name. The one that it was made as is its own form."""
    table, actor, form = using.table, using.actor, using.choice
    indexes = [each for each in copies_of(actor, using.holding) if actor.gear[each].kind == "weapon"]
    if not indexes:
        raise Refused(f"The {using.holding.item} of {actor.name} is no weapon. Give it anew.", using.holding.name)
    with using.paid_for("free" if actor.has("draws-freely") else None):
        item = actor.gear[indexes[0]]
        change_item(table, actor, indexes[0], form="" if identify("weapon", form) == item.base else form)
        table.say("The {} becomes a {}.", item.name, form, topic=using.holding.name, heard=ITS_PARTY)


@procedure("strike with it")
def strike_with_it(using: Using) -> None:
    table, actor, target, item = using.table, using.actor, using.target, using.holding.item
    own = (each for each in actor.arsenal.weapons if any(held.key == using.holding.key for held in each.holdings))
    weapon = next(own, None) or from_table(actor.sheet, item, identify("weapon", item), False)
    check_attack(table, actor, target, weapon, using.style)
    with using.paid_for():
        table.result["success"] = strike(table, actor, target, Blow(weapon, using.style)).landed


def _levels_stored(actor: Creature, rod: Holding) -> int:
    marks = [mark for index in copies_of(actor, rod) for mark in actor.gear[index].used]
    return marks.count(rod.key) - marks.count(_RELEASED)


def _castable(actor: Creature, rod: Holding) -> dict[str, Means]:
    """A prepared spell must still be prepared."""
    stored = _levels_stored(actor, rod)
    own = (each for each in repertoire(actor) if each.is_spell and 0 < each.slot <= stored)
    return {each.spell: each for each in own if each.kind == "known" or uses_left(actor, each) != 0}


def _spending_offers(actor: Creature, rod: Holding, usual: Offer) -> Iterator[Offer]:
    stored = f"{counted(_levels_stored(actor, rod), 'level')} in the {rod.name}"
    for spell in _castable(actor, rod):
        facts = facts_of(spell)
        needs: Needs = "area" if facts.area and not facts.area.on_caster else "targets" if facts.targets else ""
        command = f"use {quoted(rod.name)}{' {}' * bool(needs)} choosing {quoted(spell)}"
        yield Offer(usual.group, spell.capitalize(), command, needs, stored)


@procedure("spend absorbed levels", _spending_offers)
def spend_absorbed_levels(using: Using) -> None:
    table, actor, rod = using.table, using.actor, using.holding
    if (means := _castable(actor, rod).get(spell_named(using.choice))) is None:
        stored = counted(_levels_stored(actor, rod), "spell level")
        raise Refused(f"The {rod.name} holds {stored}. Add choosing SPELL: one that they pay for, and that is ready.")
    index = copies_of(actor, rod)[0]
    change_item(table, actor, index, used=(*actor.gear[index].used, *[_RELEASED] * means.slot))
    table.say("{} draws on the {}.", actor, rod.name, topic=rod.name, heard=ITS_PARTY)
    cast_by(table, actor, means, using.aiming, Manner(), using.style)
