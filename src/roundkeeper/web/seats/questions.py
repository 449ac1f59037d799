"""A seat's own questions, in its own words."""

import hashlib
from typing import NamedTuple

import msgspec

from roundkeeper.campaign.game import Attempt
from roundkeeper.engine.muster import shown_name
from roundkeeper.engine.phrases import creatures_in
from roundkeeper.engine.questions import Question
from roundkeeper.web.seats.sight import Sight


class SeatQuestion(NamedTuple):
    shown: Question
    true_id: str
    true_options: dict[str, str]  # by the option that is shown


def questions_for(waiting: Attempt | None, sight: Sight, occasion: str) -> list[SeatQuestion]:
    """The campaign's ids count secret commands too, so a seat's are made from what it sees: `occasion` is that."""
    if waiting is None:
        return []
    open_ids = {question.id for question in waiting.questions}
    own = [question for question in waiting.asked if _is_for(question, sight)]
    return [_reworded(each, sight, f"{occasion} {at}") for at, each in enumerate(own) if each.id in open_ids]


def _options_of(question: Question, sight: Sight) -> dict[str, str]:
    pairs = zip(question.told_options or question.options, question.options, strict=True)
    return {sight.handles.get(option, told): option for told, option in pairs if option not in sight.unseen}


def _is_for(question: Question, sight: Sight) -> bool:
    if question.told is None or question.who not in sight.own:
        return False
    is_a_choice = not question.options or len(_options_of(question, sight)) > 1
    return is_a_choice and sight.unseen.isdisjoint((*question.about, *creatures_in(question.told.details)))


def _reworded(question: Question, sight: Sight, occasion: str) -> SeatQuestion:
    text = question.told.worded(lambda who: shown_name(sight.state, who)) if question.told else ""
    options = _options_of(question, sight)
    digest = hashlib.sha256(msgspec.json.encode((occasion, text, question.dice))).hexdigest()
    shown = Question("", question.who, text, tuple(options), question.dice, question.bonus, f"q{digest[:10]}")
    shown = msgspec.structs.replace(shown, usual=question.usual, allowed=question.allowed)
    return SeatQuestion(shown, question.id, options)
