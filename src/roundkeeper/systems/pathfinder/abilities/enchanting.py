"""Lending a weapon magic for a while, as a divine bond and an arcane archer's arrows do."""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.language import quoted
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.slots import plain
from roundkeeper.systems.pathfinder.model.abilities import Held
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.rules.actions import provoke
from roundkeeper.systems.pathfinder.rules.effects.targeting import fits
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.harm.reduction import enhanced
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.using.uses import left_by
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

_PLAIN = "enhancement"  # the choice that buys no more qualities
_HIGHEST_BONUS = 5


def _named_in(words: str, names: list[str]) -> tuple[list[str], str]:
    """The names that the words hold, and the words that are left over."""
    found, rest = [], f" {' '.join(words.replace(',', ' ').replace('-', ' ').split())} "
    for name in sorted(names, key=len, reverse=True):
        if f" {name} " in rest:
            found.append(name)
            rest = rest.replace(f" {name} ", " ")
    return found, rest.strip()


def _weapon_for(using: Using, words: str, known: list[str]) -> Weapon:
    actor, name = using.actor, using.holding.name
    arms: dict[str, Weapon] = {}
    for weapon in actor.arsenal.weapons:
        index = actor.item_for(weapon)
        is_at_hand = weapon.printed if index is None else not actor.gear[index].lost
        if "manufactured" in weapon.tags and is_at_hand and (weapon.printed or not weapon.has("shield")):
            arms.setdefault(weapon.base, weapon)
    if not arms:
        raise Refused(f"{actor.name} has no weapon for its {name}.", name)
    if not words:
        return arms[using.table.ask(actor, "weapon", phrase("Which weapon takes the {}?", name), list(arms))]
    if named := next((each for each in arms.values() if plain(words) in plain(each.name)), None):
        return named
    listed = f"The choices of {name} are a weapon of its own and: {', '.join(known)}."
    raise Refused(listed + did_you_mean(words, known), name)


def _ask_for_qualities(using: Using, prices: dict[str, int], points: int) -> list[str]:
    chosen: list[str] = []
    while affordable := [name for name, price in prices.items() if price <= points and name not in chosen]:
        question = phrase("What does the +{} left of the {} buy?", points, using.holding.name)
        name = using.table.ask(using.actor, "quality", question, [_PLAIN, *affordable])
        if name == _PLAIN:
            break
        chosen.append(name)
        points -= prices[name]
    return chosen


def _plain_offer(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    """Its choices are asked for one by one."""
    yield structs.replace(usual, needs="")
    if left_by(actor, holding):
        yield Offer(usual.group, f"End {holding.name}", f"stop {quoted(holding.name)}")


def _lend(using: Using, names: list[str], bases: list[str], modifiers: tuple[Modifier, ...], label: str) -> None:
    """The first of its steps says for how long. It takes the place of what an earlier use lent."""
    table, actor, (first, *_) = using.table, using.actor, using.figures.steps(using.use.does)
    keys = [key for step in using.use.does if step.choice in ("", *names) for key in step.gives]
    rounds = Working(table, using.cause).rounds(first, actor)
    lift(table, actor, left_by(actor, using.holding))
    effect = Effect(
        name=f"{using.holding.name} ({label})",
        kind="power",
        source=actor.id,
        cause=using.cause,
        modifiers=(*first.modifiers, *modifiers),
        abilities=tuple(Held(key=key, weapon=base) for key in keys for base in bases),
        ends=None if rounds is None else table.state.after(rounds),
        ends_on=first.ends_on,
    )
    table.say("{} has {}.", actor, effect.name, topic=using.holding.name, heard=ITS_PARTY)
    lay_on(table, actor, effect)


@procedure("enchant a weapon", _plain_offer)
def enchant_a_weapon(using: Using) -> None:
    """Its figure `bonus` buys the qualities chosen, each at its step's `amount`. The rest is enhancement."""
    prices = {step.choice: int(step.amount) for step in using.use.does if step.choice}
    chosen, rest = _named_in(using.choice, [*prices, _PLAIN])
    weapon, bonus, name = _weapon_for(using, rest, list(prices)), using.figures["bonus"], using.holding.name
    spare = bonus - (not weapon.enhancement)
    chosen = [each for each in chosen if each != _PLAIN] if chosen else _ask_for_qualities(using, prices, spare)
    price = sum(prices[each] for each in chosen)
    if price > spare:
        first = "" if weapon.enhancement else f", and a {weapon.base} without magic takes +1 first"
        using.table.breach(f"That costs +{price}. The {name} gives +{bonus}{first}.", name)
    total = min(_HIGHEST_BONUS, weapon.enhancement + max(0, bonus - price))
    its = (f"weapon:{weapon.base.removeprefix('composite ')}",)
    modifiers = (
        *(Modifier(to=stat, value=total, type="enhancement", when=its) for stat in ("attack", "damage")),
        *(Modifier(to=f"strikes-as:{word}", value=1, when=its) for word in sorted(enhanced(total))),
    )
    with using.paid_for():
        if using.use.cost.provokes and not provoke(using.table, using.actor, f"uses {name}"):
            return
        _lend(using, chosen, [weapon.base], modifiers, " ".join((f"+{total}", *chosen, weapon.base)))


@procedure("enchant arrows", _plain_offer)
def enchant_arrows(using: Using) -> None:
    """Steps of one `kind` are alternatives. Each takes the class level of its `amount`, and the highest are offered."""
    table, actor, name, level = using.table, using.actor, using.holding.name, using.figures["cl"]
    steps = [step for step in using.use.does if step.choice and int(step.amount) <= level]
    steps = [step for step in steps if all(fits(tag, actor, actor) for tag in step.only)]
    kinds: dict[tuple[str, ...], list[str]] = {}
    for step in steps:
        if int(step.amount) == max(int(each.amount) for each in steps if each.kind == step.kind):
            kinds.setdefault(step.kind, []).append(step.choice)
    known = [each for names in kinds.values() for each in names]
    said, rest = _named_in(using.choice, known)
    bows = [each.base for each in actor.arsenal.weapons if each.has("bow")]
    if not (known and bows):
        raise Refused(f"{actor.name} has no {'bow' if known else 'quality to choose yet'}.", name)
    if rest or any(sum(each in said for each in names) > 1 for names in kinds.values()):
        raise Refused(f"The choices of {name} are: {'; and '.join(map(' or '.join, kinds.values()))}.", name)
    question = phrase("Which quality do the arrows gain?")
    chosen = [
        table.ask(actor, "quality", question, [n for n in names if n in said] or names) for names in kinds.values()
    ]
    with using.paid_for():
        _lend(using, chosen, list(dict.fromkeys(bows)), (), ", ".join(chosen))
