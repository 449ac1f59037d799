"""The state as one seat may see it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import structs

from roundkeeper.campaign.campaign import Campaign
from roundkeeper.campaign.replies import question_json
from roundkeeper.engine.house import SHOWN_ODDS
from roundkeeper.engine.language import Language, quoted, split
from roundkeeper.web.seats.log import Told
from roundkeeper.web.seats.questions import is_for, reworded
from roundkeeper.web.seats.rules import Deed
from roundkeeper.web.seats.sight import Sight, shown_name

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
_words_of = lru_cache(4096)(split)


def table_view(sight: Sight, turn: str, log: list[Told]) -> dict[str, Any]:
    """The same for all seats that see the same creatures."""
    round_ = sight.rules.progress(sight.state)
    return {
        "running": round_ is not None,
        "round": round_ or 0,
        "turn": sight.handles.get(turn),
        "order": [sight.handles[who] for who in sight.seen],
        "creatures": {sight.handles[who]: _creature(sight, who) for who in sight.seen},
        "terrain": sight.rules.terrain(sight.state),
        "has_odds": SHOWN_ODDS.on(sight.state),
        "log": [{"text": line.text, "tone": line.tone} for line in log],
    }


def own_view(campaign: Campaign, sight: Sight) -> dict[str, Any]:
    return {
        "own": [_own(campaign.language, sight, who) for who in sight.own],
        "questions": [question_json(reworded(each, sight)) for each in campaign.questions if is_for(each, sight)],
    }


def _creature(sight: Sight, who: str) -> dict[str, Any]:
    return {
        "name": shown_name(sight.state, who),
        "word": quoted(sight.handles[who]),
        "side": "party" if who in sight.party else "others",
        **structs.asdict(sight.rules.figure(sight.state, who)),
    }


def _own(language: Language, sight: Sight, who: str) -> dict[str, Any]:
    sheet = sight.rules.sheet(sight.state, who)
    return structs.asdict(sheet) | {"id": who, "deeds": list(_by_handles(language, sight, who, sheet.deeds))}


def _by_handles(language: Language, sight: Sight, who: str, deeds: list[Deed]) -> Iterator[Deed]:
    unseen = sight.state.sides().keys() - sight.seen
    for deed in deeds:
        _, *words = _words_of(deed.command)
        if unseen.isdisjoint(words):
            yield _respelled(language, deed, who, *map(sight.handles.get, words, words))


@lru_cache(4096)
def _respelled(language: Language, deed: Deed, who: str, *words: str) -> Deed:
    verb = _words_of(deed.command)[0]
    extras = tuple(word for word in deed.extras if word in language.flags_of(verb))
    return structs.replace(deed, command=" ".join(map(quoted, (who, verb, *words))), extras=extras)
