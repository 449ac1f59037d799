"""The road of one command: words, rule, events, one transaction, reply."""

import logging
import secrets
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self

import msgspec
from msgspec import Struct, structs

from roundkeeper.campaign.history import SYSTEMS, History
from roundkeeper.campaign.journal import CampaignError, Entry, Journal
from roundkeeper.campaign.shelf import Shelf
from roundkeeper.dice import DiceError
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Breach, Refused
from roundkeeper.engine.events import Event, Said, State
from roundkeeper.engine.language import Language, split
from roundkeeper.engine.questions import Answer, Question, Waiting
from roundkeeper.engine.slots import Word, Words, one_of
from roundkeeper.engine.system import System
from roundkeeper.engine.table import Table
from roundkeeper.engine.wording import Line, lines_of

logger = logging.getLogger(__name__)
control = Commands("Campaign")


class Attempt(Struct, frozen=True):
    """All that a command needs to run, or to run again once its questions are answered."""

    command: str
    seed: str
    attended: bool
    overrule: bool
    folder: str | None
    tape: dict[str, Answer] = {}
    questions: tuple[Question, ...] = ()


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


class LogEntry(Struct):
    depth: int
    command: str
    lines: list[Line]


class Campaign:
    """A game in progress, stored at `path`, or in memory without one. `seed` makes generated dice repeat."""

    def __init__(self, path: str | Path | None = None, *, seed: int | None = None) -> None:
        self._journal = Journal(None if path is None else Path(path))
        self._history = History(self._journal)
        self._seed = seed
        self.shelf = Shelf(self._journal)
        self.revision = -1
        try:
            self.refresh()
        except CampaignError:
            self.close()
            raise

    def close(self) -> None:
        self._journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def run(
        self,
        command: str,
        *,
        attended: bool = False,
        lenient: bool = False,
        folder: Path | None = None,
        request_id: str | None = None,
    ) -> Reply:
        """Run one line. It is on the disk before this returns.

        `attended`: people can be asked. `lenient`: a breach of the rules goes through with a warning.
        `folder`: where paths start; without it no file is read. A repeated `request_id` acts once.
        """
        try:
            with self._journal.transaction():
                self._catch_up()
                if request_id and (earlier := self._journal.reply_to(request_id)):
                    return msgspec.json.decode(earlier, type=Reply)
                seed = secrets.token_hex(16) if self._seed is None else f"{self._seed} {self.head}"
                reply = self._dispatch(Attempt(command, seed, attended, lenient, str(folder) if folder else None))
                if request_id:
                    self._journal.keep_reply(request_id, msgspec.json.encode(reply))
                self._load()
            return reply
        except Refused as refusal:
            return Reply(False, str(refusal), topic=refusal.topic, can_force=isinstance(refusal, Breach))
        except DiceError as error:
            return Reply(False, str(error))
        except CampaignError as error:
            self._distrust_memory()
            return Reply(False, str(error))
        except Exception as error:  # a fault in a rule must not end the evening
            logger.debug("%r failed", command, exc_info=True)
            self._distrust_memory()
            return Reply(False, f"Roundkeeper failed on this command ({error!r}). Nothing was changed.")

    def view(self) -> dict[str, Any]:
        """The state as scripts read it."""
        return self.system.view(self.state)

    @property
    def questions(self) -> list[Question]:
        return list(self.waiting.questions) if self.waiting else []

    def refresh(self) -> None:
        """Take up what another process has written since."""
        with self._journal.transaction(writes=False):
            self._catch_up()

    def log(self, most: int) -> list[LogEntry]:
        entries = self._journal.entries(self.head - most + 1, self.head)
        return [
            LogEntry(entry.depth, entry.command, lines_of(self._history.events_of(entry), self.state))
            for entry in entries
        ]

    def command_at(self, depth: int) -> str | None:
        entry = self._journal.entry(depth)
        return entry.command if entry else None

    def so_far(self) -> tuple[State, list[Line]]:
        """The state and the lines of the waiting command, up to its questions."""
        if self.waiting is None:
            return self.state, []
        table, _ = self._attempt(self.waiting)
        return table.state, lines_of(table.events, table.state)

    def obstacle(self, command: str) -> str | None:
        """Why the rules would refuse a command now, found by trying it on a fork."""
        try:
            self._attempt(Attempt(command, "", True, False, None))
        except Refused as refusal:
            return str(refusal)
        return None

    def completions(self, line: str) -> list[str]:
        return self.language.completions(line, self.state, self.shelf)

    @property
    def language(self) -> Language:
        return _language_of(self.system)

    def _catch_up(self) -> None:
        if self._journal.position().revision != self.revision:
            self._history.forget()
            self._load()

    def _load(self) -> None:
        self.head, self.revision, waiting = self._journal.position()
        self.waiting = msgspec.json.decode(waiting, type=Attempt) if waiting else None
        self.system = self._history.system_at(self.head)
        self.state = self._history.state_at(self.head)

    def _distrust_memory(self) -> None:
        """After a transaction that failed, memory may be ahead of the file."""
        self.revision = -1
        try:
            self.refresh()
        except CampaignError:
            logger.debug("The campaign could not be read again", exc_info=True)

    def _dispatch(self, attempt: Attempt) -> Reply:
        words = split(attempt.command)
        if not words:
            return Reply()
        try:
            usage, given = self.language.parse(_unforced(words), self.state, self.shelf)
        except Refused:
            if self.waiting is None:
                raise
            return self._answer(self.waiting.questions[0].id, " ".join(words))
        if usage in control.usages:
            self._reply = Reply()
            usage.run(self, given)
            return self._reply
        if usage.reads_only:
            table, _ = self._attempt(attempt)
            return Reply(result=table.result, lines=lines_of(table.events, table.state))
        if self.waiting:
            raise Refused(f'"{self.waiting.command}" still waits for an answer. Answer it, or say: cancel')
        return self._carry_out(attempt)

    def _attempt(self, attempt: Attempt) -> tuple[Table[Any], list[Question]]:
        words = split(attempt.command)
        command = _unforced(words)
        table = Table(
            self.state.fork(),
            Shelf(self._journal, None if attempt.folder is None else Path(attempt.folder)),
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

    def _carry_out(self, attempt: Attempt) -> Reply:
        table, asked = self._attempt(attempt)
        lines = lines_of(table.events, table.state)
        if not asked:
            self._record(attempt.command.strip(), self.system, table.state, table.events, table.tape)
            return Reply(result=table.result, lines=lines, logged=True)
        ids = {question.key: question.id for question in attempt.questions}
        questions = [
            structs.replace(question, id=ids.get(question.key, f"q{self.revision}-{number}"))
            for number, question in enumerate(asked, 1)
        ]
        waiting = structs.replace(attempt, tape=table.tape, questions=tuple(questions))
        self._journal.move(self.head, msgspec.json.encode(waiting))
        return Reply(lines=lines, questions=questions)

    def _record(
        self, command: str, system: System[Any], state: State, events: list[Event], tape: dict[str, Answer]
    ) -> None:
        encode = msgspec.json.encode
        self._history.record(Entry(self.head + 1, system.name, command, encode(events), encode(tape)), state)

    def _answer(self, question_id: str, value: str) -> Reply:
        waiting = self._still_waiting()
        questions = [each for each in waiting.questions if question_id.lower() in (each.id, "all")]
        if not questions:
            open_ids = ", ".join(each.id for each in waiting.questions)
            raise Refused(f'Question "{question_id}" is not open; it may be answered already. Open: {open_ids}.')
        answers = {question.key: question.read(value) for question in questions}
        return self._carry_out(structs.replace(waiting, tape=waiting.tape | answers))

    def _still_waiting(self) -> Attempt:
        if self.waiting is None:
            raise Refused("No command waits for an answer.")
        return self.waiting

    def _tell(self, sentences: Iterable[Said]) -> None:
        self._reply.lines = lines_of(sentences, self.state)

    @control("undo")
    def _undo(self) -> None:
        """Take back the last command with all that it set off, or drop the one that waits."""
        if self.waiting:
            self._cancel()
        elif self.head == 0:
            raise Refused("There is nothing to undo.")
        else:
            self._tell([Said("Undone: {}", (self.command_at(self.head) or "",))])
            self._journal.move(self.head - 1)

    @control("redo")
    def _redo(self) -> None:
        """Bring back the last command undone, exactly as it went."""
        command = None if self.waiting else self.command_at(self.head + 1)
        if command is None:
            raise Refused("There is nothing to redo.")
        self._tell([Said("Redone: {}", (command,))])
        self._journal.move(self.head + 1)

    @control("answer <question> <value>")
    def _answer_by_id(self, question: Word, value: Words) -> None:
        """Answer an open question, or `all` of them. A bare value answers the first."""
        self._reply = self._answer(question, value)

    @control("cancel")
    def _cancel(self) -> None:
        """Drop the command that waits for an answer."""
        self._tell([Said("Cancelled: {}", (self._still_waiting().command,))])
        self._journal.move(self.head)

    @control("force <command>")
    def _force(self, command: Words) -> None:
        """Overrule a refusal by the rules. The log says so."""
        raise Refused("Say force only once.")  # the first is taken off before the line is read

    @control("show")
    def _show(self) -> None:
        """Print the state."""
        self._reply.result = {"show": True}

    @control("system <name>")
    def _choose_system(self, name: Annotated[str, one_of(SYSTEMS)]) -> None:
        """Pick the rules, before anything else is set up."""
        self._tell([Said("The game is {}.", (name,))])

    @control("help [<word>]")
    def _help(self, word: Word = "") -> None:
        """List the commands, or spell out one command or group."""
        usages = self.language.help(word)
        if word:
            self._tell(Said("{}: {}", (usage.spelled, usage.summary)) for usage in usages)
            return
        groups: dict[str, dict[str, None]] = {}
        for usage in usages:
            groups.setdefault(usage.group, {})[usage.verb] = None
        self._tell(
            [
                *(Said("{}: {}", (group, ", ".join(verbs))) for group, verbs in groups.items()),
                Said("For the spelling of one: help attack"),
            ]
        )


def _unforced(words: list[str]) -> list[str]:
    return words[1:] if len(words) > 1 and words[0].lower() == "force" else words


@cache
def _language_of(system: System[Any]) -> Language:
    return Language([*system.usages, *control])
