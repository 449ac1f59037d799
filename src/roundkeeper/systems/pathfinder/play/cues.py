"""The GM's word on a cue: to roll it, to pass over it, or to hear no more of it."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from msgspec import structs

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Context, Slot
from roundkeeper.systems.pathfinder.content.abilities import deeds_of
from roundkeeper.systems.pathfinder.model.abilities import Deed, Trigger, Use
from roundkeeper.systems.pathfinder.model.cues import TAKES_EFFECT
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN
from roundkeeper.systems.pathfinder.rules.costs import pay
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming
from roundkeeper.systems.pathfinder.rules.outcomes.deeds import cause_behind, worked_out
from roundkeeper.systems.pathfinder.rules.outcomes.powers import is_inured_to
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, suffer
from roundkeeper.systems.pathfinder.rules.slots import One, Several, each_once, owned
from roundkeeper.systems.pathfinder.rules.using.cueing import change_cards, has_figures, like_holders
from roundkeeper.systems.pathfinder.rules.using.uses import reach_targets
from roundkeeper.systems.pathfinder.rules.using.witnesses import spare_those_who_saved
from roundkeeper.systems.pathfinder.state.cards import Card
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding

command = Commands("GM")


class Due(NamedTuple):
    holder: Creature
    holding: Holding
    deed: Deed
    targets: list[Creature]


def due_on(fight: Fight, card: Card) -> Iterator[Due]:
    """Less whoever has left the table since."""
    for reached in card.reached:
        holder = fight.creatures.get(reached.holder)
        if holder and (holding := holder.sheet.holding(card.key)):
            deeds = (each for each in deeds_of(holding.ability) if getattr(each, "on", "use") == card.occasion)
            targets = [fight.creatures[who] for who in reached.targets if who in fight.creatures]
            yield from [Due(holder, holding, deed, targets) for deed in deeds][:1]


def _read_card(text: str, context: Context) -> Card | None:
    return next((each for each in context.state.cards.waiting if str(each.number) == text), None)


def _cued(creature: Creature) -> dict[str, str]:
    return {e.name: e.key for e in creature.sheet.holdings if any(trigger.cued for trigger in e.ability.triggers)}


Waiting = Annotated[
    Card,
    Slot(
        "the number of a cue that waits",
        _read_card,
        lambda context: [str(e.number) for e in context.state.cards.waiting],
    ),
]
Cued = Annotated[str, owned("one of its abilities that is cued", "creature", _cued)]


def _put_away(table: Table, card: Card) -> None:
    change_cards(table, waiting=tuple(each for each in table.state.cards.waiting if each.number != card.number))


def _play(table: Table, due: Due) -> None:
    holder, holding, deed, targets = due
    figures = Figures(holder.sheet, holding)
    if isinstance(deed, Trigger):
        targets = [each for each in targets if not is_inured_to(each, holder.id, holding.name)]
        pay(table, holder, holding, deed.cost, targets)
    power = worked_out(holding, deed, figures)
    to_self = figures.steps(deed.to_self)
    if power.save and to_self and not power.does:  # the save is its holder's own
        power, targets, to_self = structs.replace(power, does=to_self), [holder], ()
    power = structs.replace(power, does=power.does or ((TAKES_EFFECT,) if power.save else ()))
    cause = cause_behind(holder, holding, power, figures)
    if living := [each for each in targets if not each.dead]:
        use = deed if isinstance(deed, Use) else Use(cost=deed.cost)
        saved = reach_targets(Working(table, cause), holder, use, power, living, Aiming(), PLAIN)
        spare_those_who_saved(table, holder, use, power, living, saved)
    suffer(table, cause, to_self, holder)


@command("cue <card> play [on <named>...]")
def play_cue(table: Table, card: Waiting, named: tuple[Several, ...] = ()) -> None:
    """Roll a cue's save and dice, and apply what was understood. `on` names others than those on its card."""
    if not (dues := list(due_on(table.state, card))):
        raise Refused("Whoever had that ability has left the table.")
    first = dues[0]
    if not has_figures(first.deed):
        raise Refused(f"Nothing in {first.holding.name} was understood, so there is nothing to roll.")
    dues = [first._replace(targets=each_once(named))] if named else dues
    if not first.deed.to_self and not any(each.targets for each in dues):
        raise Refused(
            f"Nobody is known to be reached by {first.holding.name}. Name them: cue {card.number} play on WHO"
        )
    _put_away(table, card)
    table.say("The GM plays the {} of {}.", first.holding.name, first.holder, topic=first.holding.name)
    for due in dues:
        _play(table, due)


@command("cue <card> skip")
def skip_cue(table: Table, card: Waiting) -> None:
    """Put a cue away without playing it."""
    _put_away(table, card)


@command("cue <card> silence")
def silence_cue(table: Table, card: Waiting) -> None:
    """Put a cue away, and raise it no more for the creatures here that have it."""
    fight = table.state
    _put_away(table, card)
    for due in list(due_on(fight, card))[:1]:
        alike = {(fight.identity_of(each.id), card.key) for each in like_holders(fight, due.holding)}
        change_cards(table, silenced=fight.cards.silenced | alike)
        table.say("{} is not brought up again.", due.holding.name.capitalize())


@command("silence <creature> <ability> [off]")
def silence(table: Table, creature: One, ability: Cued, off: bool = False) -> None:
    """Raise no more cues for one creature's ability; or with `off`, raise them again."""
    silenced, own = table.state.cards.silenced, {(table.state.identity_of(creature.id), _cued(creature)[ability])}
    change_cards(table, silenced=silenced - own if off else silenced | own)
    table.say("The {} of {} is {}brought up again.", ability, creature, "" if off else "not ")


@command("cues", reads_only=True)
def list_cues(table: Table) -> None:
    """List the cues that wait, with their numbers."""
    listed = []
    for card in table.state.cards.waiting:
        for due in list(due_on(table.state, card))[:1]:
            table.say(
                "{}. {} of {}: {}", card.number, due.holding.name.capitalize(), due.holder, due.holding.ability.summary
            )
            targets = list(dict.fromkeys(who for each in card.reached for who in each.targets))
            listed.append(
                {"number": card.number, "ability": due.holding.name, "who": due.holder.id, "targets": targets}
            )
    if not listed:
        table.say("No cue waits.")
    table.result["cues"] = listed
