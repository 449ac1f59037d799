"""A seat's own questions, reworded for it."""

import re

from msgspec import structs

from roundkeeper.engine.questions import Question
from roundkeeper.web.seats.sight import Sight, without_brackets

_NUMBER_TO_BEAT = re.compile(r",? (?:needing|against (?:AC|CMD|DC)|DC) \d+")


def options_of(question: Question, sight: Sight) -> dict[str, str]:
    """Each option that is shown, with the one that it stands for."""
    unseen = sight.state.sides().keys() - sight.seen
    return {sight.handles.get(each) or without_brackets(each): each for each in question.options if each not in unseen}


def is_for(question: Question, sight: Sight) -> bool:
    purpose = question.key.partition(f"{question.who}: ")[2]
    return question.who in sight.own and not purpose.startswith(sight.rules.gm_questions)


def reworded(question: Question, sight: Sight) -> Question:
    text = _NUMBER_TO_BEAT.sub("", without_brackets(sight.veiled(sight.rules.asking(sight.state, question))))
    return structs.replace(question, text=text[:1].upper() + text[1:], options=tuple(options_of(question, sight)))
