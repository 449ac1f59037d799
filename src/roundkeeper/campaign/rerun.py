"""Running stored commands again, with the dice and answers that they had."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from roundkeeper.campaign.game import ATTENDED, Game, unforced
from roundkeeper.campaign.journal import Entry
from roundkeeper.dice import DiceError
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import DiceQueued, Event, Overruled, State
from roundkeeper.engine.language import split
from roundkeeper.engine.phrases import Seated, Why
from roundkeeper.engine.questions import Answer, Question, Waiting
from roundkeeper.engine.table import Homebrew, Library, Rolled, Table


class Run(Struct):
    """What one command did."""

    command: str
    events: list[Event]
    state: State  # afterwards
    tape: dict[str, Answer] = {}
    rolls: list[Question] = []


class _Fetches(Exception):
    pass


class _Sealed:
    """A file may be gone and a stored creature replaced, so what a command fetched is not fetched again."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def creature(self, reference: str) -> object:
        raise _Fetches

    def text(self, path: str) -> str:
        raise _Fetches

    def characters(self) -> object:
        raise _Fetches

    def homebrew(self) -> Homebrew:
        return self._library.homebrew()

    def names(self) -> Iterable[str]:
        return self._library.names()


class _Unwritten(_Sealed):
    """For a command that is new in a correction: it may fetch, but a proposal writes no file."""

    def creature(self, reference: str) -> object:
        return self._library.creature(reference)

    def text(self, path: str) -> str:
        return self._library.text(path)

    def characters(self) -> object:
        raise Refused("A correction changes no character's file. Give that command afterwards.")


class _NotingTable(Table[Any]):
    """Notes each roll as the question that would have asked for it."""

    rolls: list[Question]
    _last_key = ""

    def roll(self, who: Seated, why: Why, expression: str, *more: Any, **named: Any) -> Rolled:
        self._last_key = ""
        rolled = super().roll(who, why, expression, *more, **named)
        if self._last_key and "d" in expression:
            self._note(who, why, expression)
        return rolled

    def ask_total(self, who: Seated, why: Why) -> Rolled:
        rolled = super().ask_total(who, why)
        self._note(who, why, "")
        return rolled

    def _note(self, who: Seated, why: Why, dice: str) -> None:
        self.rolls.append(
            Question(self._last_key, who.id, f"{self.state.name_of(who.id)}: {self.worded(why)}", dice=dice)
        )

    def _key(self, who: Seated, why: str) -> str:
        self._last_key = super()._key(who, why)
        return self._last_key


def verb_of(command: str) -> str:
    return next(iter(unforced(split(command))), "").lower()


def tape_of(entry: Entry) -> dict[str, Answer]:
    try:
        return msgspec.json.decode(entry.tape, type=dict[str, Answer])
    except msgspec.DecodeError:
        raise Refused(f"The dice of command {entry.depth} cannot be read.") from None


def run_anew(game: Game, state: State, command: str, tape: dict[str, Answer], seed: str) -> Run:
    """A command that the GM gives as part of a correction."""
    return _run(game, state, command, tape, seed, _Unwritten(game.shelf), overrule=False)


def run_again(game: Game, state: State, entry: Entry, tape: dict[str, Answer], seed: str) -> Run:
    """The rules that the GM overruled then are overruled again, and no others."""
    events = game.history.events_of(entry)
    waived = {event.topic for event in events if isinstance(event, Overruled)}
    try:
        run = _run(game, state, entry.command, tape, seed, _Sealed(game.shelf), bool(waived))
    except _Fetches:
        return repeat(state, entry.command, events)
    for event in run.events:
        if isinstance(event, Overruled) and event.topic not in waived:
            raise Refused(event.message, event.topic)
    return run


def repeat(state: State, command: str, events: list[Event]) -> Run:
    """The same events once more, with no rule asked."""
    after = state.fork()
    try:
        for event in events:
            event.apply(after)
    except LookupError:
        raise Refused("What it changed is no longer there.") from None
    return Run(command, events, after)


def _run(
    game: Game, state: State, command: str, tape: dict[str, Answer], seed: str, library: Library, overrule: bool
) -> Run:
    words = unforced(split(command))
    overrule = overrule or words != split(command)
    while True:
        table = _NotingTable(state.fork(), library, seed=seed, tape=tape, attended=ATTENDED in tape, overrule=overrule)
        table.rolls = []
        table.state.dice = {}  # queued faces are on the tapes, each with the roll that took it
        usage, given = game.language.parse(words, table.state, library)
        if usage not in game.system.usages or usage.reads_only:
            raise Refused(f'"{usage.verb}" changes nothing at the table, so it has no place in a correction.')
        try:
            usage.run(table, given)
            break
        except Waiting as waiting:
            tape = table.tape | {question.key: _unasked(question) for question in waiting.questions}
        except DiceError as error:
            raise Refused(str(error)) from None
    if any(isinstance(event, DiceQueued) for event in table.events):
        raise Refused("A correction queues no dice. Change the roll itself: correct NUMBER roll WHICH FACES")
    table.state.dice = state.dice
    return Run(command, table.events, table.state, table.tape, table.rolls)


def _unasked(question: Question) -> Answer:
    """A question that did not come up the first time is answered as in a script."""
    if not (question.options or question.dice or question.usual):
        raise Refused(f"{question.text} is on paper only, so the command must give its total.")
    return Answer(choice=question.options[0]) if question.options else Answer()
