"""Running stored commands again, with the dice and answers that they had and on what they fetched."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from roundkeeper.campaign.game import ATTENDED, Game, unforced
from roundkeeper.campaign.journal import Entry
from roundkeeper.campaign.plugging import FETCHED, Keeping
from roundkeeper.dice import DiceError
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import DiceQueued, Event, Overruled, State
from roundkeeper.engine.language import split
from roundkeeper.engine.phrases import Seated, Why
from roundkeeper.engine.questions import Answer, Question, Waiting
from roundkeeper.engine.table import Rolled, Table


class Run(Struct):
    """What one command did."""

    command: str
    events: list[Event]
    state: State  # afterwards
    tape: dict[str, Answer] = {}
    rolls: list[Question] = []
    fetched: dict[str, Any] = {}  # for its tape


class _NotingTable(Table[Any]):
    """Notes each roll as the question that would have asked for it."""

    rolls: list[Question]
    unavoidable: list[Event]  # what came due by itself, so that no breach in it is the GM's
    _last_key = ""

    @contextmanager
    def overruled(self) -> Iterator[None]:
        before = len(self.events)
        with super().overruled():
            yield
        self.unavoidable += self.events[before:]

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
        tape = msgspec.json.decode(entry.tape, type=dict[str, Answer])
    except msgspec.DecodeError:
        raise Refused(f"The dice of command {entry.depth} cannot be read.") from None
    tape.pop(FETCHED, None)
    return tape


def repeat(state: State, command: str, events: list[Event]) -> Run:
    """The same events once more, with no rule asked."""
    after = state.fork()
    for event in events:
        event.apply(after)
    return Run(command, events, after)


class Rerunner:
    """Runs the commands of one correction. The character files that they change wait on its `shelf`."""

    def __init__(self, game: Game, entries: list[Entry]) -> None:
        self._game, self._entries = game, entries
        self.shelf = game.shelf.for_trial(game.folder)
        self._outdated: dict[str, Path] = {}

    def anew(self, state: State, command: str, tape: dict[str, Answer], seed: str) -> Run:
        """A command that the GM gives as part of the correction."""
        return self._run(state, command, tape, seed, None)

    def again(self, state: State, entry: Entry, tape: dict[str, Answer], seed: str) -> Run:
        """On what it fetched then. The rules that the GM overruled then are overruled again, and no others."""
        kept = self._kept_by(entry)
        try:
            return self._run(state, entry.command, tape, seed, kept)
        except Refused as refusal:
            if not kept.forget_characters():  # the corrected table may need a level that the file did not have then
                raise
            try:
                return self._run(state, entry.command, tape, seed, kept)
            except Refused:
                raise refusal from None

    def _kept_by(self, entry: Entry) -> Keeping:
        return self._game.games.kept(entry.command, self._game.history.events_of(entry), entry.tape)

    def _run(self, state: State, command: str, tape: dict[str, Answer], seed: str, kept: Keeping | None) -> Run:
        while True:
            fetcher = self._game.games.fetcher(
                self.shelf, kept, lambda: map(self._kept_by, self._entries), self._outdated
            )
            table = _NotingTable(state.fork(), fetcher, seed=seed, tape=tape, attended=ATTENDED in tape)
            table.rolls, table.unavoidable = [], []
            table.state.dice = {}  # queued faces are on the tapes, each with the roll that took it
            try:
                is_recovered = self._play(table, command, kept)
            except Waiting as waiting:
                fetcher.abandon()
                tape = table.tape | {question.key: _unasked(question) for question in waiting.questions}
            except (Refused, DiceError) as error:
                fetcher.abandon()
                raise (error if isinstance(error, Refused) else Refused(str(error))) from None
            else:
                table.state.dice = state.dice
                fetched = {} if is_recovered else fetcher.for_the_tape(table.events)
                return Run(command, table.events, table.state, table.tape, table.rolls, fetched)

    def _play(self, table: _NotingTable, command: str, kept: Keeping | None) -> bool:
        """Whether it ran on what its events held."""
        words = unforced(split(command))
        waived = {event.topic for event in kept.events if isinstance(event, Overruled)} if kept else set()
        table.overrule = bool(waived) or words != split(command)
        usage, given = self._game.language.parse(words, table.state, table.library)
        if usage not in self._game.system.usages or usage.reads_only:
            raise Refused(f'"{usage.verb}" changes nothing at the table, so it has no place in a correction.')
        recovery = kept.recovery_for(usage, given) if kept else None
        if kept and recovery:
            recovery(table, given, kept.events)
        else:
            usage.run(table, given)
        for event in table.events:
            if isinstance(event, DiceQueued):
                raise Refused("A correction queues no dice. Change the roll itself: correct NUMBER roll WHICH FACES")
            if kept and isinstance(event, Overruled) and event.topic not in waived and event not in table.unavoidable:
                raise Refused(event.message, event.topic)
        return recovery is not None


def _unasked(question: Question) -> Answer:
    """A question that did not come up the first time is answered as in a script."""
    if not (question.options or question.dice or question.usual):
        raise Refused(f"{question.text} is on paper only, so the command must give its total.")
    return Answer(choice=question.options[0]) if question.options else Answer()
