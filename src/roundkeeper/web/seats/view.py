"""The state as one seat may see it."""

import hashlib

import msgspec
from msgspec import Struct, structs

from roundkeeper.campaign.replies import Question, Replied, shown_question
from roundkeeper.engine.house import SHOWN_ODDS
from roundkeeper.engine.language import quoted
from roundkeeper.engine.muster import shown_name
from roundkeeper.web.seats.log import LINES_SHOWN, Told
from roundkeeper.web.seats.questions import SeatQuestion
from roundkeeper.web.seats.rules import Figure, OwnSheet
from roundkeeper.web.seats.sight import Sight
from roundkeeper.web.seats.visits import Link


class Seen(Figure, kw_only=True):
    name: str
    word: str  # as a command says it
    side: str  # "party" or "others"


class ToldLine(Struct):
    text: str
    tone: str


class Own(OwnSheet, kw_only=True):
    id: str


class SeatView(Struct, kw_only=True):
    """A seat's share of the table. Creatures go by the words that its commands use. Wait on its `version`.

    `board` and each `panel` are what our own page draws, and their keys may change with it.
    """

    game: str = ""
    running: bool = False
    round: int = 0
    clock: str = ""
    turn: str | None = None
    next: str | None = None
    order: list[str] = []
    characters: list[str] = []  # the party without its summons and companions; those with a seat come first
    creatures: dict[str, Seen] = {}
    board: Struct | None = None
    has_odds: bool = False
    log: list[ToldLine] = []
    seat: str = ""
    only_watches: str = ""  # why, if it was dealt in another game
    own: list[Own] = []
    questions: list[Question] = []
    links: list[Link] = []
    version: str = ""


class SeatReply(Replied, kw_only=True):
    """To a seat's command. Its `result` is empty."""

    state: SeatView


def digest_of(view: SeatView) -> str:
    return hashlib.sha256(msgspec.json.encode(view)).hexdigest()[:16]


def table_view(game: str, sight: Sight, log: list[Told]) -> SeatView:
    """The same for all seats that see the same creatures."""
    round_ = sight.rules.progress(sight.state)
    return SeatView(
        game=game,
        running=round_ is not None,
        round=round_ or 0,
        clock=sight.rules.clock(sight.state),
        turn=sight.turn or None,
        next=sight.next_up or None,
        order=[sight.handles[who] for who in sight.seen],
        characters=sight.characters,
        creatures={sight.handles[who]: _seen(sight, who) for who in sight.seen},
        board=sight.rules.board(sight),
        has_odds=SHOWN_ODDS.on(sight.state),
        log=[ToldLine(line.text, line.tone) for line in log[-LINES_SHOWN:]],
    )


def with_own(table: SeatView, sight: Sight, questions: list[SeatQuestion]) -> SeatView:
    own = [Own(**structs.asdict(sight.rules.sheet(sight.known, who)), id=who) for who in sight.own]
    return structs.replace(table, own=own, questions=[shown_question(each.shown) for each in questions])


def _seen(sight: Sight, who: str) -> Seen:
    return Seen(
        **structs.asdict(sight.rules.figure(sight.state, who)),
        name=shown_name(sight.state, who),
        word=quoted(sight.handles[who]),
        side="party" if who in sight.party else "others",
    )
