"""The rings and wondrous items that need code."""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.language import quoted
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.spells import cheapest_making, spell_named, spells, usual_level
from roundkeeper.systems.pathfinder.model.abilities import Use
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.offer import Needs, Offer
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.rules.actions import spend_use
from roundkeeper.systems.pathfinder.rules.asking import filled
from roundkeeper.systems.pathfinder.rules.attack.maneuver_rolls import shove
from roundkeeper.systems.pathfinder.rules.costs import copies_of, count_points, counter_of, uses_left
from roundkeeper.systems.pathfinder.rules.effects.rolls import check
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter
from roundkeeper.systems.pathfinder.rules.gear.wielding import change_item
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means, repertoire, ways_to_cast
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special, suffer
from roundkeeper.systems.pathfinder.rules.space.space import distance
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.using.uses import use_as_recorded
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import UsesSet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.defenses import maneuver_defense
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding

_RAM_CMB, _RAM_FEET, _RAM_SIZE = 17, 30, 5
_HIGHEST_COUNTERSPELL = 6
_TOTAL = 50  # concealment


def _called(means: Means) -> str:
    return " ".join((*means.metamagic, means.spell))


def _cast_today(actor: Creature) -> list[Means]:
    return [means for means in repertoire(actor) if means.kind == "prepared" and actor.used.get(means.key)]


def _fits(actor: Creature, pearl: Holding, means: Means) -> bool:
    """One whose level is not given takes any, up to its figure `highest`."""
    figures = Figures(actor.sheet, pearl)
    return figures["n"] in (0, means.slot) and means.slot <= figures["highest"]


def _recall_offers(actor: Creature, pearl: Holding, usual: Offer) -> Iterator[Offer]:
    level = Figures(actor.sheet, pearl)["n"]
    names = [] if usual.spent else [_called(means) for means in _cast_today(actor) if _fits(actor, pearl, means)]
    for name in dict.fromkeys(names):
        command = f"use {quoted(pearl.name)} choosing {quoted(name)}"
        yield Offer(usual.group, f"Recall {name}", command, detail=f"{pearl.name} {usual.detail}")
    if not names:
        label = pearl.name.capitalize() + (f", level {level}" if level else "")
        yield Offer(usual.group, label, f"use {quoted(pearl.name)}", detail=usual.detail, spent=True)


@procedure("recall a spell", _recall_offers)
def recall_a_spell(using: Using) -> None:
    """Of several pearls, the one of the spell's level is used."""
    table, actor, name = using.table, using.actor, using.holding.name
    pearls = [each for each in actor.sheet.holdings if each.key == using.holding.key]
    ways = [(means, pearl) for means in _cast_today(actor) for pearl in pearls if _fits(actor, pearl, means)]
    ways.sort(key=lambda way: (uses_left(actor, way[1], using.use.cost) == 0, len(way[0].metamagic)))
    names = list(dict.fromkeys(_called(means) for means, _ in ways))
    choice = using.choice or (names and table.ask(actor, "choice", phrase("Which spell comes back?"), names)) or ""
    chosen = [way for way in ways if choice == _called(way[0]) or spell_named(choice) == way[0].spell]
    if not chosen:
        others = f" It can recall: {', '.join(names)}.{did_you_mean(choice, names)}" if names else ""
        raise Refused(f"The {name} recalls only a prepared spell of its own level that was cast today.{others}", name)
    means, pearl = chosen[0]
    with using._replace(holding=pearl).paid_for():
        table.emit(UsesSet(actor.id, {**actor.used, means.key: actor.used[means.key] - 1}))
        table.say("{} has {} prepared again.", actor, _called(means), tone="good", heard=ITS_PARTY)


@special("risk overuse")
def risk_overuse(table: Table, cause: Cause, owner: Creature) -> None:
    """Each use after the day's first adds the figure `risk` to the chance that it is destroyed, for `backlash` d6."""
    if (holding := owner.sheet.holding(cause.key)) is None:
        return
    figures, earlier = Figures(owner.sheet, holding), owner.used.get(counter_of(holding), 0)
    count_points(table, owner, holding, 1)
    if chance := earlier * figures["risk"]:
        rolled = table.roll(owner, phrase("overuse of {} ({} or less)", holding.name, chance), "1d100")
        table.say("A {}% chance that the {} is destroyed: {}.", chance, holding.name, rolled.total, heard=ITS_PARTY)
        if rolled.value <= chance:
            use_up(table, cause, owner)
            if figures["backlash"]:
                suffer(table, cause, (Step(damage=f"{figures['backlash']}d6", kind=cause.against[:1]),), owner)


@special("use it up")
def use_up(table: Table, cause: Cause, owner: Creature) -> None:
    holding = owner.sheet.holding(cause.key)
    for index in copies_of(owner, holding)[:1] if holding else ():
        item = owner.gear[index]
        change_item(table, owner, index, count=(item.count or 1) - 1)
        table.say("The {} of {} is of no more use.", item.name, owner, tone="bad", heard=ITS_PARTY)


@special("deepen its concealment")
def deepen_concealment(table: Table, cause: Cause, wearer: Creature) -> None:
    for effect in (each for each in wearer.effects if each.cause == cause and each.modifiers):
        deeper = (structs.replace(each, value=min(_TOTAL, int(each.value) + 10)) for each in effect.modifiers)
        alter(table, wearer, effect, modifiers=tuple(deeper))


@special("ram")
def ram(table: Table, cause: Cause, target: Creature) -> None:
    """A bull rush by a Large ram, with 1 more for each further charge."""
    wearer = table.state.creatures[cause.source]
    needed = maneuver_defense(target.sheet, frozenset({"maneuver:bull rush"}))
    is_unmoved = target.dead or target.has("immune:bull rush") or target.sheet.size > _RAM_SIZE + 1
    if needed is None or is_unmoved or (distance(table.state, wearer, target) or 0) > _RAM_FEET:
        return
    bonus = Total.flat("the ram", _RAM_CMB).plus("further charges", int(cause.choice) - 1)
    what = phrase("bull rush on {}", target)
    outcome = check(table, wearer, what, bonus, filled(table, target, needed).value, topic="bull rush")
    if outcome.success:
        shove(table, wearer, target, 5 + outcome.margin // 5 * 5)


def _store(table: Table, wearer: Creature, ring: Holding, spell: str) -> None:
    change_item(table, wearer, copies_of(wearer, ring)[0], holds=spell)


@procedure("store a counterspell")
def store_a_counterspell(using: Using) -> None:
    spell = spell_named(using.choice)
    if spell not in spells() or not 1 <= usual_level(spells()[spell]) <= _HIGHEST_COUNTERSPELL:
        wanted = f"a spell of level 1 to {_HIGHEST_COUNTERSPELL}"
        raise Refused(f"The {using.holding.name} holds {wanted}: add choosing SPELL.{did_you_mean(spell, spells())}")
    with using._replace(holding=structs.replace(using.holding, choice=spell)).paid_for():
        _store(using.table, using.actor, using.holding, spell)


@special("spend a counterspell")
def spend_a_counterspell(table: Table, cause: Cause, wearer: Creature) -> None:
    rings = (each for each in wearer.sheet.holdings if (each.key, each.choice) == (cause.key, cause.choice))
    _store(table, wearer, next(rings), "")


def _stored_in(ring: Holding) -> list[str]:
    named = (spell_named(name.strip()) for name in ring.choice.split(","))
    return [name for name in named if name in spells()]


def _stored_spell_offers(actor: Creature, ring: Holding, usual: Offer) -> Iterator[Offer]:
    command = f"use {quoted(ring.name)}"
    for spell in dict.fromkeys(_stored_in(ring)):
        facts = spells()[spell]
        needs: Needs = "area" if facts.area and not facts.area.on_caster else "targets" if facts.targets else ""
        aimed = f"{command}{' {}' * bool(needs)} choosing {quoted(spell)}"
        yield Offer(usual.group, spell.capitalize(), aimed, needs, ring.name)
    yield Offer(usual.group, f"Store a spell in the {ring.name}", f"{command} choosing store", "steps")


@procedure("use a stored spell", _stored_spell_offers)
def use_a_stored_spell(using: Using) -> None:
    """It is cast at the lowest caster level that could cast it."""
    table, actor, ring, stored = using.table, using.actor, using.holding, _stored_in(using.holding)
    if using.choice.startswith("store "):
        _add_to_store(using, stored, spell_named(using.choice.removeprefix("store ")))
        return
    names = list(dict.fromkeys(stored))
    choice = using.choice or (names and table.ask(actor, "choice", phrase("Which stored spell?"), names)) or ""
    if (spell := spell_named(choice)) not in stored:
        held = f"holds {', '.join(stored)}" if stored else "is empty"
        raise Refused(f"The {ring.name} {held}. To fill it, add: choosing store SPELL", ring.name)
    stored.remove(spell)
    _store(table, actor, ring, ", ".join(stored))
    casting = structs.replace(ring, fixed={"cl": cheapest_making(spell)[2]})
    use_as_recorded(using._replace(holding=casting, use=Use(spell=spell), choice=""))


def _add_to_store(using: Using, stored: list[str], spell: str) -> None:
    table, actor, ring, most = using.table, using.actor, using.holding, using.figures["levels"]
    if spell not in spells():
        raise Refused(f'No spell is called "{spell}".{did_you_mean(spell, spells())}')
    if sum(cheapest_making(each)[1] for each in (*stored, spell)) > most:
        table.breach(f"The {ring.name} holds only {most} levels of spells.", ring.name)
    with using.paid_for():
        own = next((means for means in ways_to_cast(actor, spell) if means.is_spell), None)
        if own is None:
            table.remind("Whoever casts {} into the {} spends it.", spell, ring.name, topic=ring.name)
        elif own.uses is not None:
            spend_use(table, actor, own.key, own.uses, spell)
        _store(table, actor, ring, ", ".join((*stored, spell)))
