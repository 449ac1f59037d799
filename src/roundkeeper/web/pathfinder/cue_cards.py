"""The cards of the cues that wait for the GM, and the abilities that have no moment."""

from collections.abc import Iterator

from msgspec import Struct

from roundkeeper.engine.language import quoted
from roundkeeper.systems.pathfinder.content.abilities import deeds_of
from roundkeeper.systems.pathfinder.play.cues import due_on
from roundkeeper.systems.pathfinder.play.power_wording import word_power, word_steps
from roundkeeper.systems.pathfinder.rules.outcomes.deeds import worked_out
from roundkeeper.systems.pathfinder.rules.using.cueing import has_figures, is_silenced
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.cue_records import paragraphs_of
from roundkeeper.systems.pathfinder.stats.holdings import Figures, status_of


class CueCard(Struct, rename="camel"):
    number: int
    name: str
    holders: list[str]
    targets: list[str]
    figures: str  # what one tap would roll; nothing if there is none
    is_ready: bool  # it is known whom that befalls
    can_silence: bool
    text: str


class Standing(Struct):
    name: str
    text: str
    wake: str = ""  # the command that ends its silence


def cue_cards(fight: Fight) -> Iterator[CueCard]:
    for card in fight.cards.waiting:
        if dues := list(due_on(fight, card)):
            holder, holding, deed, _ = dues[0]
            figures, targets = Figures(holder.sheet, holding), [each.name for due in dues for each in due.targets]
            to_self = word_steps(figures.steps(deed.to_self))
            worded = (word_power(worked_out(holding, deed, figures)), to_self and f"to itself: {to_self}")
            yield CueCard(
                number=card.number,
                name=holding.name.capitalize(),
                holders=list(dict.fromkeys(due.holder.name for due in dues)),
                targets=list(dict.fromkeys(targets)),
                figures=" · ".join(filter(None, worded)) if has_figures(deed) else "",
                is_ready=bool(targets or deed.to_self),
                can_silence=card.occasion != "use",
                text=holding.ability.summary,
            )


def standing(fight: Fight, creature: Creature) -> Iterator[Standing]:
    """Its paragraphs that no moment brings up."""
    paragraphs = paragraphs_of(creature.profile)
    for holding in (each for each in creature.sheet.holdings if paragraphs.get(each.name) == each.ability.summary):
        if is_silenced(fight, creature, holding.key):
            wake = f"silence {quoted(creature.id)} {quoted(holding.name)} off"
            yield Standing(holding.name, holding.ability.summary, wake)
        elif any(each.is_standing for each in holding.ability.triggers) or (
            not deeds_of(holding.ability) and status_of(holding.ability) == "reminder"
        ):
            yield Standing(holding.name, holding.ability.summary)
