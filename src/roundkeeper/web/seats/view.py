"""The state as one seat may see it."""

from functools import lru_cache
from typing import Any

from msgspec import structs

from roundkeeper.campaign.replies import question_json
from roundkeeper.engine.house import SHOWN_ODDS
from roundkeeper.engine.language import Language, quoted, split
from roundkeeper.engine.muster import shown_name
from roundkeeper.web.seats.log import LINES_SHOWN, Told
from roundkeeper.web.seats.questions import SeatQuestion
from roundkeeper.web.seats.rules import Deed
from roundkeeper.web.seats.sight import Sight

NOTHING: dict[str, Any] = {
    "running": False,
    "round": 0,
    "turn": None,
    "order": [],
    "creatures": {},
    "terrain": {},
    "has_odds": False,
    "own": [],
    "questions": [],
    "log": [],
}


def table_view(sight: Sight, log: list[Told]) -> dict[str, Any]:
    """The same for all seats that see the same creatures."""
    round_ = sight.rules.progress(sight.state)
    return {
        "running": round_ is not None,
        "round": round_ or 0,
        "turn": sight.turn or None,
        "order": [sight.handles[who] for who in sight.seen],
        "creatures": {sight.handles[who]: _creature(sight, who) for who in sight.seen},
        "terrain": sight.rules.terrain(sight.state),
        "has_odds": SHOWN_ODDS.on(sight.state),
        "log": [{"text": line.text, "tone": line.tone} for line in log[-LINES_SHOWN:]],
    }


def own_view(language: Language, sight: Sight, questions: list[SeatQuestion]) -> dict[str, Any]:
    return {
        "own": [_own(language, sight, who) for who in sight.own],
        "questions": [question_json(each.shown) for each in questions],
    }


def _creature(sight: Sight, who: str) -> dict[str, Any]:
    return {
        "name": shown_name(sight.state, who),
        "word": quoted(sight.handles[who]),
        "side": "party" if who in sight.party else "others",
        **structs.asdict(sight.rules.figure(sight.state, who)),
    }


def _own(language: Language, sight: Sight, who: str) -> dict[str, Any]:
    sheet = sight.rules.sheet(sight.known, who)
    return structs.asdict(sheet) | {"id": who, "deeds": [_spelled_out(language, deed, who) for deed in sheet.deeds]}


@lru_cache(4096)
def _spelled_out(language: Language, deed: Deed, who: str) -> Deed:
    words = split(deed.command)
    extras = tuple(language.switches_of(words[0], deed.extras))
    return structs.replace(deed, command=" ".join(map(quoted, (who, *words))), extras=extras)
