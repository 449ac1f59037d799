"""What a seat's page may ask without changing anything."""

import inspect
from collections.abc import Callable
from typing import Any, get_type_hints

import msgspec

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import split
from roundkeeper.engine.offers import Begun, Progress, Steps, Walk
from roundkeeper.games.campaign import Campaign
from roundkeeper.web.seats.refusals import PublicLibrary
from roundkeeper.web.seats.sight import Sight


class PageRequest(msgspec.Struct):
    kind: str
    values: list[Any] = []


def walk_for(campaign: Campaign, sight: Sight, begun: Begun) -> Walk[Any]:
    if split(begun.command)[:1] not in ([who] for who in sight.own):
        raise Refused("A seat acts only with its own characters.")
    return Walk(sight.known, campaign.language, PublicLibrary(), begun, is_gm=False)


def progress_for(campaign: Campaign, sight: Sight, steps: Steps[Any], begun: Begun) -> Progress:
    try:
        return walk_for(campaign, sight, begun).progress(steps)
    except Refused as refusal:
        return Progress(error=str(refusal))


def answer_to(campaign: Campaign, sight: Sight, asked: PageRequest) -> object:
    """Nothing for a request that is refused or unknown, as on the GM's screen."""
    if not (answer := sight.rules.requests.get(asked.kind)):
        return None
    try:
        return answer(campaign, sight, *msgspec.convert(asked.values, _values_of(answer)))
    except (Refused, msgspec.ValidationError):
        return None


def _values_of(answer: Callable[..., object]) -> Any:
    hints = get_type_hints(answer, include_extras=True)
    return tuple[tuple(hints[name] for name in list(inspect.signature(answer).parameters)[2:])]  # type: ignore[misc]
