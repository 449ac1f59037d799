"""The road of one command: words, rule, questions, events, journal. The caller holds the transaction."""

import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Any, cast

import msgspec
from msgspec import Struct, structs

from roundkeeper.campaign.history import History
from roundkeeper.campaign.journal import Entry, Journal
from roundkeeper.campaign.plugging import Fetching, Games, Shelving
from roundkeeper.campaign.seats import Seating
from roundkeeper.engine.errors import Breach, Refused, hinted
from roundkeeper.engine.events import Said
from roundkeeper.engine.language import Language, split
from roundkeeper.engine.questions import Answer, Question, Waiting
from roundkeeper.engine.table import Table
from roundkeeper.engine.wording import Line, lines_of

ATTENDED = "attended"  # on a stored tape, if people could be asked: some rules then go another way


class Attempt(Struct, frozen=True):
    """All that a command needs to run, or to run again once its questions are answered."""

    command: str
    seed: str
    attended: bool
    overrule: bool
    folder: str | None
    tape: dict[str, Answer] = {}
    questions: tuple[Question, ...] = ()
    asked: tuple[Question, ...] = ()  # all so far, answered or not


class Change(Struct, frozen=True):
    """What a correction does to one stored command."""

    before: tuple[str, ...] = ()  # commands that go before it
    command: str = ""  # in its place
    answers: dict[str, Answer] = {}  # in place of those on its tape
    dropped: bool = False


class Reply(Struct):
    """What came of one command. If `questions` is not empty, the command waits and has changed nothing yet."""

    ok: bool = True
    error: str | None = None
    result: dict[str, Any] = {}
    lines: list[Line] = []
    questions: list[Question] = []
    topic: str = ""  # the rule behind a refusal
    can_force: bool = False
    logged: bool = False  # its lines are in the campaign's log
    plain_error: str = ""  # without its hint of what to type

    @classmethod
    def refusing(cls, refusal: Refused) -> "Reply":
        error, can_force = hinted(str(refusal), refusal.hint), isinstance(refusal, Breach)
        return cls(False, error, topic=refusal.topic, can_force=can_force, plain_error=str(refusal))


def unforced(words: list[str]) -> list[str]:
    return words[1:] if len(words) > 1 and words[0].lower() == "force" else words


class Game:
    """The game as it stands at the journal's head, and the steps that move it."""

    def __init__(self, journal: Journal, games: Games[Any]) -> None:
        self._journal = journal
        self.games = games
        self.history = History(journal, games)
        self.revision = -1
        self.shelf = games.shelf(journal)
        self.proposed: dict[int, Change] = {}  # a correction that is not accepted yet, by depth
        self.folder: Path | None = None  # where the paths in a correction start; the network gives none
        self.correction_seed = secrets.token_hex(16)

    @property
    def language(self) -> Language:
        return self.games.language_of(self.system)

    def catch_up(self) -> None:
        """Take up what another process has written."""
        if self._journal.position().revision != self.revision:
            self.history.forget()
            self._load()

    def distrust_memory(self) -> None:
        """After a transaction that failed, memory may be ahead of the file."""
        self.revision = -1

    def entry_at(self, depth: int) -> Entry | None:
        return self._journal.entry(depth)

    def command_at(self, depth: int) -> str | None:
        entry = self.entry_at(depth)
        return entry.command if entry else None

    def entries(self, first: int, *, undone: bool = False) -> list[Entry]:
        """From that depth to the head; with `undone`, to the last that can be redone."""
        return list(self._journal.entries(first, self._journal.last_depth() if undone else self.head))

    def rewrite(self, entries: Iterable[Entry], head: int | None = None) -> None:
        """Branch the journal at the first of these. Those that they replace stay in it, abandoned."""
        for entry in entries:
            self._journal.append(entry)
        if head is not None:
            self._journal.move(head)
        self.history.forget()
        self._load()

    def move_to(self, head: int, waiting: Attempt | None = None) -> None:
        self._journal.move(head, msgspec.json.encode(waiting) if waiting else None)
        self._load()

    def try_out(self, attempt: Attempt, shelf: Shelving | None = None) -> tuple[Table[Any], list[Question]]:
        """Run a rule on a fork of the state, to its end or to its questions."""
        words = split(attempt.command)
        command = unforced(words)
        table = Table(
            self.state.fork(),
            self.games.fetcher(shelf or self._shelf_for(attempt)),
            seed=attempt.seed,
            tape=attempt.tape,
            attended=attempt.attended,
            overrule=attempt.overrule or command != words,
        )
        usage, given = self.language.parse(command, table.state, table.library)
        try:
            usage.run(table, given)
        except Waiting as waiting:
            return table, waiting.questions
        return table, []

    def _shelf_for(self, attempt: Attempt) -> Shelving:
        shelf: Shelving = self.shelf.for_trial(None if attempt.folder is None else Path(attempt.folder))
        return shelf

    def carry_out(self, attempt: Attempt) -> Reply:
        table, asked = self.try_out(attempt, shelf := self._shelf_for(attempt))
        lines = lines_of(table.events, table.state)
        if asked:
            questions = self._numbered(asked, attempt.questions)
            so_far = tuple({each.id: each for each in (*attempt.asked, *questions)}.values())
            self.move_to(self.head, structs.replace(attempt, tape=table.tape, questions=tuple(questions), asked=so_far))
            return Reply(lines=lines, questions=questions)
        mark = {ATTENDED: Answer()} if attempt.attended else {}
        fetcher, events = cast(Fetching, table.library), msgspec.json.encode(table.events)
        tape = msgspec.json.encode(table.tape | mark | fetcher.for_the_tape(table.events))
        self.system.read_events(events)  # what could not be read back would lock the GM out of the campaign
        self.system.view_of_changes(self.state, table.state)  # and so would a state that cannot be shown
        shelf.write_characters()
        self.history.record(Entry(self.head + 1, self.system.name, attempt.command.strip(), events, tape), table.state)
        self._load()
        return Reply(result=table.result, lines=lines, logged=True)

    def switch_to(self, system: str) -> Reply:
        self.refuse_while_waiting()
        Seating(self._journal).tie_to(self.system.name, self.state)
        events = [Said("The game is {}.", (system,), "heading")]
        self._journal.append(Entry(self.head + 1, system, f"system {system}", msgspec.json.encode(events), b"{}"))
        self.history.forget()
        self._load()
        return Reply(lines=lines_of(events, self.state), logged=True)

    def answer(self, question_id: str, value: str) -> Reply:
        """An answer that does not fit leaves the question open. If the rules then refuse the command, it is dropped."""
        waiting = self.still_waiting()
        named = question_id.lower().split(",")
        questions = [each for each in waiting.questions if each.id in named or named == ["all"]]
        if not questions:
            open_ids = ", ".join(each.id for each in waiting.questions)
            raise Refused(f'Question "{question_id}" is not open; it may be answered already. Open: {open_ids}.')
        if value.strip().lower() == "roll":  # choices, and totals on paper, stay open
            questions = [each for each in questions if each.dice] or questions
        answers = {question.key: question.read(value) for question in questions}
        try:
            return self.carry_out(structs.replace(waiting, tape=waiting.tape | answers))
        except Refused as refusal:
            self.move_to(self.head)
            return Reply.refusing(refusal)

    def still_waiting(self) -> Attempt:
        if self.waiting is None:
            raise Refused("No command waits for an answer.")
        return self.waiting

    def refuse_while_waiting(self) -> None:
        if self.waiting:
            raise Refused(f'"{self.waiting.command}" still waits for an answer.', hint="Answer it, or say: cancel")

    def _numbered(self, asked: list[Question], earlier: tuple[Question, ...]) -> list[Question]:
        """A question keeps its id while it is open. A new one's holds the revision, so no id is given twice."""
        ids = {question.key: question.id for question in earlier}
        return [
            structs.replace(question, id=ids.get(question.key, f"q{self.revision}-{number}"))
            for number, question in enumerate(asked, 1)
        ]

    def _load(self) -> None:
        head, revision, stored = self._journal.position()
        try:
            waiting = msgspec.json.decode(stored, type=Attempt) if stored else None
        except (ValueError, TypeError, msgspec.DecodeError):
            raise self._journal.damaged("the waiting command cannot be read") from None
        self.system, self.state = self.history.system_at(head), self.history.state_at(head)
        self.head, self.revision, self.waiting = head, revision, waiting
        self.proposed = {}
