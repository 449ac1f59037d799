"""A reply as JSON: one line of `play --json`, and the body of an API answer."""

from typing import Any

from roundkeeper.campaign.game import Reply
from roundkeeper.campaign.journal import CampaignError
from roundkeeper.campaign.running import RunningCampaign
from roundkeeper.engine.questions import Question


def question_json(question: Question) -> dict[str, Any]:
    asked = (
        {"options": list(question.options)} if question.options else {"dice": question.dice, "bonus": question.bonus}
    )
    usual = {"usual": list(question.usual)} if question.usual else {}
    return {"id": question.id, "who": question.who, "text": question.text, **asked, **usual}


def _state_of(campaign: RunningCampaign[Any]) -> dict[str, Any]:
    try:
        return campaign.view()
    except CampaignError as error:  # the reply must still go out
        return {"error": str(error)}


def reply_json(campaign: RunningCampaign[Any], reply: Reply, line: int = 1) -> dict[str, Any]:
    body = {
        "line": line,
        "ok": reply.ok,
        "error": reply.error,
        "result": reply.result,
        "log": [each.text for each in reply.lines],
        "state": _state_of(campaign),
    }
    return body | {"questions": list(map(question_json, reply.questions))} if reply.questions else body
