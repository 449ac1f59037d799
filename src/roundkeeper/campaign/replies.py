"""A reply as JSON: one line of `play --json`, and the body of an API answer."""

from typing import Any, NotRequired, TypedDict, cast

from msgspec import UNSET, Struct, UnsetType

from roundkeeper.campaign.game import Reply
from roundkeeper.campaign.journal import CampaignError
from roundkeeper.campaign.running import RunningCampaign
from roundkeeper.engine import questions


class Question(Struct):
    """A choice has `options`, and a roll has `dice` and `bonus`. Send the command `answer ID VALUE`.

    One with `usual` asks for a figure from a character's sheet: one of those numbers, or any other.
    """

    id: str
    who: str
    text: str
    options: list[str] | UnsetType = UNSET
    dice: str | UnsetType = UNSET
    bonus: int | UnsetType = UNSET
    usual: list[int] | UnsetType = UNSET


class State(TypedDict):
    """The whole table. A creature's keys are its game's, and a game may have further keys beside these."""

    round: int | None
    turn: str | None
    order: list[str]
    creatures: dict[str, dict[str, Any]]
    away: NotRequired[list[dict[str, str]]]  # in Cypher and the roll-under game, the characters that can `rejoin`
    questions: NotRequired[list[Question]]


class Replied(Struct, kw_only=True):
    line: int
    ok: bool
    error: str | None
    result: dict[str, Any]
    log: list[str]
    questions: list[Question] | UnsetType = UNSET


class CommandReply(Replied, kw_only=True):
    state: State


def shown_question(question: questions.Question) -> Question:
    shown = Question(question.id, question.who, question.text, usual=list(question.usual) or UNSET)
    if question.options:
        shown.options = list(question.options)
    else:
        shown.dice, shown.bonus = question.dice, question.bonus
    return shown


def _state_of(campaign: RunningCampaign[Any]) -> dict[str, Any]:
    try:
        return campaign.view()
    except CampaignError as error:  # the reply must still go out
        return {"error": str(error)}


def command_reply(campaign: RunningCampaign[Any], reply: Reply, line: int = 1) -> CommandReply:
    return CommandReply(
        line=line,
        ok=reply.ok,
        error=reply.error,
        result=reply.result,
        log=[each.text for each in reply.lines],
        state=cast(State, _state_of(campaign)),
        questions=list(map(shown_question, reply.questions)) or UNSET,
    )
